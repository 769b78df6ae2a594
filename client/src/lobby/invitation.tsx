// How others find the room: its address, its QR code, and what to try when nobody gets in.

import { useEffect, useState } from "preact/hooks";
import { Online } from "../friends/online.tsx";
import { shareSheet } from "../friends/share-buttons.tsx";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { queryOf, request } from "../net/http.ts";
import type { Room } from "../room/types.ts";
import { waitsForHost } from "../room/view.ts";
import { addresses, baseAddress, chooseAddress, lacksOwnersLink, server } from "../state/server.ts";
import { CopyButton } from "../ui/copy.tsx";
import { toast } from "../ui/feedback.tsx";
import { selectField } from "../ui/forms.tsx";
import { roomCode, screenReaderText } from "../ui/parts.tsx";
import { inLobby } from "./between.ts";

const LONELY_MS = 45000;

/** The address as somebody would type it. */
export const shortAddress = (address = baseAddress()) => address.replace(/^https?:\/\/|\/$/g, "");

const qrImage = (source: string | undefined, description: string) => (
  <img class="qr" alt={description} width="240" height="240" src={source} />
);

export const qrCode = (code: string) =>
  qrImage(`api/qr.svg?${queryOf({ text: `${baseAddress()}#${code}` })}`, t("invite.qr", { code }));

/** For a link with a token, which an image's address would leave in a proxy's log. */
export function SecretQrCode({ link, description }: { link: string; description: string }) {
  const [source, setSource] = useState<string | undefined>(undefined);
  useEffect(() => {
    request("api/qr.svg", null, { method: "POST", body: link })
      .then((response) => response.text())
      .then((svg) => setSource(`data:image/svg+xml,${encodeURIComponent(svg)}`))
      .catch((refusal) => toast(explain(refusal)));
  }, [link]);
  return qrImage(source, description);
}

function addressPicker() {
  const options: [string, string][] = addresses().map((address) => [
    address,
    shortAddress(address),
  ]);
  if (options.length < 2) return null;
  return selectField(t("invite.address"), baseAddress(), options, chooseAddress);
}

/** What usually keeps phones out, once nobody has come for a while. */
export function JoinTroubleshooting({ room }: { room: Room }) {
  const [late, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), LONELY_MS);
    return () => clearTimeout(timer);
  }, []);
  const guests = room.crowd.present - (room.you ? 1 : 0);
  if (!late || guests > 0 || !inLobby(room) || waitsForHost(room.traits)) return null;
  // None of this is true of friends online.
  if (server.value?.on_tunnel) return null;
  return (
    <section class="box trouble">
      <h2>{t("lonely.title")}</h2>
      <ul>
        <li>{t("lonely.wifi")}</li>
        <li>{t("lonely.firewall")}</li>
        <li>{t("lonely.isolation")}</li>
        {addresses().length > 1 && <li>{t("lonely.address")}</li>}
      </ul>
    </section>
  );
}

/**
 * While a tunnel opens, the link is still one that no friend online could follow.
 * For a host who is alone with it, sending it is the main action.
 */
export function linkButtons({ code, crowd, host, you }: Room) {
  const link = `${baseAddress()}#${code}`;
  const leads = Boolean(host && you && crowd.present < 2);
  return (
    server.value?.sharing?.state !== "starting" && (
      <>
        <CopyButton text={link} label={t("invite.copy")} leads={leads} />
        {shareSheet(link)}
      </>
    )
  );
}

/**
 * @param toSend False for a room that people join from the wall.
 * @param tellsAll For the menu, which has room to say what is missing.
 */
export function invitation(room: Room, toSend = true, tellsAll = false) {
  const { code, host, settings } = room;
  return (
    <section class="invite paper" aria-label={t("invite.title")}>
      {qrCode(code)}
      <div class="stack">
        <p>
          <b class="address">{shortAddress()}</b>
          {settings.locked ? (
            <small>{t("invite.locked")}</small>
          ) : (
            screenReaderText(t("invite.code"))
          )}
          {roomCode(code)}
        </p>
        {toSend && linkButtons(room)}
        {host && addressPicker()}
        {host && toSend && server.value?.sharing && <Online />}
        {host && tellsAll && lacksOwnersLink() && !server.value?.public_url && (
          <small class="muted">{t("online.needsOwner")}</small>
        )}
      </div>
    </section>
  );
}
