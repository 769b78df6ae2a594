// The games that suit each occasion.

import type { Settings } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
import { server } from "../state/server.ts";
import type { GAMES } from "./games.ts";

export type Occasion = "friends" | "class" | "party";

/** The tiles in each occasion's lobby. A new room opens on the first. */
export const SUGGESTED: Record<Occasion, (keyof typeof GAMES)[]> = {
  friends: ["first", "everyone", "knockout"],
  class: ["levelled", "lesson", "wall"],
  party: ["knockout", "everyone"],
};

export const OCCASIONS = Object.keys(SUGGESTED) as Occasion[];

/** A party's ready-made night: a warm-up in which all score, a dash, and a duel to end on. */
export const NIGHT: [keyof typeof GAMES, Partial<Settings>][] = [
  ["everyone", { rounds: 7, minutes: null }],
  ["sprint", { sprint_seconds: 120 }],
  ["knockout", {}],
];

/** A program may have made the room with no occasion. Then a host who does not play is a teacher. */
export const occasionOf = ({ is_class: isClass, settings, host_name: host }: Room): Occasion =>
  isClass ? "class" : (settings.occasion ?? (host ? "friends" : "class"));

export const hasClassTabs = (room: Room) => occasionOf(room) === "class";

/** The server's modes that a host can choose from, in its order. */
export const offeredModes = () =>
  Object.entries(server.value?.modes ?? {}).flatMap(([name, traits]) =>
    traits.private ? [] : name,
  );
