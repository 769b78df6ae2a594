// Coming in as somebody else, or by a card, on a page that has a seat already.

import { useState } from "preact/hooks";
import type { Refusal } from "../net/types.ts";
import { state } from "../state/store.ts";
import type { Route } from "../state/types.ts";
import { afterEachMessage } from "./effects.ts";
import { connect, join } from "./entry.ts";
import type { Room } from "./types.ts";

let waiting: { route: Route; then: (room: Room) => void } | null = null;

afterEachMessage((_before, room, message) => {
  if (message.type !== "welcome") return;
  const asked = waiting;
  waiting = null;
  if (asked?.route === state.route) asked.then(room);
});

/**
 * The page stays as it is meanwhile, and a refusal leaves it the seat that it had.
 * @param then Runs once the other seat is the page's.
 */
export function useOtherSeat({ code, token }: Room, then: (room: Room) => void) {
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const enter = (who: Parameters<typeof join>[1], onRefused?: (refusal: Refusal) => void) => {
    if (waiting?.route === state.route) return;
    waiting = { route: state.route, then };
    setRefusal(null);
    join(code, who, (refused) => {
      waiting = null;
      setRefusal(refused);
      onRefused?.(refused);
      connect({ type: "resume", room: code, token: token ?? "" });
    });
  };
  return { refusal, enter };
}
