// How others find the room: its address, its QR code, and what to try when nobody gets in.

import { explain, t } from "../lang/i18n.js";
import { queryOf, request } from "../net/http.js";
import { tabStorage } from "../state/storage.js";
import { addresses, baseAddress, lacksOwnersLink, state, update } from "../state/store.js";
import { toast } from "../ui/feedback.js";
import { selectField } from "../ui/forms.js";
import { CopyButton, roomCode } from "../ui/parts.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { inLobby } from "./between.js";
import { shareSheet } from "./circle/sharing.js";
import { lazy } from "./lazy.js";
import { waitsForHost } from "./view.js";

const Online = lazy(async () => (await import("./circle/online.js")).Online, "ui/forms");

const LONELY_MS = 45000;

/** The address as somebody would type it. */
export const shortAddress = (address = baseAddress()) => address.replace(/^https?:\/\/|\/$/g, "");

/** @param {string | undefined} source @param {string} description */
const qrImage = (source, description) =>
  html`<img class="qr" alt=${description} width="240" height="240" src=${source} />`;

/** @param {string} code */
export const qrCode = (code) =>
  qrImage(`api/qr.svg?${queryOf({ text: `${baseAddress()}#${code}` })}`, t("invite.qr", { code }));

/** For a link with a token, which an image's address would leave in a proxy's log.
 * @param {{link: string, description: string}} props */
export function SecretQrCode({ link, description }) {
  const [source, setSource] = useState(/** @type {string | undefined} */ (undefined));
  useEffect(() => {
    request("api/qr.svg", null, { method: "POST", body: link })
      .then((response) => response.text())
      .then((svg) => setSource(`data:image/svg+xml,${encodeURIComponent(svg)}`))
      .catch((refusal) => toast(explain(refusal)));
  }, [link]);
  return qrImage(source, description);
}

function addressPicker() {
  /** @type {[string, string][]} */
  const options = addresses().map((address) => [address, shortAddress(address)]);
  if (options.length < 2) return null;
  return selectField(t("invite.address"), baseAddress(), options, (address) => {
    tabStorage.set("address", address);
    update({ address });
  });
}

/** What usually keeps phones out, once nobody has come for a while. @param {{room: Room}} props */
export function JoinTroubleshooting({ room }) {
  const [late, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), LONELY_MS);
    return () => clearTimeout(timer);
  }, []);
  const guests = room.crowd.present - (room.you ? 1 : 0);
  if (!late || guests > 0 || !inLobby(room) || waitsForHost(room.traits)) return null;
  // None of this is true of friends online.
  if (state.info?.on_tunnel) return null;
  return html`<section class="box trouble">
    <h2>${t("lonely.title")}</h2>
    <ul>
      <li>${t("lonely.wifi")}</li>
      <li>${t("lonely.firewall")}</li>
      <li>${t("lonely.isolation")}</li>
      ${addresses().length > 1 && html`<li>${t("lonely.address")}</li>`}
    </ul>
  </section>`;
}

/** While a tunnel opens, the link is still one that no friend online could follow. @param {string} link */
const linkButtons = (link) =>
  state.info?.sharing?.state !== "starting" &&
  html`<${CopyButton} text=${link} label=${t("invite.copy")} />${shareSheet(link)}`;

/** @param {Room} room */
export const invitation = ({ code, host, you, settings }) =>
  html`<section class="invite paper" aria-label=${t("invite.title")}>
    ${qrCode(code)}
    <div class="stack">
      <p><small>${t("invite.goTo")}</small><b class="address">${shortAddress()}</b></p>
      <p><small>${t(settings.locked ? "invite.locked" : "invite.code")}</small>${roomCode(code)}</p>
      ${linkButtons(`${baseAddress()}#${code}`)}
      ${host && addressPicker()}${host && state.info?.sharing && html`<${Online} />`}
      ${host && you && lacksOwnersLink() && !state.info?.public_url && html`<small class="muted">${t("online.needsOwner")}</small>`}
    </div>
  </section>`;
