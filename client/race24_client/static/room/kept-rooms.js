// What the server says of the rooms that this browser has seats in, and what the browser keeps of them.

import { getJson } from "../net/http.js";
import {
  deviceStorage,
  forgetSeats,
  keepSeat,
  keptBoards,
  keptSeats,
  tabStorage,
} from "../state/storage.js";
import { prefer } from "../state/store.js";
import { notePupils } from "./lapse.js";

/** A teacher may have dozens, and a browser opens few connections to one server. */
const AT_ONCE = 3;

/** @returns {Record<string, string>} By the room's code. */
export const keptTitles = () => deviceStorage.get("titles", {});

/** A name goes with the last seat in its room. @param {string} code @param {string | null} title */
export function keepTitle(code, title) {
  const held = keptSeats().map(({ room }) => room);
  const named = Object.entries({ ...keptTitles(), [code]: title });
  const kept = named.filter(([room, name]) => name && held.includes(room));
  deviceStorage.set("titles", kept.length ? Object.fromEntries(kept) : null);
}

/** Keeps a class that the server has just handed over, and goes into it. @param {OpenedClass} opened */
export function enterAsHost({ room, title, token }) {
  forgetSeats((seat) => seat.room === room && seat.host);
  keepSeat({ room, token, name: null, host: true });
  keepTitle(room, title);
  tabStorage.set(`seat.${room}`, token);
  location.replace(`#${room}`);
}

/** @returns {{room: string, seat: string, name: string, open: OpenSet[], closed: OpenSet[]}[]} */
export const keptSets = () => deviceStorage.get("sets", []);

/** @returns {string[]} The rooms for which a term's first day is kept. */
function roomsWithSince() {
  try {
    return Object.keys(localStorage).flatMap((key) => key.match(/^race24\.since\.(.+)/)?.[1] ?? []);
  } catch {
    return [];
  }
}

/** On a shared computer nothing of a room may outlast the last seat in it. */
function forgetLeftovers() {
  const seats = keptSeats();
  const isHeld = (/** @type {string} */ code) => seats.some(({ room }) => room === code);
  /** @type {(key: string, kept: unknown[]) => void} */
  const keep = (key, kept) => deviceStorage.set(key, kept.length ? kept : null);
  keep("prompted", deviceStorage.get("prompted", []).filter(isHeld));
  keep(
    "sets",
    keptSets().filter((kept) =>
      seats.some(({ room, name }) => room === kept.room && name === kept.name),
    ),
  );
  for (const code of roomsWithSince()) if (!isHeld(code)) deviceStorage.set(`since.${code}`, null);
  const [worked] = deviceStorage.get("working", { hand: "" }).hand.split(",");
  if (!isHeld(worked)) deviceStorage.set("working", null);
}

/**
 * Leaves nothing of these pupils in the browser, and signs its other tabs out of their seats.
 * @param {string} code @param {Pick<KeptSeat, "token" | "name">[]} pupils
 */
export function forgetPupils(code, pupils) {
  // A pupil who has a card may have two tokens.
  const isTheirs = (/** @type {KeptSeat} */ seat) =>
    seat.room === code && !seat.host && pupils.some(({ name }) => name === seat.name);
  const tokens = [...pupils, ...keptSeats().filter(isTheirs)].map(({ token }) => token);
  forgetSeats(isTheirs);
  // Other tabs hear of the change, and the tokens need not stay.
  deviceStorage.set("signedOut", tokens);
  deviceStorage.set("signedOut", null);
  deviceStorage.set(
    "boards",
    keptBoards().filter(({ room }) => room !== code),
  );
  for (const kept of ["board", "unanswered", "set", "run", "key"]) {
    tabStorage.set(`${kept}.${code}`, null);
  }
  keepTitle(code, keptTitles()[code]);
  forgetLeftovers();
  prefer({ name: "" });
}

// A seat can end in many ways, and after each of them the page is left.
addEventListener("hashchange", forgetLeftovers);
addEventListener("pagehide", forgetLeftovers);

/**
 * @param {string[]} codes
 * @param {(code: string, info: RoomInfo | null) => void} onAnswer Null if the room is gone.
 * @returns {() => void} Stops asking.
 */
export function askAfter(codes, onAnswer) {
  const waiting = [...new Set(codes)];
  async function askInTurn() {
    for (let code = waiting.shift(); code; code = waiting.shift()) {
      const own = keptSeats().filter(({ room }) => room === code);
      const token = (own.find(({ host }) => host) ?? own[0])?.token;
      /** @type {RoomInfo | null | undefined} */
      const info = await getJson(`api/rooms/${code}`, token).catch((refusal) =>
        refusal.code === "no_such_room" ? null : undefined,
      );
      // While its host is away, a class tells its name only to a token that still works.
      if (info && (info.title || !info.waits_for_host)) keepTitle(code, info.title);
      if (info) notePupils(info);
      if (info !== undefined) onAnswer(code, info);
    }
  }
  for (let n = 0; n < AT_ONCE; n++) askInTurn();
  return () => void waiting.splice(0);
}
