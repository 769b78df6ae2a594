// A new link to a seat, for a player who has lost theirs.

import { t } from "../lang/i18n.js";
import { send } from "../net/connection.js";
import { SecretQrCode } from "../room/invitation.js";
import { baseAddress } from "../state/store.js";
import { toast } from "../ui/feedback.js";
import { Confirm } from "../ui/forms.js";
import { CopyButton } from "../ui/parts.js";
import { html, useState } from "../vendor/preact.js";

/** @param {{room: Room, seat: Seat}} props */
export function LetBackIn({ room, seat }) {
  // A link from before this was opened may have been replaced since.
  const [stale] = useState(room.reissued);
  const { code, reissued } = room;
  if (reissued && reissued !== stale && reissued.seat === seat.id && seat.away) {
    const link = `${baseAddress()}#${code}/seat/${reissued.token}`;
    return html`<div class="way-back">
      <${SecretQrCode} link=${link} description=${t("seat.reissue.qr", seat)} />
      <div class="stack">
        <p>${t("seat.reissue.text", seat)}</p>
        <${CopyButton} text=${link} label=${t("seat.reissue.copy")} />
      </div>
    </div>`;
  }
  const ask = () => send({ type: "reissue", seat: seat.id }) || toast(t("error.offline"));
  if (seat.away) return html`<button onClick=${ask}>${t("seat.reissue")}</button>`;
  return html`<${Confirm} label=${t("seat.reissue")} question=${t("seat.reissue.sure", seat)}
    onConfirm=${ask} />`;
}
