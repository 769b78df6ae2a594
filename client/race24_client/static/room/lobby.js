// The wait before a match.

import { t } from "../lang/i18n.js";
import { update } from "../state/store.js";
import { icon, ownSeat, portrait } from "../ui/parts.js";
import { html } from "../vendor/preact.js";
import { BotPicker } from "./bots.js";
import { DayTableBox, dailyOffer } from "./circle/daily.js";
import { SeriesBox } from "./circle/series.js";
import { wholeRoom } from "./everybody.js";
import { extraTimeLegend } from "./handicap-notes.js";
import { invitation, JoinTroubleshooting } from "./invitation.js";
import { keptSets } from "./kept-rooms.js";
import { lazy } from "./lazy.js";
import { startGuidedHand } from "./moves.js";
import { comingSummary, playerChips, StartButton } from "./next-match.js";
import { plannerButton } from "./night.js";
import { reactions } from "./reactions.js";
import { isPupil } from "./view.js";

const SetList = lazy(async () => (await import("./sets/list.js")).SetList, "room/sets/sets");

/** @param {Room} room */
function pupilButtons({ code, host, match, sets, you }) {
  if (host || !you) return null;
  /** @param {State["panel"]} panel @param {Phrase} label */
  const opener = (panel, label) =>
    html`<button onClick=${() => update({ panel })}>${t(label)}</button>`;
  const hasPast = match > 0 || sets.length > 0 || keptSets().some(({ room }) => room === code);
  return html`${hasPast && opener("progress", "lobby.progress")}
    ${opener("share", "share.title")}`;
}

/** @param {Room} room */
function notYou(room) {
  if (isPupil(room)) {
    return html`<p><button class="quiet" onClick=${() => update({ panel: "out" })}>${icon("exit")}${t("lobby.notYou")}</button></p>`;
  }
  // A device that comes back to a room may be in other hands by now.
  const mayBeOther = !room.host && room.match > 0 && !room.settings.generated_names;
  return mayBeOther && html`<p class="muted">${t("lobby.notYou.rename")}</p>`;
}

/** @param {Room} room */
const faceButton = (room) =>
  html`<button class="own-face" aria-label=${t("face.change")} title=${t("face.change")}
    onClick=${() => update({ panel: "face" })}>${portrait(ownSeat(room))}${icon("pencil")}</button>`;

/** @param {{room: Room, toResult?: () => void}} props */
export function Lobby({ room, toResult }) {
  const { crowd, me, host, sets, settings } = room;
  const today = sets.find(({ day }) => day);
  const hasSets = me && sets.length > 0;
  const title = me && !host ? t("lobby.youAreIn", { name: me.name }) : t("invite.title");
  const warmUp = me && html`<button onClick=${startGuidedHand}>${t("lobby.warmUp")}</button>`;
  const people = html`<div class="stack">
    <section class="box">
      <h2>${t("lobby.players", { n: crowd.present })}</h2>
      ${playerChips(crowd.players, crowd.present)}${extraTimeLegend(room)}
    </section>
    ${reactions(room)}<${SeriesBox} room=${room} />
    ${today && html`<${DayTableBox} room=${room} set=${today} />`}${dailyOffer(room)}
    ${plannerButton(room)}${host && html`<${BotPicker} room=${room} />`}
    ${wholeRoom(room)}
    ${toResult && html`<button onClick=${toResult}>${t("lobby.lastResult")}</button>`}
    ${host && html`<${JoinTroubleshooting} room=${room} />`} ${warmUp} ${pupilButtons(room)}
  </div>`;
  return html`<section class="lobby">
    <header class="headline">
      ${settings.title && html`<p class="room-title"><bdi>${settings.title}</bdi></p>`}
      <div class="greeting">${me && faceButton(room)}<h1>${title}</h1></div>
      ${!hasSets && comingSummary(room)}
      ${notYou(room)}
    </header>
    ${hasSets && html`<${SetList} room=${room} /><div class="headline"><h2>${t("lobby.next")}</h2>${comingSummary(room)}</div>`}
    <${StartButton} room=${room} />
    <div class="columns">${host ? [invitation(room), people] : [people, invitation(room)]}</div>
  </section>`;
}
