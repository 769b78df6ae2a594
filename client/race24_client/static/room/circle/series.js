// How a few friends stand after all their matches, and the call for one more.

import { listed, t } from "../../lang/i18n.js";
import { box, classes, icon, player } from "../../ui/parts.js";
import { html } from "../../vendor/preact.js";
import { command, useQuery } from "../commands.js";

const MOST_FRIENDS = 12;

/** @param {Room} room */
const isCircle = ({ is_class: isClass, crowd, traits }) =>
  !traits.private && !isClass && crowd.present <= MOST_FRIENDS;

/** From the room's second match. @param {{room: Room}} props */
export function SeriesBox({ room }) {
  const isWanted = room.match > 1 && isCircle(room);
  useQuery(isWanted ? { type: "series" } : null, room.finished);
  const friends = (isWanted && room.series?.friends) || [];
  if (!friends.length) return null;
  const row = (/** @type {Friend} */ one) =>
    html`<li key=${one.id} class=${classes(one.id === room.you && "you")}>
      ${player(one)}
      ${one.ahead + one.behind > 0 && html`<small>${t("series.against", one)}</small>`}
      <b>${one.wins}</b>
    </li>`;
  return box(t("series.title"), html`<ol class="ranking series">${friends.map(row)}</ol>`);
}

/** @param {Room} room @param {boolean} mayStart Then there is a better button. */
export function rematchCall(room, mayStart) {
  const { phase, rematch, you } = room;
  if (phase !== "finished" || !rematch || !isCircle(room)) return null;
  const names = listed(rematch.map(({ name }) => name));
  const call = () => command({ type: "call_rematch" });
  const hasCalled = rematch.some(({ id }) => id === you);
  return html`${
    you &&
    !mayStart &&
    html`<button class=${hasCalled ? null : "primary"} aria-disabled=${hasCalled} onClick=${call}>
      ${icon(hasCalled ? "check" : "restart")}${t("rematch.call")}
    </button>`
  }
  <p role="status">${names && t("rematch.wanted", { names, n: rematch.length })}</p>`;
}
