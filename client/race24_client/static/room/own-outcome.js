// The top of a race's result: how the hand went for this player, to be taken in at a glance.

import { t } from "../lang/i18n.js";
import { modeOf } from "../state/store.js";
import { icon, ownSeat, portrait } from "../ui/parts.js";
import { html } from "../vendor/preact.js";
import { isOfFinal } from "./final/finalists.js";
import { wasFirst } from "./wording.js";

/** @satisfies {Record<string, import("../ui/parts.js").IconName>} */
const MARKS = { won: "trophy", scored: "check", spared: "check", missed: "cross" };

/** Whether this player fought the hand as a duel, where only the taker counts.
 * @param {Room} room @param {Result} result */
export const duelled = ({ stage, you }, result) =>
  Boolean(
    stage?.first_to && stage.finalists.some(({ id }) => id === you) && isOfFinal(stage, result),
  );

/** @param {Room} room @param {Result} result @returns {keyof typeof MARKS} */
function toneOf(room, result) {
  const own = modeOf(room).outcome?.(room, result);
  if (own) return own;
  if (wasFirst(room, result)) return "won";
  return room.mine.result?.points ? "scored" : "missed";
}

/** @param {Room} room @param {Result} result @param {View} words The heading and its lines. */
export function ownOutcome(room, result, words) {
  const tone = toneOf(room, result);
  // Points that did not keep a player in, or take a hand of the duel, are nothing to cheer.
  const { points = 0, streak = 0 } = (tone !== "missed" && room.mine.result) || {};
  // The words say the points too.
  const gain = points > 0 && !duelled(room, result) && html`<b aria-hidden="true">+${points}</b>`;
  return html`<header class="headline own-outcome ${tone}">
    <div class="medal">${portrait(ownSeat(room))}<span>${icon(MARKS[tone])}${gain}</span></div>
    <div>
      ${words}
      ${streak > 1 && html`<p class="own-streak">${icon("flame")}${t("own.streak", { n: streak })}</p>`}
      ${tone === "missed" && html`<p class="own-miss">${t("own.missed")}</p>`}
      ${tone === "spared" && html`<p class="own-miss">${t("own.spared")}</p>`}
    </div>
  </header>`;
}
