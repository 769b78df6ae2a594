// A room's history, which comes over HTTP and not on the socket.

import { useEffect, useState } from "preact/hooks";
import { localZone } from "../lang/formats.ts";
import { getJson, queryOf } from "../net/http.ts";
import type { Refusal } from "../net/types.ts";
import type { Room } from "../room/types.ts";
import { state } from "../state/store.ts";

/** It changes when a pupil comes, goes or is renamed. */
export const namesIn = ({ seats }: Room) =>
  seats.map(({ id, name, full_name: full, listed }) => [id, name, full, listed]).join("\n");

/**
 * One of the room's routes, fetched again whenever its answer may have changed.
 * @param causes What else changes it.
 */
export function useRecords<Data>(
  room: Room,
  path: string | null,
  causes: unknown[] = [],
): { data?: Data; refusal?: Refusal } {
  const [answer, setAnswer] = useState<{ path?: string; data?: Data; refusal?: Refusal }>({});
  useEffect(() => {
    if (!path) return;
    let wanted = true;
    // What she is reading or printing outlasts a gap in the Wi-Fi.
    const fail = (refusal: Refusal) =>
      setAnswer((old) => ({
        ...(refusal.code === "offline" && old.path === path && old),
        refusal,
      }));
    getJson<Data>(`api/rooms/${room.code}/${path}`, room.token).then(
      (data) => wanted && setAnswer({ path, data }),
      (refusal) => wanted && fail(refusal),
    );
    return () => {
      wanted = false;
    };
  }, [path, JSON.stringify(causes), namesIn(room), state.connection]);
  return answer;
}

/**
 * Weeks begin at midnight where the reader is.
 * @param since A day, or nothing for all.
 */
export const termQuery = (since?: string) =>
  queryOf({
    zone: localZone(),
    ...(since && { since }),
  });
