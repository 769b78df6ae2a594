// Certificates for a match, one to a page.

import { smallHand } from "../board/cards.js";
import { t } from "../lang/i18n.js";
import { longDate, time } from "../room/progress/formats.js";
import { teamName } from "../ui/parts.js";
import { html } from "../vendor/preact.js";

const PLEATS = 24;
const PLEATED_EDGE = Array.from({ length: PLEATS * 2 }, (_, index) => {
  const [angle, radius] = [(Math.PI * index) / PLEATS, index % 2 ? 42 : 48];
  return [radius * Math.sin(angle), radius * Math.cos(angle)].map((n) => n.toFixed(1));
}).join(" ");

/** @param {string | number} mark */
const rosette = (mark) =>
  html`<svg class="rosette" viewBox="-50 -50 100 136" aria-hidden="true">
    <path class="ribbon" d="M-28 20-42 76l17-6 11 14L2 28zM28 20l14 56-17-6-11 14L-2 28z" />
    <polygon points=${PLEATED_EDGE} />
    <circle r="34" /><circle class="stitch" r="29.5" />
    <text dy="0.35em">${mark}</text>
  </svg>`;

/** @param {Certificate} certificate */
function title({ champion, place, team }) {
  if (champion) return t("cert.champion");
  if (place) return t(/** @type {Phrase} */ (`cert.place.${place}`));
  return t(team === null ? "cert.wellPlayed" : "cert.team");
}

/** @param {Merit} merit */
const citation = ({ kind, cards, value }) =>
  html`<p>${t(/** @type {Phrase} */ (`cert.merit.${kind}`), { n: value, time: time(value) })}</p>${cards && smallHand(cards)}`;

/** @param {MatchReport} report @param {Certificate} certificate */
function page({ title: roomName, started_at: at, team_names: names, target }, certificate) {
  const { name, place, team, merit } = certificate;
  const side = team === null ? null : teamName(team, names);
  return html`<article class="certificate honour-${place ?? (side ? 1 : "none")}">
    ${[..."+−×÷"].map((sign) => html`<i aria-hidden="true">${sign}</i>`)}
    ${rosette(place ?? (side ? "★" : target))}
    <div><p class="game">${t("cert.game", { target })}</p><h2>${title(certificate)}</h2></div>
    <div>
      <p class="aside">${t("cert.awarded")}</p>
      <p class="holder"><bdi>${name ?? side}</bdi></p>
    </div>
    <div>
      ${name && side && html`<p>${t("cert.withTeam", { team: side })}</p>`}
      ${merit && citation(merit)}
    </div>
    <footer>
      <p><b><bdi>${roomName ?? "race24"}</bdi></b>${longDate(at)}</p>
      <p class="signature">${t("cert.signed")}</p>
    </footer>
  </article>`;
}

/** @param {MatchReport} report @param {Certificate[]} certificates */
export const certificatePages = (report, certificates) =>
  certificates.map((certificate) => page(report, certificate));
