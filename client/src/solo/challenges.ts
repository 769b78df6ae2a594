// The challenges that this device has taken, so that each has one first try.

import { deviceStorage, randomKey } from "../state/storage.ts";
import type { Route } from "../state/types.ts";
import { timesIn } from "./address.ts";

/** The time of each hand, or null if it was not solved unaided. */
export type Times = (number | null)[];

/** `key` leads back to its room, and `times` are those of the first try once that is over. */
type Taken = { id: string; key: string; times?: Times };

const MOST_KEPT = 30;

const allTaken = (): Taken[] => deviceStorage.get("challenges", []);

export function takenChallenge(route: Route): Taken {
  const id = `${route.rest.replace(/%2C/gi, ",")} ${timesIn(route)}`;
  return allTaken().find((one) => one.id === id) ?? { id, key: randomKey() };
}

export function keepChallenge(taken: Taken) {
  const others = allTaken().filter(({ id }) => id !== taken.id);
  deviceStorage.set("challenges", [taken, ...others].slice(0, MOST_KEPT));
  return taken;
}
/** @returns 1 for a win. */
export const compare = (own: number | null, theirs: number | null): number =>
  Math.sign((theirs ?? Infinity) - (own ?? Infinity)) || 0;

export function scoreOf(own: Times, theirs: Times) {
  const count = (sign: number) =>
    own.filter((ms, hand) => compare(ms, theirs[hand]) === sign).length;
  return { won: count(1), lost: count(-1) };
}
