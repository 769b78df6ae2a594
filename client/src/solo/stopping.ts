// A game alone waits for its player: its clock stops while they are on another page.

import { send } from "../net/connection.ts";
import type { Room } from "../room/types.ts";

export function stopClock({ phase }: Room) {
  if (phase === "round" || phase === "countdown") send({ type: "pause", paused: true });
}

export function startClock({ paused, outage }: Room) {
  if (paused && !outage) send({ type: "pause", paused: false });
}
