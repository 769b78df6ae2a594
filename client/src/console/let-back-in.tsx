// A new link to a seat, for a player who has lost theirs.

import { useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { SecretQrCode } from "../lobby/invitation.tsx";
import { send } from "../net/connection.ts";
import type { Seat } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
import { baseAddress } from "../state/server.ts";
import { CopyButton } from "../ui/copy.tsx";
import { toast } from "../ui/feedback.tsx";
import { Confirm } from "../ui/forms.tsx";

export function LetBackIn({ room, seat }: { room: Room; seat: Seat }) {
  // A link from before this was opened may have been replaced since.
  const [stale] = useState(room.reissued);
  const { code, reissued } = room;
  if (reissued && reissued !== stale && reissued.seat === seat.id && seat.away) {
    const link = `${baseAddress()}#${code}/seat/${reissued.token}`;
    return (
      <div class="way-back">
        <SecretQrCode link={link} description={t("seat.reissue.qr", seat)} />
        <div class="stack">
          <p>{t("seat.reissue.text", seat)}</p>
          <CopyButton text={link} label={t("seat.reissue.copy")} />
        </div>
      </div>
    );
  }
  const ask = () => send({ type: "reissue", seat: seat.id }) || toast(t("error.offline"));
  if (seat.away) return <button onClick={ask}>{t("seat.reissue")}</button>;
  return (
    <Confirm label={t("seat.reissue")} question={t("seat.reissue.sure", seat)} onConfirm={ask} />
  );
}
