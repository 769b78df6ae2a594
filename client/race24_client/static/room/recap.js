// A player's own hands in the last match, and what they did well in them.

import { written } from "../board/arithmetic.js";
import { smallHand } from "../board/cards.js";
import { seconds, t } from "../lang/i18n.js";
import { box, icon } from "../ui/parts.js";
import { html } from "../vendor/preact.js";
import { outcomeName } from "./labels.js";
import { startReplay } from "./moves.js";

const PRAISED = /** @type {const} */ (["hard", "streak", "unaided", "hint", "tried"]);

/** A hand that the player never saw, or that the host took away, is not one. @param {OwnRound} round */
const isMiss = ({ outcome }) => outcome === "missed" || outcome === "sat_out";

/** The rarest thing that is true, and the best time. @param {Recap} recap */
export function praise({ feats = [], rounds }) {
  const figureOf = (/** @type {FeatKind} */ kind) => feats.find((one) => one.kind === kind)?.value;
  const kind = PRAISED.find(figureOf);
  const words = kind ? t(`well.${kind}`, { n: figureOf(kind) }) : "";
  if (kind && kind !== "tried") {
    const ms = figureOf("best_time");
    return ms === undefined ? words : `${words} ${t("well.fastest", { time: seconds(ms) })}`;
  }
  const wasThere = rounds.some((one) => isMiss(one) || one.outcome === "unfinished");
  return wasThere ? `${words} ${t("finish.nextTime")}`.trim() : t("well.next");
}

/** @type {Partial<Record<Outcome, import("../ui/parts.js").IconName>>} */
const MARKS = { solved: "check", helped: "hint", missed: "cross", sat_out: "flag" };

/** @param {OwnRound} own @param {Traits} traits */
function line({ round, cards, solved, outcome, ms, expression, solution }, traits) {
  // Alone, there is no race to sit out: the player gave up.
  const shown = traits.private && !traits.own_pace && outcome === "sat_out" ? "missed" : outcome;
  const mark = MARKS[shown];
  const way = (solved && expression) || solution;
  const answer = way && html`<span class="expression">${written(way)}</span>`;
  return html`<li key=${round}>
    ${smallHand(cards)}
    <span class="outcome ${shown}">
      ${mark && icon(mark)}${outcomeName(shown, traits.own_pace)} ${solved && ms !== null && ` · ${seconds(ms)}`}
    </span>
    ${solved || !answer ? answer : html`<details><summary>${t("recap.answer")}</summary>${answer}</details>`}
  </li>`;
}

/** @param {OwnRound[]} rounds @param {Traits} traits */
export const recapList = (rounds, traits) =>
  html`<ol class="recap">${rounds.map((round) => line(round, traits))}</ol>`;

/** @param {OwnRound[]} rounds @param {Finished} finished */
export function recapBox(rounds, { settings, traits }) {
  const missed = rounds
    .filter(isMiss)
    .flatMap(({ round, cards, solution }) => (solution ? { round, cards, solution } : []));
  const again =
    missed.length > 0 &&
    html`<button onClick=${() => startReplay(missed, settings)}>
      ${icon("restart")}${t("recap.replay", { n: missed.length })}
    </button>`;
  return box(t("recap.title"), html`${again}${recapList(rounds, traits)}`);
}
