// The host's ways to keep the wall up and have her controls on another screen.

import { useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { SecretQrCode } from "../lobby/invitation.tsx";
import type { Room } from "../room/types.ts";
import { hostLink } from "../setup/host-link.tsx";
import { showHostScreen } from "../state/store.ts";
import { iconButton } from "../ui/icons.tsx";

/** The window only watches, so this one keeps the host's seat. */
function openInWindow({ code, projector }: Room) {
  const wall = open(`#${code}/projector/${projector}`, `wall-${code}`, "width=1280,height=720");
  if (wall) showHostScreen("console");
}

export const windowButton = (room: Room) =>
  iconButton("copy", t("wall.window"), () => openInWindow(room));

/** The code is the host link, so it is drawn only when asked for, and never for a class. */
export function Remote({ room }: { room: Room }) {
  const [shown, setShown] = useState(false);
  return (
    <>
      <button aria-expanded={shown} onClick={() => setShown(!shown)}>
        {t("wall.remote")}
      </button>
      {shown && (
        <div class="remote paper stack">
          <SecretQrCode link={hostLink(room)} description={t("wall.remote")} />
          <p>{t("wall.remote.text")}</p>
        </div>
      )}
    </>
  );
}
