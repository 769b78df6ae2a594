// The wait before a match, and the invitation to it.

import { command, mayStandIn } from "../game/actions.js";
import { startLesson } from "../game/board.js";
import { SIGNS, t } from "../i18n.js";
import { state, update } from "../state.js";
import { tab } from "../storage.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import {
  CopyButton,
  icon,
  person,
  roomCode,
  selectField,
  teamLabel,
  teamMark,
  useTicks,
} from "./parts.js";

const LONELY_MS = 45000;
const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** @returns {string[]} Where others may reach this page, likeliest first. */
function addresses() {
  const own = location.origin + location.pathname;
  const { public_url: publicUrl, lan_urls: lan = [] } = state.info ?? {};
  const slashed = (/** @type {string} */ url) => url.replace(/\/?$/, "/");
  if (publicUrl) return [slashed(publicUrl)];
  return LOOPBACK.test(location.hostname) && lan.length ? lan.map(slashed) : [own];
}

export function baseAddress() {
  const known = addresses();
  return known.find((address) => address === state.address) ?? known[0];
}

/** The address as somebody would type it. */
export const shortAddress = (address = baseAddress()) => address.replace(/^https?:\/\/|\/$/g, "");

/** @param {string} code */
export const qrCode = (code) =>
  html`<img class="qr" alt=${t("invite.qr", { code })} width="240" height="240"
    src="api/qr.svg?text=${encodeURIComponent(`${baseAddress()}#${code}`)}" />`;

function addressPicker() {
  /** @type {[string, string][]} */
  const options = addresses().map((address) => [address, shortAddress(address)]);
  if (options.length < 2) return null;
  return selectField(t("invite.address"), baseAddress(), options, (address) => {
    tab.set("address", address);
    update({ address });
  });
}

/** What usually keeps phones out, once nobody has come for a while. @param {{room: Room}} props */
export function NobodyCame({ room }) {
  const [late, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), LONELY_MS);
    return () => clearTimeout(timer);
  }, []);
  const guests = room.crowd.present - (room.you ? 1 : 0);
  if (!late || guests > 0 || room.phase !== "lobby") return null;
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

/** @param {Room} room */
export const invitation = ({ code, host, settings }) =>
  html`<section class="invite paper" aria-label=${t("invite.title")}>
    ${qrCode(code)}
    <div class="stack">
      <p><small>${t("invite.goTo")}</small><b class="address">${shortAddress()}</b></p>
      <p><small>${t(settings.locked ? "invite.locked" : "invite.code")}</small>${roomCode(code)}</p>
      <${CopyButton} text=${`${baseAddress()}#${code}`} label=${t("invite.copy")} />
      ${host && addressPicker()}
    </div>
  </section>`;

/** @param {Settings} settings */
export function summary(settings) {
  const { mode, minutes, rounds, target, cards, ops, whole } = settings;
  const facts = [
    t(`mode.${mode}`),
    minutes ? t("summary.minutes", { n: minutes }) : t("summary.hands", { n: rounds }),
    t("hand.make", { target }),
    cards !== 4 && t("summary.cards", { n: cards }),
    ops !== "+-*/" && [...ops].map((op) => SIGNS[op]).join(" "),
    whole && t("summary.whole"),
  ];
  return html`<p class="muted">${facts.filter(Boolean).join(" · ")}</p>`;
}

/** @param {Player[]} players @param {number} present */
export const playerChips = (players, present) =>
  html`<ul class="chips">
    ${players.map(({ id, name, team }) => html`<li key=${id}>${teamMark(team)}${person(name)}</li>`)}
    ${present > players.length && html`<li class="more">+${present - players.length}</li>`}
  </ul>`;

/** @param {Room} room */
function teamPicker({ me, settings }) {
  if (!me || !settings.teams) return null;
  if (!settings.pick_teams) {
    return me.team !== null && html`<p>${t("team.yours")} <b>${teamLabel(me.team)}</b></p>`;
  }
  return html`<div class="row centred" role="group" aria-label=${t("team.pick")}>
    ${Array.from(
      { length: settings.teams },
      (_, team) =>
        html`<button aria-pressed=${me.team === team} onClick=${() => command("team", { team })}>
          ${teamLabel(team)}
        </button>`,
    )}
  </div>`;
}

/** Start, for whoever may, and what everybody else is waiting for. @param {{room: Room}} props */
export function StartButton({ room }) {
  useTicks(1000);
  const label = t(room.phase === "lobby" ? "start" : "start.again");
  const allowed = room.host || mayStandIn(room, "start");
  const words = room.stand_in ? "start.hostAway" : "start.waiting";
  return html`<div class="onward">
    ${teamPicker(room)}
    ${
      allowed &&
      html`<button class="primary" onClick=${() => command("start")}>${icon("play")}${label}</button>`
    }
    ${!room.host && html`<p class=${allowed ? null : "pulse"}>${t(words)}</p>`}
  </div>`;
}

/** @param {{room: Room}} props */
export function Lobby({ room }) {
  const { crowd, me, host } = room;
  const title = me && !host ? t("lobby.youAreIn", { name: me.name }) : t("invite.title");
  const warmUp = me && html`<button onClick=${startLesson}>${t("lobby.warmUp")}</button>`;
  const people = html`<div class="stack">
    <section class="box">
      <h2>${t("lobby.players", { n: crowd.present })}</h2>
      ${playerChips(crowd.players, crowd.present)}
    </section>
    ${host && html`<${NobodyCame} room=${room} />`} ${warmUp}
  </div>`;
  return html`<section class="lobby">
    <header class="headline"><h1>${title}</h1>${summary(room.settings)}
      ${room.class_list && !host && html`<p class="muted">${t("lobby.notYou")}</p>`}
    </header>
    <${StartButton} room=${room} />
    <div class="columns">${host ? [invitation(room), people] : [people, invitation(room)]}</div>
  </section>`;
}
