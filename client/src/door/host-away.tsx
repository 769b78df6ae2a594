// The wait at a class's door while its teacher is away. It ends by itself when she is back.

import { t } from "../lang/i18n.ts";
import type { RoomInfo } from "../net/protocol.ts";
import { connectionStatus } from "../room/commands.ts";
import { LAPSE_MS } from "../room/lapse.ts";
import { useRoomNews } from "./room-news.ts";

/** Somebody who asked to come in while the host was away. Where names are generated there is none. */
export type Wish = { name?: string; at: number };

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
