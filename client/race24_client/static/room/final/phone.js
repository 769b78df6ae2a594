// A final on a player's own screen.

import { t } from "../../lang/i18n.js";
import { person, portrait } from "../../ui/parts.js";
import { html } from "../../vendor/preact.js";
import { isOfFinal, lineUp, tally, Ways } from "./finalists.js";

/** Both scores of a duel, in a line. @param {Room} room @param {Stage} stage */
export const duelScore = ({ you }, stage) =>
  lineUp(stage).map(
    (one) => html`<span class="duellist" key=${one.id}>
      ${portrait(one)}${person(one.id === you ? t("you") : one.name)}${tally(stage, one)}
    </span>`,
  );

/** @param {Room} room @param {Result} result */
export const finalWays = (room, result) =>
  room.stage?.finalists.length && isOfFinal(room.stage, result)
    ? html`<${Ways} key=${result.round} room=${room} stage=${room.stage} result=${result} />`
    : null;
