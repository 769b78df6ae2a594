// A sprint alone, against a personal best that stays on the device.

import { t } from "../lang/i18n.js";
import { command } from "../room/commands.js";
import { Countdown } from "../room/play.js";
import { confetti } from "../room/rankings.js";
import { runSummary } from "../room/run-summary.js";
import { ownRounds } from "../room/view.js";
import { tabStorage } from "../state/storage.js";
import { update } from "../state/store.js";
import { classes, icon } from "../ui/parts.js";
import { html, useEffect } from "../vendor/preact.js";
import { SendChallenge } from "./solo/challenge.js";
import { recordSprint, SPRINT_LENGTHS, sprintAddress, sprintRecord } from "./solo.js";
import { runScreen } from "./sprint/run.js";

/**
 * Records a sprint, once however often a reload brings its result.
 * @param {Room} room @param {Finished} finished
 * @returns {SprintRecord | null} The record as it stood before.
 */
function recordOnce({ code, me }, { match, settings }) {
  const you = me?.finish;
  const id = `${code} ${match}`;
  const kept = tabStorage.get("recordedSprint", { id: "", before: null });
  if (kept.id === id) return kept.before;
  const before = sprintRecord(settings);
  tabStorage.set("recordedSprint", { id, before });
  if (you?.score) recordSprint(settings, you.score);
  return before;
}

/** @param {Room} room */
function bestToBeat({ settings, me }) {
  const best = sprintRecord(settings)?.best;
  const beaten = best && me && me.score > best;
  const words = beaten
    ? t("sprint.beaten")
    : t(best ? "sprint.best" : "sprint.noBest", { n: best });
  return html`<ul class="rivals near"><li class=${classes(beaten && "you")}>${icon("trophy")}${words}</li></ul>`;
}

/** @param {Room} room */
const finishedHands = (room) => ownRounds(room).filter(({ outcome }) => outcome !== "unfinished");

/** @param {Room} room */
function ending(room) {
  const { finished, settings } = room;
  const you = room.me?.finish;
  if (!finished || !you?.run) return null;
  const before = recordOnce(room, finished);
  const run = {
    ...you.run,
    best_score: before?.best ?? null,
    last_score: before?.last ?? null,
  };
  const lengths = SPRINT_LENGTHS.filter((length) => length !== settings.sprint_seconds).map(
    (length) =>
      html`<a class="button" href=${sprintAddress(length)}>${t("summary.minutes", { n: length / 60 })}</a>`,
  );
  return html`${before && you.score > before.best && confetti()}${runSummary(you, run)}
    <div class="stack">
      <button class="primary" onClick=${() => command({ type: "start" })}>${icon("play")}${t("sprint.again")}</button>
      <${SendChallenge} room=${room} hands=${finishedHands(room)} />
      <div class="row centred" role="group" aria-label=${t("sprint.lengths")}>${lengths}</div>
      <div class="row centred">
        <button onClick=${() => update({ panel: "practice" })}>${t("rules")}</button>
        <a class="button" href="#/solo">${t("sprint.untimed")}</a>
      </div>
    </div>`;
}

/** A reload starts no sprint, so one that finds its room new must start it here.
 * @param {{room: Room}} props */
function Starting({ room }) {
  useEffect(() => void command({ type: "start" }), []);
  return html`<${Countdown} room=${room} />`;
}

/** @type {ModeHooks} */
export default {
  finishTitle: () => t("sprint.timeUp"),
  countdownLine: () => t("sprint.rule"),
  strip: bestToBeat,
  playerScreen: (room) =>
    room.phase === "lobby" ? html`<${Starting} room=${room} />` : runScreen(room),
  afterMatch: ending,

  onMessage(_before, room) {
    if (room.finished) recordOnce(room, room.finished);
  },
};
