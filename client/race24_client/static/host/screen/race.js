// An open hand: its cards, and the race beside them.

import { Cards, faceDown } from "../../board/cards.js";
import { t } from "../../lang/i18n.js";
import { Clock } from "../../room/play.js";
import { Track } from "../../room/track.js";
import { handTitle } from "../../room/wording.js";
import { modeOf, state } from "../../state/store.js";
import { html } from "../../vendor/preact.js";

/** In step with the lanes: a watcher hears of the crowd later, and it includes those who are out.
 * @param {Room} room */
function finishedCount(room) {
  const [{ done, racing }, track] = [room.crowd, room.track];
  const solved = track?.solved ?? 0;
  if (track && room.stage) {
    return t("hand.done", {
      done: solved,
      total: track.by_cards.reduce((sum, n) => sum + n, solved),
    });
  }
  return t("hand.done", { done: Math.max(done, solved), total: Math.max(done + racing, solved) });
}

/** @param {Room} room @param {Deal} deal */
export function race(room, deal) {
  const line = modeOf(room).projectorLine?.(room);
  return html`<div class="wall-race">
    <header>
      <h1><small>${handTitle(room)} </small>${t("hand.make", { target: deal.target })}</h1>
      <${Clock} room=${room} />
      <p class="wall-done">
        ${room.paused ? t("status.paused") : !room.traits.first_wins && finishedCount(room)}
        ${line && html`<small>${line}</small>`}
      </p>
    </header>
    ${
      room.paused
        ? faceDown(deal.cards.length)
        : html`<${Cards} key=${deal.round} cards=${deal.cards} merges=${[]} faces=${state.prefs.faces} />`
    }
    <${Track} room=${room} />
  </div>`;
}
