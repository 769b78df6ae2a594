// What the server says of the rooms that this browser has seats in, and what the browser keeps of them.

import { getJson } from "../net/http.ts";
import type { OpenedClass, OpenSet, RoomInfo } from "../net/protocol.ts";
import {
  deviceStorage,
  forgetSeats,
  type KeptSeat,
  keepSeat,
  keptBoards,
  keptSeats,
  keptTitles,
  tabStorage,
} from "../state/storage.ts";
import { prefer } from "../state/store.ts";
import { notePupils } from "./lapse.ts";
import type { Room } from "./types.ts";

/** A teacher may have dozens, and a browser opens few connections to one server. */
const AT_ONCE = 3;

/** A name goes with the last seat in its room. */
export function keepTitle(code: string, title: string | null) {
  const held = keptSeats().map(({ room }) => room);
  const named = Object.entries({ ...keptTitles(), [code]: title });
  const kept = named.filter(([room, name]) => name && held.includes(room));
  deviceStorage.set("titles", kept.length ? Object.fromEntries(kept) : null);
}

/** Keeps a class that the server has just handed over, and goes into it. */
export function enterAsHost({ room, title, token }: OpenedClass) {
  forgetSeats((seat) => seat.room === room && seat.host);
  keepSeat({ room, token, name: null, host: true });
  keepTitle(room, title);
  tabStorage.set(`seat.${room}`, token);
  location.replace(`#${room}`);
}

export const keptSets = (): {
  room: string;
  seat: string;
  name: string;
  open: OpenSet[];
  closed: OpenSet[];
}[] => deviceStorage.get("sets", []);

/** @returns The rooms for which a term's first day is kept. */
function roomsWithSince(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => key.match(/^race24\.since\.(.+)/)?.[1] ?? []);
  } catch {
    return [];
  }
}

/** On a shared computer nothing of a room may outlast the last seat in it. */
function forgetLeftovers() {
  const seats = keptSeats();
  const isHeld = (code: string) => seats.some(({ room }) => room === code);
  const keep: (key: string, kept: unknown[]) => void = (key, kept) =>
    deviceStorage.set(key, kept.length ? kept : null);
  keep("prompted", deviceStorage.get("prompted", []).filter(isHeld));
  keep(
    "sets",
    keptSets().filter((kept) =>
      seats.some(({ room, name }) => room === kept.room && name === kept.name),
    ),
  );
  for (const code of roomsWithSince()) if (!isHeld(code)) deviceStorage.set(`since.${code}`, null);
  deviceStorage.set("working", null); // Format 2 kept the wall's merges here.
}

/** Leaves nothing of these pupils in the browser, and signs its other tabs out of their seats. */
export function forgetPupils(code: string, pupils: Pick<KeptSeat, "token" | "name">[]) {
  // A pupil who has a card may have two tokens.
  const isTheirs = (seat: KeptSeat) =>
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
  prefer({ name: "", face: undefined });
}

// A seat can end in many ways, and after each of them the page is left.
addEventListener("hashchange", forgetLeftovers);
addEventListener("pagehide", forgetLeftovers);

/**
 * @param onAnswer Null if the room is gone.
 * @returns Stops asking.
 */
export function askAfter(
  codes: string[],
  onAnswer: (code: string, info: RoomInfo | null) => void,
): () => void {
  const waiting = [...new Set(codes)];
  async function askInTurn() {
    for (let code = waiting.shift(); code; code = waiting.shift()) {
      const own = keptSeats().filter(({ room }) => room === code);
      const token = (own.find(({ host }) => host) ?? own[0])?.token;
      const info: RoomInfo | null | undefined = await getJson<RoomInfo>(
        `api/rooms/${code}`,
        token,
      ).catch((refusal) => (refusal.code === "no_such_room" ? null : undefined));
      // While its host is away, a class tells its name only to a token that still works.
      if (info && (info.title || !info.waits_for_host)) keepTitle(code, info.title);
      if (info) notePupils(info);
      if (info !== undefined) onAnswer(code, info);
    }
  }
  for (let n = 0; n < AT_ONCE; n++) askInTurn();
  return () => void waiting.splice(0);
}

/** Whether this page may have played in the room before. */
export const hasPast = ({ code, match, sets }: Room) =>
  match > 0 || sets.length > 0 || keptSets().some(({ room }) => room === code);
