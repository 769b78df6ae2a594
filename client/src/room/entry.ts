// The ways into a room, and out of it.

import { roomConnection, setRoomConnection } from "../net/connection.ts";
import type { Settings } from "../net/protocol.ts";
import type { Ending, Greeting, Refusal } from "../net/types.ts";
import {
  deviceId,
  forgetSeats,
  heldByAnotherTab,
  holdSeat,
  keepSeat,
  keptSeats,
  keptSet,
  keptSharing,
  ownerSecret,
  randomKey,
  releaseSeat,
  tabStorage,
} from "../state/storage.ts";
import { state, update } from "../state/store.ts";
import { receive, TEMPORARY_ERRORS } from "./effects.ts";
import { hasLapsed, noteTouch } from "./lapse.ts";
import { modeOf } from "./mode.ts";
import type { Room } from "./types.ts";

const TOKEN_LENGTH = 24;

/** What a refusal of `resume` means. */
const LOST: Record<string, Ending> = {
  no_such_room: "gone",
  bad_token: "removed",
  banned: "banned",
};

/** A class with a list refuses a name in other words than one without. */
export const isHostAway = ({ code }: Refusal) => code === "host_away" || code === "needs_card";

/** Whether another device has tapped the name that a token had. */
export const hasMoved = ({ code, name }: Refusal) => code === "bad_token" && Boolean(name);

/**
 * Nothing else may go into a request's path: other text may be a secret. door/pasted.ts reads that.
 * @returns A room's code, if the text is just that, or else nothing.
 */
export function plainCode(text: string): string {
  const code = text.replace(/[\s-]/g, "").toUpperCase();
  return /^[B-DF-HJKMNP-TVWXZ]{6}$/.test(code) ? code : "";
}

const tellModeOfLeaving = ({ room } = state) => room && modeOf(room).onLeave?.(room);
addEventListener("pagehide", () => tellModeOfLeaving());

export function leaveRoom() {
  tellModeOfLeaving();
  setRoomConnection(null);
  releaseSeat();
  update({
    room: null,
    sitting: null,
    board: null,
    secondTab: false,
    connection: "idle",
    poor: false,
  });
}

/** Makes a seat this tab's. What another seat had under way must not become this one's. */
export function sitDown(room: string, token: string) {
  if (tabStorage.get(`seat.${room}`, "") === token) return;
  for (const kept of ["board", "unanswered", "set"]) tabStorage.set(`${kept}.${room}`, null);
  tabStorage.set(`seat.${room}`, token);
}

/** This tab has no seat in the room any more. The browser still keeps it. */
export function standUp(room: string) {
  for (const kept of ["seat", "sharing", "faces"]) tabStorage.set(`${kept}.${room}`, null);
}

/** Leaves the seat for the room's door, which asks who is there. */
export function backToDoor(room: string) {
  leaveRoom();
  standUp(room);
  update({ ending: null, panel: null, handover: null });
}

/** Goes back to a seat. A host's second tab is for the wall, and leaves the first its controls. */
export async function resume(room: string, token: string, onRefused?: (refusal: Refusal) => void) {
  sitDown(room, token);
  noteTouch(room);
  const { route } = state;
  update({ ending: null, refusal: null });
  const hosts = keptSeats().some((seat) => seat.token === token && seat.host);
  // A wall whose host has gone to a remote stays a wall, through a reload too.
  const note = tabStorage.get(`wall.${room}`, "");
  const firstTab = hosts && (note ? { note } : await heldByAnotherTab(room));
  if (state.route !== route) return;
  if (!firstTab) return connect({ type: "resume", room, token }, false, onRefused);
  // If a reload finds the first tab closed, the wall must not turn into the console.
  tabStorage.set(`tab.${room}`, "projector");
  watch(room, firstTab.note);
  update({ secondTab: true });
}

/** Takes this tab's seat, from whichever tab or device has it. */
export function takeSeat(room: string) {
  if (state.secondTab) {
    tabStorage.set(`tab.${room}`, null);
    tabStorage.set(`wall.${room}`, null);
  }
  leaveRoom();
  connect({ type: "resume", room, token: tabStorage.get(`seat.${room}`, "") });
}

export function join(
  room: string,
  who: { name?: string; card?: string; knock?: boolean; withdraw?: boolean; distinct?: boolean },
  onRefused?: (refusal: Refusal) => void,
) {
  // A card leads to the same seat each time, and may come without its room's code.
  if (who.card)
    return connect(
      { type: "join", room: room || undefined, ...who, device: deviceId() },
      false,
      onRefused,
    );
  // The key outlives a reload, so that a lost welcome does not leave the name taken.
  const key = tabStorage.get(`key.${room}`, "") || randomKey();
  tabStorage.set(`key.${room}`, key);
  connect({ type: "join", room, ...who, key, device: deviceId() }, false, onRefused);
}

/** @param token The projector's. */
export function watch(room: string, token?: string) {
  connect({ type: "watch", room, token });
}

export function create(fields: {
  name?: string;
  settings: Partial<Settings>;
  create_key?: string;
}) {
  const who = { device: deviceId(), owner_secret: ownerSecret() || undefined };
  connect({ type: "create", ...fields, ...who, key: randomKey() });
}

/**
 * @param first The message that asks to come in.
 * @param onRefused Runs once the page has been turned away.
 */
export function connect(
  first: Greeting,
  startsItself = false,
  onRefused?: (refusal: Refusal) => void,
) {
  let greeting = first;
  update({ ending: null, refusal: null });
  setRoomConnection({
    greeting() {
      // Solo play sends `start` without waiting for the welcome, which saves a round trip.
      if (startsItself && (state.room?.phase ?? "lobby") === "lobby")
        return [greeting, { type: "start" }];
      if (greeting.type !== "resume") return [greeting];
      const { room } = greeting;
      const { tokens: sharers, turns } = keptSharing(room) ?? {};
      const apart = Boolean(keptSet(room)) || undefined;
      if (!hasLapsed(room)) return [{ ...greeting, apart, sharers, takes_turns: turns }];
      // A tablet that wakes next week must not take the seat from the device that has it now.
      queueMicrotask(() => backToDoor(room));
      return [];
    },
    onStatus: (connection) => update({ connection }),
    onEnd: (ending) => end(ending, greeting),
    onMessage(message) {
      if (message.type === "welcome") {
        const { room, token, name } = message;
        if (token && "card" in greeting) keepSeat({ room, token, name, host: false, card: true });
        if (greeting.type !== "resume") noteTouch(room);
        if (token) greeting = { type: "resume", room, token };
        if (message.host) holdSeat(room, message.projector ?? "");
        if (token && !message.view.room?.traits.private) keepAddress(room, token);
      }
      if (message.type === "error" && !roomConnection?.welcomed)
        refused(message, greeting, onRefused);
      else receive(message);
    },
  });
}

/** Makes a reload of this tab come back to the seat. */
function keepAddress(room: string, token: string) {
  sitDown(room, token);
  tabStorage.set(`key.${room}`, null);
  if (state.route.code !== room || state.route.page === "card") showRoomAddress(room);
}

/** Changes the address without a step in the history, and without leaving the room. */
export function showRoomAddress(code: string) {
  history.replaceState(history.state, "", `#${code}`);
  update({ route: { page: "room", code, rest: "", query: new URLSearchParams() } });
}

function refused(refusal: Refusal, greeting: Greeting, then?: (refusal: Refusal) => void) {
  const returning = greeting.type === "resume" || greeting.type === "watch";
  // The token of a name that has moved is kept, as the host may give the name back.
  const isAtDoor = refusal.code === "needs_card" || hasMoved(refusal);
  if (returning && refusal.code in LOST && !isAtDoor) return end(LOST[refusal.code], greeting);
  if (TEMPORARY_ERRORS.includes(refusal.code)) return roomConnection?.retry();
  if (greeting.type === "resume" && isAtDoor) backToDoor(greeting.room);
  if (greeting.type === "watch" && refusal.code === "host_away") leaveRoom();
  // Somebody else on this device was turned away, and the seat that is on the page stays.
  if (state.room && greeting.type === "join") return then?.(refusal);
  if (state.room && refusal.code !== "store_damaged") return roomConnection?.retry();
  leaveRoom();
  update({ refusal });
  then?.(refusal);
}

/** @param token One that opens no seat. */
function whyRemoved(token: string): Ending {
  if (token.length < TOKEN_LENGTH) return "cut";
  return keptSeats().some((seat) => seat.token === token && seat.card) ? "card" : "removed";
}

function end(ending: Ending, greeting: Greeting) {
  const room = "room" in greeting ? greeting.room : null;
  const token = "token" in greeting ? greeting.token : null;
  const wallToken = state.hostScreen === "projector" && state.room?.projector;
  leaveRoom();
  // The host has taken her controls to a phone, and the wall goes on as a wall.
  if (ending === "replaced" && room && wallToken) {
    tabStorage.set(`wall.${room}`, wallToken);
    return void resume(room, token ?? "");
  }
  update({ ending: ending === "removed" && token ? whyRemoved(token) : ending, panel: null });
  if (ending === "replaced") return;
  // Trying a projector's dead link again would only end here again.
  if (room && greeting.type === "watch") showRoomAddress(room);
  tabStorage.set(`seat.${room}`, null);
  tabStorage.set(`wall.${room}`, null);
  tabStorage.set("solo", null);
  forgetSeats((seat) => (ending === "gone" ? seat.room === room : seat.token === token));
}

export const isStillIn = ({ code }: Room) => state.room?.code === code;
