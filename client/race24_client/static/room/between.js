// Between matches the phase stays `finished`. This says when the lobby takes the result's place.

import { useRedraw } from "../ui/redraw.js";
import { useEffect, useState } from "../vendor/preact.js";
import { until } from "./view.js";

/** @param {Room} room @returns {number | null} Null while no lobby is on its way. */
function untilLobby(room) {
  const { phase, finished } = room;
  if (phase === "lobby") return 0;
  if (phase !== "finished" || !finished) return null;
  return until(room, finished.lobby_at, performance.now());
}

/** Whether the room is in its lobby, before its first match or after any. @param {Room} room */
export const inLobby = (room) => untilLobby(room) === 0;

/** As `inLobby`, and draws the component again when the time comes. @param {Room} room */
export function useInLobby(room) {
  const [wait, redraw] = [untilLobby(room), useRedraw()];
  useEffect(() => {
    const timer = wait ? setTimeout(redraw, wait + 1) : undefined;
    return () => clearTimeout(timer);
  });
  return wait === 0;
}

/**
 * @typedef {object} Interval
 * @property {boolean} lobby Whether to show the lobby.
 * @property {boolean} old Whether the room has left its last result behind.
 * @property {() => void} flip Goes from the lobby to the old result, or back.
 */

/** For a screen that follows the room: the wall and the console. @param {Room} room
 * @returns {Interval} */
export function useInterval(room) {
  const [recalled, setRecalled] = useState(/** @type {number | null} */ (null));
  const due = useInLobby(room);
  const looking = recalled === room.match;
  return {
    lobby: due && !looking,
    old: due && room.finished !== null,
    flip: () => setRecalled(looking ? null : room.match),
  };
}
