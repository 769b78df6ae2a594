// The times that somebody took a listed name without a card, and the undoing of one of them.

import { moment } from "../lang/formats.ts";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { sendCommand } from "../net/connection.ts";
import type { Claim, Seat } from "../net/protocol.ts";
import { toast } from "../ui/feedback.tsx";
import { Confirm } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { screenReaderText } from "../ui/parts.tsx";
import { person } from "../ui/people.tsx";

const hasMoved = ({ claims = [] }: Seat) => claims[claims.length - 1]?.moved;

/** It is no alarm: a school's tablets change hands in every lesson. */
export const movedMark = (seat: Seat) =>
  hasMoved(seat) && (
    <small class="swapped" title={t("claim.moved")}>
      {icon("swap")}
      {screenReaderText(t("claim.moved"))}
    </small>
  );

export const movedLegend = (seats: readonly Seat[]) =>
  seats.some(hasMoved) && (
    <p class="muted legend">
      {icon("swap")} {t("claim.legend")}
    </p>
  );

function claimRow(
  { id, name }: Seat,
  { at, moved, matches = 0, solved = 0, passed = 0 }: Claim,
  isLatest: boolean,
) {
  const when = moment(at);
  const sentences = [t("claim.undo.sure", { name, when }), isLatest && t("claim.undo.latest")];
  const undo = async () => {
    const reply = await sendCommand({ type: "release", seat: id, wipe: true, claim: at });
    if (reply.ok) toast(t("claim.undone"));
    else toast(reply.refusal.code === "wrong_phase" ? t("claim.later") : explain(reply.refusal));
  };
  return (
    <li key={at}>
      <div class="row" role="group" aria-label={when}>
        <p>
          {when}
          {moved && <small class="muted">{t("claim.other")}</small>}
          <small>{t("claim.did", { matches, solved, passed })}</small>
        </p>
        <Confirm
          label={t("claim.undo")}
          question={sentences.filter(Boolean).join(" ")}
          onConfirm={undo}
        />
      </div>
    </li>
  );
}

/** The latest comes first. */
export function claimList(seat: Seat) {
  const { claims = [] } = seat;
  if (!claims.length) return null;
  const rows = [...claims].reverse().map((claim, index) => claimRow(seat, claim, index === 0));
  return (
    <details class="claims">
      <summary>{t("claim.title")}</summary>
      <ul>{rows}</ul>
    </details>
  );
}

/** Those under whose name another device has played homework. */
export function movedInHomework(seats: readonly Seat[]) {
  const moved = seats.filter(({ claims = [] }) =>
    claims.some((claim) => claim.moved && (claim.solved || claim.passed)),
  );
  if (!moved.length) return null;
  return (
    <section class="box stack unprinted">
      <h2>
        {icon("swap")} {t("claim.homework")}
      </h2>
      {moved.map((seat) => (
        <div key={seat.id}>
          <h3>{person(seat.name)}</h3>
          {claimList(seat)}
        </div>
      ))}
    </section>
  );
}
