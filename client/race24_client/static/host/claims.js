// The times that somebody took a listed name without a card, and the undoing of one of them.

import { explain, t } from "../lang/i18n.js";
import { sendCommand } from "../net/connection.js";
import { moment } from "../room/progress/formats.js";
import { toast } from "../ui/feedback.js";
import { Confirm } from "../ui/forms.js";
import { icon, person, screenReaderText } from "../ui/parts.js";
import { html } from "../vendor/preact.js";

/** @param {Seat} seat */
const hasMoved = ({ claims = [] }) => claims[claims.length - 1]?.moved;

/** It is no alarm: a school's tablets change hands in every lesson. @param {Seat} seat */
export const movedMark = (seat) =>
  hasMoved(seat) &&
  html`<small class="swapped" title=${t("claim.moved")}>${icon("swap")}${screenReaderText(t("claim.moved"))}</small>`;

/** @param {readonly Seat[]} seats */
export const movedLegend = (seats) =>
  seats.some(hasMoved) && html`<p class="muted legend">${icon("swap")} ${t("claim.legend")}</p>`;

/** @param {Seat} seat @param {Claim} claim @param {boolean} isLatest */
function claimRow({ id, name }, { at, moved, matches = 0, solved = 0, passed = 0 }, isLatest) {
  const when = moment(at);
  const sentences = [t("claim.undo.sure", { name, when }), isLatest && t("claim.undo.latest")];
  const undo = async () => {
    const reply = await sendCommand({ type: "release", seat: id, wipe: true, claim: at });
    if (reply.ok) toast(t("claim.undone"));
    else toast(reply.refusal.code === "wrong_phase" ? t("claim.later") : explain(reply.refusal));
  };
  return html`<li key=${at}>
    <div class="row" role="group" aria-label=${when}>
      <p>
        ${when}${moved && html`<small class="muted">${t("claim.other")}</small>`}
        <small>${t("claim.did", { matches, solved, passed })}</small>
      </p>
      <${Confirm} label=${t("claim.undo")} question=${sentences.filter(Boolean).join(" ")} onConfirm=${undo} />
    </div>
  </li>`;
}

/** The latest comes first. @param {Seat} seat */
export function claimList(seat) {
  const { claims = [] } = seat;
  if (!claims.length) return null;
  const rows = [...claims].reverse().map((claim, index) => claimRow(seat, claim, index === 0));
  return html`<details class="claims">
    <summary>${t("claim.title")}</summary>
    <ul>${rows}</ul>
  </details>`;
}

/** Those under whose name another device has played homework. @param {readonly Seat[]} seats */
export function movedInHomework(seats) {
  const moved = seats.filter(({ claims = [] }) =>
    claims.some((claim) => claim.moved && (claim.solved || claim.passed)),
  );
  if (!moved.length) return null;
  return html`<section class="box stack unprinted">
    <h2>${icon("swap")} ${t("claim.homework")}</h2>
    ${moved.map((seat) => html`<div key=${seat.id}><h3>${person(seat.name)}</h3>${claimList(seat)}</div>`)}
  </section>`;
}
