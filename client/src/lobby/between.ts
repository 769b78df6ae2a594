// Between matches the phase stays `finished`. This says when the lobby takes the result's place.

import { useEffect, useState } from "preact/hooks";
import type { Room } from "../room/types.ts";
import { until } from "../room/view.ts";
import { useRedraw } from "../ui/redraw.ts";

/** @returns Null while no lobby is on its way. */
function untilLobby(room: Room): number | null {
  const { phase, finished } = room;
  if (phase === "lobby") return 0;
  if (phase !== "finished" || !finished) return null;
  return until(room, finished.lobby_at, performance.now());
}

/** Whether the room is in its lobby, before its first match or after any. */
export const inLobby = (room: Room) => untilLobby(room) === 0;

/** As `inLobby`, and draws the component again when the time comes. */
export function useInLobby(room: Room) {
  const [wait, redraw] = [untilLobby(room), useRedraw()];
  useEffect(() => {
    const timer = wait ? setTimeout(redraw, wait + 1) : undefined;
    return () => clearTimeout(timer);
  });
  return wait === 0;
}

export type Interval = {
  /** Whether to show the lobby. */
  lobby: boolean;
  /** Whether the room has left its last result behind. */
  old: boolean;
  /** Goes from the lobby to the old result, or back. */
  flip: () => void;
};

/** For a screen that follows the room: the wall and the console. */
export function useInterval(room: Room): Interval {
  const [recalled, setRecalled] = useState<number | null>(null);
  const due = useInLobby(room);
  const looking = recalled === room.match;
  return {
    lobby: due && !looking,
    old: due && room.finished !== null,
    flip: () => setRecalled(looking ? null : room.match),
  };
}
