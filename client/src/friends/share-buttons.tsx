// Sending a link or a result to friends.

import { t } from "../lang/i18n.ts";
import { server } from "../state/server.ts";
import { CopyButton } from "../ui/copy.tsx";

/** The device's share sheet, where it has one. Closing it is no fault. */
export const shareSheet = (text: string) =>
  "share" in navigator && (
    <button type="button" onClick={() => navigator.share({ text }).catch(() => null)}>
      {t("share.sheet")}
    </button>
  );

export const shareButtons = (text: string, label: string) => (
  <div class="row centred">
    <CopyButton text={text} label={label} />
    {shareSheet(text)}
  </div>
);

export const tunnelNote = () =>
  server.value?.on_tunnel && <p class="muted tunnel-note">{t("online.passing")}</p>;
