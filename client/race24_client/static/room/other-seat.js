// Coming in as somebody else, or by a card, on a page that has a seat already.

import { state } from "../state/store.js";
import { useState } from "../vendor/preact.js";
import { afterEachMessage } from "./effects.js";
import { connect, join } from "./entry.js";

/** @type {{route: Route, then: (room: Room) => void} | null} */
let waiting = null;

afterEachMessage((_before, room, message) => {
  if (message.type !== "welcome") return;
  const asked = waiting;
  waiting = null;
  if (asked?.route === state.route) asked.then(room);
});

/**
 * The page stays as it is meanwhile, and a refusal leaves it the seat that it had.
 * @param {Room} room @param {(room: Room) => void} then Runs once the other seat is the page's.
 */
export function useOtherSeat({ code, token }, then) {
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  /** @param {{name?: string, card?: string}} who @param {(refusal: Refusal) => void} [onRefused] */
  const enter = (who, onRefused) => {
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
