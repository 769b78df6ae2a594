// Who qualifies for a championship.

import type { Entrant } from "../net/protocol.ts";

/** How many qualify. All who have as many points as the last of the best do. */
export function qualifiers(standings: Entrant[], best: number) {
  const least = standings[best - 1]?.total;
  return least ? standings.filter(({ total }) => total >= least).length : best;
}
