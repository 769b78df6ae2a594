// Solo play: a private room with no clock, and a record that stays on the device.

import { explain, seconds, t } from "../lang/i18n.js";
import { command, countWays, raceInProgress } from "../room/commands.js";
import { connect, leaveRoom } from "../room/entry.js";
import { lazy } from "../room/lazy.js";
import {
  deviceStorage,
  heldByAnotherTab,
  keptBoards,
  randomKey,
  tabStorage,
} from "../state/storage.js";
import { baseAddress, prefer, state, update } from "../state/store.js";
import { toast } from "../ui/feedback.js";
import { CopyButton, icon } from "../ui/parts.js";
import { reused } from "../ui/redraw.js";
import { html } from "../vendor/preact.js";
import { handAddress, timesIn } from "./solo/address.js";

/** The addresses that lead into solo play: `#/solo`, `#/sprint` and `#/hand/…`. */
export const SOLO_PAGES = ["solo", "sprint", "hand"];

/** The lengths that a solo sprint is offered in, in seconds. An address may ask for any. */
export const SPRINT_LENGTHS = [60, 180, 300];
const USUAL_SPRINT = 180;

/** @param {number} length In seconds. */
export const sprintAddress = (length) =>
  length === USUAL_SPRINT ? "#/sprint" : `#/sprint?seconds=${length}`;

/** @param {URLSearchParams} query @returns {Partial<Settings>} */
function sprintSettings(query) {
  const asked = Math.round(Number(query.get("seconds"))) || USUAL_SPRINT;
  const length = Math.min(1800, Math.max(10, asked));
  return { mode: "solo_sprint", countdown_seconds: 3, sprint_seconds: length, hints: "off" };
}

/** @type {Record<string, number>} */
const FACES = { A: 1, J: 11, Q: 12, K: 13 };

/** @param {Route} route @returns {Partial<Settings> | null} Null if its cards cannot be read. */
function soloSettings({ page, rest, query }) {
  if (page !== "hand") return state.prefs.solo;
  const card = (/** @type {string} */ word) => (/^\d+$/.test(word) ? Number(word) : FACES[word]);
  const listed = rest.toUpperCase().split(/,|%2C/).filter(Boolean);
  const hands = listed.map((hand) => hand.split("-").map(card));
  if (!hands.length || !hands.flat().every(Boolean)) return null;
  return {
    hands,
    cards: hands[0].length,
    max_value: Math.max(13, ...hands.flat()),
    target: Number(query.get("target") ?? 24),
    // A + that was typed, and not escaped, arrives as a space.
    ops: query.get("ops")?.replace(/ /g, "+") ?? "+-*/",
    whole: !/^(0|false|no|off)$/i.test(query.get("whole") ?? "0"),
  };
}

/** The address that the page was loaded at, until solo play has begun. */
let loadedAt = location.hash;

/** Goes on with this tab's solo room, or a closed tab's, or else makes one. */
export async function playSolo() {
  const { route } = state;
  const wanted = soloSettings(route);
  leaveRoom();
  if (!wanted) return update({ refusal: { code: "bad_address" } });
  const sprint = route.page === "sprint" ? sprintSettings(route.query) : null;
  const settings = {
    ...wanted,
    mode: "solo",
    countdown_seconds: 0,
    reveal_seconds: null,
    ...sprint,
  };
  const text = JSON.stringify(settings);
  // Creating with the same key again returns the same seat.
  const kept = tabStorage.get("solo", { settings: "", key: "" });
  const [racing, key] = await Promise.all([
    raceInProgress(),
    kept.settings === text ? kept.key : keyForNewTab(text),
  ]);
  if (state.route !== route) return;
  if (racing) return update({ ending: "racing" });
  tabStorage.set("solo", { settings: text, key });
  // A reload must not start the clock again under somebody who is reading their result.
  const waits = isChallenge() || (sprint && key === kept.key && loadedAt === location.hash);
  loadedAt = "";
  connect({ type: "create", name: "Solo", settings, key }, !waits, dropUnplayableRules);
}

/**
 * A hand that was left untouched is not taken up, as its clock has been running since.
 * @param {string} settings
 */
async function keyForNewTab(settings) {
  const begun = (/** @type {OpenHand} */ { room, round }) =>
    keptBoards().some((board) => board.room === room && board.round === round);
  const left = openHands().find((hand) => hand.settings === settings && begun(hand));
  return left && !(await heldByAnotherTab(left.room)) ? left.key : randomKey();
}

const FIRST_RULES = /** @type {const} */ ({ difficulty: "easy" });

/** Saved rules that the server will not deal must not lock the player out. @param {Refusal} refusal */
function dropUnplayableRules(refusal) {
  const { route, prefs } = state;
  const isDefault = JSON.stringify(prefs.solo) === JSON.stringify(FIRST_RULES);
  if (route.page === "hand" || refusal.code !== "bad_settings" || isDefault) return;
  toast(`${explain({ code: refusal.code })} ${t("solo.reset")}`);
  practise(FIRST_RULES);
}

/** Plays under other rules, which are kept for next time. @param {Partial<Settings>} solo */
export function practise(solo) {
  // The times from before there was a record for each set of rules stay with the old rules.
  deviceStorage.set("records", records());
  prefer({ solo });
  update({ refusal: null });
  if (["solo", "sprint"].includes(state.route.page)) playSolo();
  else location.hash = "/solo";
}

/** The typical time is the median of this many of the latest. */
const RECENT_TIMES = 25;
const MAX_OPEN_HANDS = 20;

/** @returns {SoloStats} */
export const soloStats = () => deviceStorage.get("stats", { streak: 0, bestStreak: 0, grades: {} });

/** Times can be compared only under the same rules. @param {Partial<Settings>} rules */
function recordName(rules) {
  const { target = 24, cards = 4, max_value: highest = 13, ops = "+-*/", whole } = rules;
  const extras = [whole && "whole", rules.difficulty === "fractions" && "fractions"];
  return [target, cards, highest, [...ops].sort().join(""), ...extras].filter(Boolean).join(" ");
}

/** @returns {Record<string, Grades>} */
const records = () =>
  deviceStorage.get("records", { [recordName(state.prefs.solo)]: soloStats().grades });

/** @param {Partial<Settings>} rules @returns {Grades} */
export const recordUnder = (rules) => records()[recordName(rules)] ?? {};

/** Scores also depend on the difficulty and the length. @param {Partial<Settings>} settings */
const sprintName = (settings) =>
  `${recordName(settings)} ${settings.difficulty} ${settings.sprint_seconds}`;

/** @returns {Record<string, SprintRecord>} */
const sprintRecords = () => deviceStorage.get("sprints", {});

/** @param {Partial<Settings>} settings @returns {SprintRecord | null} */
export const sprintRecord = (settings) => sprintRecords()[sprintName(settings)] ?? null;

/** @param {Partial<Settings>} settings @param {number} score */
export function recordSprint(settings, score) {
  const best = Math.max(score, sprintRecord(settings)?.best ?? 0);
  deviceStorage.set("sprints", {
    ...sprintRecords(),
    [sprintName(settings)]: { best, last: score },
  });
}

/** @returns {OpenHand[]} */
const openHands = () => deviceStorage.get("openHands", []);

/** @param {string} room @param {OpenHand[]} hands The room's open hand, or none. */
function setOpenHand(room, ...hands) {
  const others = openHands().filter((hand) => hand.room !== room);
  deviceStorage.set("openHands", [...hands, ...others].slice(0, MAX_OPEN_HANDS));
}

/** @param {Room} room @param {Result} result */
function recordHand({ code, settings, mine }, { grade }) {
  setOpenHand(code);
  if (settings.own_hands || mine.hints_used) return;
  const [stats, ms] = [soloStats(), mine.result?.ms ?? null];
  const streak = ms === null ? 0 : stats.streak + 1;
  deviceStorage.set("stats", { ...stats, streak, bestStreak: Math.max(stats.bestStreak, streak) });
  if (ms === null) return;
  const grades = recordUnder(settings);
  const { solved, best, recent } = grades[grade] ?? { solved: 0, best: ms, recent: [] };
  const latest = [...recent, ms].slice(-RECENT_TIMES);
  grades[grade] = { solved: solved + 1, best: Math.min(best, ms), recent: latest };
  deviceStorage.set("records", { ...records(), [recordName(settings)]: grades });
}

const soloBar = reused(
  (/** @type {Settings["difficulty"] | null} */ difficulty) => html`<div class="solo-bar">
    <button class="quiet" onClick=${countWays}>${t("ways.ask")}</button>
    <button class="quiet" onClick=${() => update({ panel: "practice" })}>
      ${t(difficulty ? `difficulty.${difficulty}` : "rules")}${icon("down")}
    </button>
  </div>`,
);

const [SendChallenge, Opening, Ghost, HandVerdict, FinalScore] = /** @type {const} */ ([
  "SendChallenge",
  "Opening",
  "Ghost",
  "HandVerdict",
  "FinalScore",
]).map((name) => lazy(async () => (await import("./solo/challenge.js"))[name]));

const isChallenge = () => Boolean(timesIn(state.route));
const HANDS_IN_A_RUN = 5;

/** @param {Room} room @returns {{cards: number[], ms: number | null, hints: number}[]} */
const latestHands = ({ code }) => tabStorage.get(`run.${code}`, []);

/** @param {Room} room @param {Result} result */
const playedHand = ({ mine }, { cards }) => ({
  cards,
  ms: mine.result?.ms ?? null,
  hints: mine.hints_used,
});

/** @param {Room} room @param {Result} result */
function noteHand(room, result) {
  const hand = playedHand(room, result);
  tabStorage.set(`run.${room.code}`, [...latestHands(room), hand].slice(-HANDS_IN_A_RUN));
}

/** @param {Room} room @param {Result} result */
function shareAndStreak(room, result) {
  const { cards, grade, number } = result;
  if (isChallenge()) {
    return html`<${HandVerdict} number=${number} hand=${playedHand(room, result)} />`;
  }
  const { streak } = soloStats();
  const best = recordUnder(room.settings)[grade]?.best;
  const address = baseAddress() + handAddress([cards], room.settings);
  return html`<div class="row centred">
    <${CopyButton} text=${address} label=${t("solo.share")} />
    ${
      !room.settings.own_hands &&
      html`<button onClick=${() => update({ panel: "practice" })}>
        ${t("solo.streak", { n: streak })}
        ${best !== undefined && ` · ${t("solo.bestTime", { time: seconds(best) })}`}
      </button>`
    }
    <a class="button" href="#/sprint">${t("sprint.try")}</a>
  </div>
  <${SendChallenge} room=${room} hands=${latestHands(room)} />`;
}

/** @type {ModeHooks} */
export default {
  resultTitle: (_room, { winner }) => t(winner ? "result.solved" : "result.shown"),
  finishTitle: () => t("finish.solo"),
  header: ({ settings }) => soloBar(settings.own_hands ? null : settings.difficulty),
  strip: (room) => isChallenge() && html`<${Ghost} room=${room} />`,
  playerScreen: ({ phase }) => (phase === "lobby" && isChallenge() ? html`<${Opening} />` : null),
  afterResult: shareAndStreak,

  afterMatch: (room) =>
    html`${isChallenge() && html`<${FinalScore} room=${room} />`}<div class="row centred">
      <a class="button primary" href="#/solo">${t("lesson.play")}</a>
      <button onClick=${() => command({ type: "start" })}>${t("start.again")}</button>
    </div>`,

  onMessage(_before, room, message) {
    const { code, round, result } = room;
    if (message.type === "deal") {
      setOpenHand(code, {
        room: code,
        round,
        ...tabStorage.get("solo", { settings: "", key: "" }),
      });
    } else if (message.type === "result") {
      recordHand(room, message);
      noteHand(room, message);
    } else if (message.type === "welcome" && result?.round === round) {
      // Every reload brings the last result again. It is news only if its hand is still open here.
      const isNews = openHands().some((hand) => hand.room === code && hand.round === round);
      if (isNews) recordHand(room, result);
    }
  },
};
