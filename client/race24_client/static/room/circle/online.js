// Putting the game on the internet, from the computer that runs it.

import { explain, t } from "../../lang/i18n.js";
import { getJson, request } from "../../net/http.js";
import { state, update } from "../../state/store.js";
import { announce, toast } from "../../ui/feedback.js";
import { Confirm } from "../../ui/forms.js";
import { CopyButton, icon, problem } from "../../ui/parts.js";
import { html, useEffect, useRef } from "../../vendor/preact.js";

const [SOON_MS, NOW_AND_THEN_MS] = [500, 3000];

/** @type {string | null} */
let lastAddress = null;
let hasMoved = false;
let knowsItIsDown = false;
let timer = 0;

/** It has been up, and race24 is trying to get it back. @param {TunnelStatus | null} [sharing] */
const isDown = (sharing) => sharing?.state === "starting" && sharing.problem !== null;

/** While a tunnel is on, this goes on in a match too: its host must hear of a new address.
 * @param {ServerInfo | null} info */
function follow(info) {
  if (!info?.sharing) return;
  const { address, state: tunnel } = info.sharing;
  if (address && lastAddress && address !== lastAddress) hasMoved = true;
  if (tunnel === "off") hasMoved = false;
  if (!isDown(info.sharing)) knowsItIsDown = false;
  lastAddress = tunnel === "off" ? null : (address ?? lastAddress);
  if (JSON.stringify(info) !== JSON.stringify(state.info)) update({ info });
  clearTimeout(timer);
  if (tunnel === "off" || tunnel === "failed") return;
  const ask = () => getJson("api/info").then(follow, () => follow(state.info));
  timer = setTimeout(ask, address ? NOW_AND_THEN_MS : SOON_MS);
}

/** @param {"on" | "off"} body */
const turn = (body) =>
  request("api/share", null, { method: "POST", body })
    .then((response) => response.json())
    .then(follow, (refusal) => toast(explain(refusal)));

/** @param {TunnelStatus} sharing */
function trouble({ problem: cause, install, output, service }) {
  if (!cause) return null;
  const said = install ?? output.join("\n");
  return html`${problem(t(install ? "online.install" : `online.${cause}`, { service }))}
    ${said && html`<pre class="said">${said}</pre>`}
    ${install && html`<${CopyButton} text=${install} label=${t("online.copy")} />`}`;
}

function offlineNews() {
  const close = () => {
    knowsItIsDown = true;
    update();
  };
  return html`<div class="paper prompt offline">
    <p role="alert">${icon("warn")}<span>${t("online.lost")}</span></p>
    <button onClick=${close}>${t("online.noted")}</button>
  </div>`;
}

/** Over whichever screen the host has up, until it is put away. @param {{room: Room}} props */
export function TunnelNews({ room }) {
  useEffect(() => follow(state.info), []);
  const address = hasMoved && state.info?.sharing?.address;
  useEffect(() => void (address && announce(t("online.moved"))), [address]);
  // Whoever knocks has the new link.
  if (room.seats.some(({ knocking }) => knocking)) hasMoved = false;
  if (room.traits.private) return null;
  if (isDown(state.info?.sharing) && !knowsItIsDown) return offlineNews();
  if (!address || !hasMoved) return null;
  const close = () => {
    hasMoved = false;
    update();
  };
  return html`<div class="paper prompt moved" role="group" aria-label=${t("online.moved")}>
    <p>${icon("warn")}<span>${t("online.moved")}</span></p>
    <${CopyButton} text=${`${address}#${room.code}`} label=${t("invite.copy")} />
    <button onClick=${close}>${t("online.noted")}</button>
  </div>`;
}

export function Online() {
  const sharing = state.info?.sharing;
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  // It is at the foot of a laptop's screen, and grows downwards.
  const showAll = () =>
    requestAnimationFrame(() => box.current?.scrollIntoView({ block: "nearest" }));
  useEffect(() => void (sharing?.state === "failed" && showAll()), [sharing?.state]);
  useEffect(() => follow(state.info), [Boolean(sharing)]);
  if (!sharing) return null;
  const isOn = sharing.state === "starting" || sharing.state === "up";
  const control = isOn
    ? html`<p role="status">${sharing.problem !== "lost" && t(sharing.address ? "online.up" : "online.starting", sharing)}</p>
        <${Confirm} key="off" label=${t("online.stop")} question=${t("online.stop.sure")}
          onConfirm=${() => turn("off")} />`
    : html`<${Confirm} key="on" label=${t("online.start")} question=${t("online.start.sure", sharing)}
        onConfirm=${() => turn("on")} />`;
  return html`<div class="stack online" ref=${box} onClick=${showAll}>${trouble(sharing)}${control}</div>`;
}
