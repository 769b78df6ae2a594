// What somebody outside a room knows of it. They have no socket, so the page asks again and again.

import { useEffect, useRef } from "preact/hooks";
import { getJson } from "../net/http.ts";
import type { RoomInfo } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { update } from "../state/store.ts";

const WAIT_MS = 2000;

/** A list of names is asked for less often, as it is long and a whole school may be looking. */
export const LIST_MS = 4000;

/**
 * Asks after a room for as long as the page is in sight.
 * @param code Null asks nothing.
 */
export function useRoomNews(code: string | null, onInfo: (info: RoomInfo) => void, ms = WAIT_MS) {
  const latest = useRef(onInfo);
  latest.current = onInfo;
  useEffect(() => {
    if (!code) return;
    let [timer, isOver] = [0, false];
    const look = async () => {
      try {
        const info = document.hidden ? null : await getJson<RoomInfo>(`api/rooms/${code}`);
        if (info && !isOver) latest.current(info);
      } catch (failure) {
        const refusal = failure as Refusal;
        // Asking after a room that is gone counts as guessing, against the whole school's address.
        if (refusal.code === "no_such_room" && !isOver) return update({ refusal });
      }
      if (!isOver) timer = setTimeout(look, ms);
    };
    timer = setTimeout(look, ms);
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [code]);
}
