// The wait at a class's door while its teacher is away. It ends by itself when she is back.

import { useEffect, useRef } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { getJson } from "../net/http.ts";
import type { RoomInfo } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { connectionStatus } from "../room/commands.ts";
import { LAPSE_MS } from "../room/lapse.ts";
import { update } from "../state/store.ts";

/** Somebody who asked to come in while the host was away. Where names are generated there is none. */
export type Wish = { name?: string; at: number };

const LOOK_MS = 2000;

/**
 * Asks after a room again and again, while the page is in sight.
 * @param code Null asks nothing.
 */
export function useRoomNews(code: string | null, onInfo: (info: RoomInfo) => void) {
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
      if (!isOver) timer = setTimeout(look, LOOK_MS);
    };
    timer = setTimeout(look, LOOK_MS);
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [code]);
}

type Props = {
  code: string;
  /** Who comes in on her return, without being asked again. */
  wish: Wish | null;
  onWish: (wish: null) => void;
  onInfo: (info: RoomInfo) => void;
  onEnter: (name?: string) => void;
  /** It only waits, and says nothing. */
  quiet?: boolean;
};

export function HostAway({ code, wish, onWish, onInfo, onEnter, quiet }: Props) {
  useRoomNews(code, (info) => {
    onInfo(info);
    if (!wish) return;
    // Whoever picks the tablet up next week must not come in under this name.
    if (Date.now() - wish.at > LAPSE_MS) return onWish(null);
    if (info.waits_for_host || connectionStatus() === "connecting") return;
    onWish(null);
    onEnter(wish.name);
  });
  if (quiet) return null;
  return (
    <>
      <h2>{t("away.title")}</h2>
      <p class="pulse" role="status">
        {t(wish?.name ? "away.named" : "away.text", { name: wish?.name })}
      </p>
      {wish?.name && <button onClick={() => onWish(null)}>{t("cancel")}</button>}
    </>
  );
}
