// A solo player's streak and times, kept on the device.

import { device } from "../storage.js";

/** The typical time is the median of this many of the latest. */
const RECENT = 25;

/** @returns {SoloStats} */
export const soloStats = () => device.get("stats", { streak: 0, bestStreak: 0, grades: {} });

/** @param {Grade} grade @param {number | null} ms Null for a hand that was not solved unaided. */
export function recordHand(grade, ms) {
  const stats = soloStats();
  stats.streak = ms === null ? 0 : stats.streak + 1;
  stats.bestStreak = Math.max(stats.bestStreak, stats.streak);
  if (ms !== null) {
    const { solved, best, recent } = stats.grades[grade] ?? { solved: 0, best: ms, recent: [] };
    const latest = [...recent, ms].slice(-RECENT);
    stats.grades[grade] = { solved: solved + 1, best: Math.min(best, ms), recent: latest };
  }
  device.set("stats", stats);
}

/** @param {number[]} numbers */
export function median(numbers) {
  const sorted = [...numbers].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
