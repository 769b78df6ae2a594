// Where the address bar leads, and the ways into a room and out of it.
//
//   #CODE                    an invitation, or this tab's seat in that room
//   #CODE/host/TOKEN         the host link
//   #CODE/projector/TOKEN    a read-only projector; #CODE/watch is one without a token
//   #/hand/4-6-7-8,3-3-8-8   solo play of given hands, with any house rules as a query
//   #/solo, #/learn, #/create/class, #/solver, #/worksheet, #/help

import { roomLink, setRoomLink } from "../net/link.js";
import { state, update } from "../state.js";
import { deviceId, forgetSeats, randomKey, tab } from "../storage.js";
import { raceInProgress } from "./actions.js";
import { startLesson } from "./board.js";
import { enterRoom, receive } from "./room.js";

const PASSING = ["store_away", "server_error", "rate_limited"];
/** @type {Record<string, Ending>} What a refusal of `resume` means. */
const LOST = { no_such_room: "gone", bad_token: "removed", banned: "banned" };

/** A room code as typed, or a pasted invitation, in the server's form. @param {string} text */
export function cleanCode(text) {
  const code = text.slice(text.indexOf("#") + 1).normalize("NFKC");
  return code.replace(/[\s\p{Pd}]/gu, "").toUpperCase();
}

/** @param {string} hash @returns {Route} */
function parseRoute(hash) {
  const [path, search] = hash.slice(1).split("?");
  const [code, page, rest = ""] = path.split("/");
  const query = new URLSearchParams(search);
  const typed = new URLSearchParams(`code=${code}`).get("code") ?? "";
  return { page: page || (code ? "room" : "home"), code: cleanCode(typed), rest, query };
}

/** Changes the address without a step in the history, and without leaving the room. */
function rewrite(/** @type {string} */ hash) {
  history.replaceState(null, "", hash);
  update({ route: parseRoute(hash) });
}

function leave() {
  setRoomLink(null);
  update({ room: null, board: null, link: "idle", poor: false, waiting: null });
}

/** Goes where the address bar says. */
export function followAddress() {
  leave();
  const route = parseRoute(location.hash);
  update({ route, panel: null, ending: null, refusal: null });
  const { page, code, rest } = route;
  if (!code) {
    if (page === "learn") startLesson();
    if (page === "solo" || page === "hand") playSolo();
  } else if (page === "projector" || page === "watch") {
    connect({ type: "watch", room: code, token: rest || undefined });
  } else if (page === "host") {
    // The address bar may well be on the projector.
    rewrite(`#${code}`);
    resume(code, rest);
  } else if (tab.get(`seat.${code}`, "")) {
    resume(code, tab.get(`seat.${code}`, ""));
  }
}

/** @param {string} room @param {string} token */
export function resume(room, token) {
  tab.set(`seat.${room}`, token);
  connect({ type: "resume", room, token });
}

/** @param {string} room @param {string} [name] */
export function join(room, name) {
  // The key outlives a reload, so that a lost welcome does not leave the name taken.
  const key = tab.get(`key.${room}`, "") || randomKey();
  tab.set(`key.${room}`, key);
  for (const kept of ["board", "unanswered"]) tab.set(`${kept}.${room}`, null);
  connect({ type: "join", room, name, key, device: deviceId() });
}

/** @param {{name?: string, settings: Partial<Settings>, create_key?: string}} fields */
export function create(fields) {
  connect({ type: "create", ...fields, key: randomKey(), device: deviceId() });
}

/** @param {number[][]} hands @param {Board["rules"]} rules */
export function handAddress(hands, { target, ops, whole }) {
  const query = new URLSearchParams();
  if (target !== 24) query.set("target", String(target));
  if (ops !== "+-*/") query.set("ops", ops);
  if (whole) query.set("whole", "1");
  return `#/hand/${hands.map((hand) => hand.join("-"))}?${query}`.replace(/\?$/, "");
}

/** @param {Route} route @returns {Partial<Settings>} */
function soloSettings({ page, rest, query }) {
  if (page === "solo") return state.prefs.solo;
  const hands = rest.split(/,|%2C/i).map((hand) => hand.split("-").map(Number));
  return {
    hands,
    cards: hands[0].length,
    max_value: Math.max(13, ...hands.flat()),
    target: Number(query.get("target") ?? 24),
    ops: query.get("ops") ?? "+-*/",
    whole: query.has("whole"),
  };
}

/** Goes on with this tab's solo room, if it has the wanted settings, or else makes one. */
export async function playSolo() {
  const { route } = state;
  const fixed = { mode: /** @type {Mode} */ ("solo"), countdown_seconds: 0, reveal_seconds: null };
  const settings = { ...soloSettings(route), ...fixed };
  leave();
  const racing = await raceInProgress();
  if (state.route !== route) return;
  if (racing) return update({ ending: "racing" });
  // Creating with the same key again returns the same seat.
  const kept = tab.get("solo", { settings: "", key: "" });
  const key = kept.settings === JSON.stringify(settings) ? kept.key : randomKey();
  tab.set("solo", { settings: JSON.stringify(settings), key });
  connect({ type: "create", name: "Solo", settings, key }, true);
}

/** @param {Outgoing} first The message that asks to come in. */
function connect(first, startsItself = false) {
  let greeting = first;
  update({ ending: null, refusal: null });
  setRoomLink({
    // Solo play sends `start` without waiting for the welcome, which saves a round trip.
    greeting: () =>
      startsItself && (state.room?.phase ?? "lobby") === "lobby"
        ? [greeting, { type: "start" }]
        : [greeting],
    onStatus: (link) => update({ link }),
    onEnd: (ending) => end(ending, greeting),
    onMessage(message) {
      if (message.type === "welcome") {
        const { room, token } = message;
        if (token) greeting = { type: "resume", room, token };
        if (token && message.state.settings.mode !== "solo") settleIn(room, token);
        enterRoom(message);
      } else if (message.type === "error" && !roomLink?.welcomed) {
        refused(message, greeting);
      } else {
        receive(message);
      }
    },
  });
}

/** @param {string} room @param {string} token */
function settleIn(room, token) {
  tab.set(`seat.${room}`, token);
  tab.set(`key.${room}`, null);
  if (state.route.code !== room) rewrite(`#${room}`);
}

/** @param {Refusal} refusal @param {Outgoing} greeting */
function refused(refusal, greeting) {
  const returning = greeting.type === "resume" || greeting.type === "watch";
  if (returning && refusal.code in LOST) return end(LOST[refusal.code], greeting);
  if (state.room || PASSING.includes(refusal.code)) return roomLink?.retry();
  leave();
  update({ refusal });
}

/** @param {Ending} ending @param {Outgoing} greeting */
function end(ending, { room, token }) {
  leave();
  update({ ending, panel: null });
  if (ending === "replaced") return;
  tab.set(`seat.${room}`, null);
  tab.set("solo", null);
  forgetSeats((seat) => (ending === "gone" ? seat.room === room : seat.token === token));
}
