// The games that suit each occasion.

import { server } from "../state/server.ts";
import type { GAMES } from "./games.ts";

type Occasion = "friends" | "class" | "party";

/** The games that lead the list on each occasion. The form opens on the first. */
export const SUGGESTED: Record<Occasion, (keyof typeof GAMES)[]> = {
  friends: ["first", "knockout"],
  class: ["levelled", "lesson", "wall"],
  party: ["everyone", "knockout"],
};

export const OCCASIONS = Object.keys(SUGGESTED) as Occasion[];

/** The server's modes that a host can choose from, in its order. */
export const offeredModes = () =>
  Object.entries(server.value?.modes ?? {}).flatMap(([name, traits]) =>
    traits.private ? [] : name,
  );
