// What is open in each room on the home page. It is fetched once that page has been drawn.

import { explain, language, loadPhrases, t } from "../lang/i18n.js";
import { getJson } from "../net/http.js";
import { askAfter, keepTitle } from "../room/kept-rooms.js";
import { forgetSeats, keptSeats } from "../state/storage.js";
import { update } from "../state/store.js";
import { toast } from "../ui/feedback.js";
import { roomCode } from "../ui/parts.js";
import { loadStyle } from "../ui/styles.js";
import { html } from "../vendor/preact.js";

const MOST_SETS = 3;
/** More than these are folded away. */
const FEW_CLASSES = 12;

/** @type {Map<string, RoomInfo | null>} Null for a room that is gone. */
const rooms = new Map();

/** @param {string} code */
function takeOff(code) {
  forgetSeats(({ room }) => room === code);
  keepTitle(code, null);
  update();
}

/** @type {ListedClass[]} Every class on the server, for its owner. */
let classes = [];
let mostClasses = FEW_CLASSES;

/** @param {boolean} isOwner */
export async function gather(isOwner) {
  await Promise.all([loadPhrases("wall"), loadStyle("pages/room-news")]);
  if (isOwner) {
    const list = (/** @type {ClassList} */ answer) => {
      classes = answer.classes;
      update();
    };
    getJson("api/classes").then(list, (refusal) => toast(explain(refusal)));
  }
  // Codes that miss count against the whole school's address.
  const codes = keptSeats()
    .map(({ room }) => room)
    .filter((code) => rooms.get(code) !== null);
  askAfter(codes, (code, info) => {
    rooms.set(code, info);
    // Only a host needs to be told.
    if (!info && !keptSeats().some(({ room, host }) => host && room === code)) takeOff(code);
    update();
  });
}

/** Whether a guest has something to come back for. @param {KeptSeat} seat */
export const lasts = ({ room }) => rooms.get(room)?.friends || rooms.get(room)?.sets.length;

/** @param {PublicSet} set @param {boolean} host */
function setLine({ title, due_at: due, daily }, host) {
  if (daily) return html`<small>${t("kept.daily")}</small>`;
  const what = (host && title) || t(host ? "kept.set" : "kept.homework");
  if (due === null) return html`<small><bdi>${what}</bdi></small>`;
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short" });
  const date = new Date(due).toLocaleDateString(language, day);
  return html`<small><bdi>${what}</bdi> ${t("kept.due", { date })}</small>`;
}

/** @param {KeptSeat} seat @returns {View} Null if there is nothing to tell. */
export function newsOf(seat) {
  const { room, host } = seat;
  const info = rooms.get(room);
  if (info === null) return html`<small class="gone-room">${t("kept.gone")}</small>`;
  if (!info) return null;
  const open = info.sets;
  if (!info.running && !info.new_day && !open.length) return null;
  const never = Number.MAX_SAFE_INTEGER;
  const sets = [...open].sort((a, b) => (a.due_at ?? never) - (b.due_at ?? never));
  const more = host ? sets.length - MOST_SETS : 0;
  return html`<span class="room-news">
    ${info.running && html`<small class="live">${t("kept.running")}</small>`}
    ${info.new_day && html`<small>${t("kept.daily")}</small>`}
    ${sets.slice(0, host ? MOST_SETS : 1).map((set) => setLine(set, host))}
    ${more > 0 && html`<small>${t("andMore", { n: more })}</small>`}
  </span>`;
}

/** @param {KeptSeat} seat */
export const removeButton = ({ room }) =>
  rooms.get(room) === null &&
  html`<button onClick=${() => takeOff(room)}>${t("kept.takeOff")}</button>`;

/** @param {ListedClass} listed */
function classRow({ room, title, pupils, used_at: at, damaged }) {
  const name = html`<p>${title && html`<bdi>${title}</bdi>`}${roomCode(room)}</p>`;
  if (damaged) {
    return html`<li key=${room} class="box">${name}<small class="gone-room">${t("reopen.damaged")}</small></li>`;
  }
  const facts = [
    t("reopen.players", { n: pupils }),
    at && new Date(at).toLocaleDateString(language),
  ];
  return html`<li key=${room}>
    <a href="#/reopen/${room}">
      ${name}<span class="name">${t("reopen.do")}</span><small>${facts.filter(Boolean).join(" · ")}</small>
    </a>
  </li>`;
}

/** @returns {View[]} A row for each class that this browser has no host link for. */
export function otherClasses() {
  const hosted = keptSeats().flatMap(({ host, room }) => (host ? room : []));
  const others = classes.filter(({ room }) => !hosted.includes(room));
  const rows = others.slice(0, mostClasses).map(classRow);
  const n = others.length - rows.length;
  const unfold = () => {
    mostClasses = Number.POSITIVE_INFINITY;
    update();
  };
  return n
    ? [...rows, html`<li><button onClick=${unfold}>${t("andMore", { n })}</button></li>`]
    : rows;
}
