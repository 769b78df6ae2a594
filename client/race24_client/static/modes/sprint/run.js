// A player's screen in a sprint. It stays up from hand to hand, so that the focus and the buttons
// stay where they are.

import { t } from "../../lang/i18n.js";
import { Clock } from "../../room/play.js";
import { cheer, RunBoard, starsOf } from "../../room/run-board.js";
import { isBetweenHands } from "../../room/view.js";
import { handTitle } from "../../room/wording.js";
import { modeOf } from "../../state/store.js";
import { icon, screenReaderText } from "../../ui/parts.js";
import { html } from "../../vendor/preact.js";

/** @param {number} n */
const stars = (n) =>
  n > 0 &&
  html`<span class="stars" role="img" aria-label=${t("sprint.worth", { n })}>${"★".repeat(n)}</span>`;

const through = () =>
  html`<div class="through">${icon("flag")}<h2>${t("sprint.through")}</h2><p>${t("sprint.through.text")}</p></div>`;

/** @param {Room} room @returns {View} Null outside the sprint itself. */
export function runScreen(room) {
  const { phase, me, result, settings } = room;
  if (phase !== "round") return null;
  const score = me?.score ?? 0;
  return html`<section class="play run">
    <div class="play-head">
      <h1>
        <small>${handTitle(room)} ${stars(starsOf(room))}${screenReaderText(". ")}</small>
        ${t("hand.make", { target: settings.target })}
      </h1>
      <${Clock} room=${room} />
      <p class="score"><b key=${score}>${score}</b> ${t("points", { n: score })}</p>
    </div>
    ${modeOf(room).strip?.(room)}
    ${isBetweenHands(room) && result?.last ? through() : html`<${RunBoard} room=${room} />`}
    ${cheer()}
  </section>`;
}
