// The coach's notebook as a link, to take it to another device.

import type { Grade, Tactic, TacticCount } from "../net/protocol.ts";
import { TACTICS } from "./lessons.ts";
import type { Missed, Notebook } from "./notebook.ts";
import { handName, keepInNotebook, MOST_MISSED, notebook } from "./notebook.ts";

export function notebookAddress() {
  const { last: _, ...book } = notebook();
  return `#/lessons/move?${new URLSearchParams({ book: btoa(JSON.stringify(book)) })}`;
}

const isCount = (n: unknown) => Number.isSafeInteger(n) && Number(n) >= 0;
const GRADES = ["easy", "medium", "hard"];

function isSound({ lessons, tactics, times, missed }: Notebook) {
  const isWeek = ([monday, ms]: [string, number[]]) =>
    /^\d{4}-\d\d-\d\d$/.test(monday) && ms.length > 0 && ms.every(isCount);
  const isHand = ({ cards, rules, times: n, dueAt }: Missed) =>
    /^[-\d./]{1,6}(,[-\d./]{1,6}){2,4}$/.test(cards.join()) &&
    /^[-+*/^%]+$/.test(rules.ops) &&
    [rules.target, n, dueAt].every(isCount);
  return (
    [...lessons, ...Object.keys(tactics)].every((tactic) => TACTICS.includes(tactic as Tactic)) &&
    Object.values(tactics).every(({ used, missed }) => isCount(used) && isCount(missed)) &&
    Object.entries(times).every(
      ([grade, weeks]) => GRADES.includes(grade) && Object.entries(weeks).every(isWeek),
    ) &&
    missed.every(isHand)
  );
}

/** @returns Null if the link was cut short, or is not one of ours. */
export function notebookIn(text: string | null): Notebook | null {
  try {
    const book = JSON.parse(atob(text ?? ""));
    return isSound(book) ? book : null;
  } catch {
    return null;
  }
}

/** Nothing of this device's is lost, and opening the same link twice adds nothing. */
export function takeIn(other: Notebook) {
  const own = notebook();
  const most = (tactic: Tactic, what: keyof TacticCount) =>
    Math.max(own.tactics[tactic]?.[what] ?? 0, other.tactics[tactic]?.[what] ?? 0);
  const times = { ...own.times };
  for (const grade of Object.keys(other.times) as Grade[])
    times[grade] = { ...other.times[grade], ...own.times[grade] };
  const hands = new Map([...other.missed, ...own.missed].map((one) => [handName(one), one]));
  keepInNotebook({
    lessons: [...new Set([...own.lessons, ...other.lessons])],
    tactics: Object.fromEntries(
      TACTICS.map((tactic) => [
        tactic,
        { used: most(tactic, "used"), missed: most(tactic, "missed") },
      ]),
    ),
    times,
    missed: [...hands.values()].slice(-MOST_MISSED),
  });
}
