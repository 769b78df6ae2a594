// The buzzer: a button in place of the operations until the player has the hand, and then its clock.

import { useEffect, useRef } from "preact/hooks";
import type { Board, Status } from "../board/types.ts";
import { listed, t } from "../lang/i18n.ts";
import { send } from "../net/connection.ts";
import type { Room } from "../room/types.ts";
import { remaining } from "../room/view.ts";
import { announce } from "../ui/feedback.tsx";
import { quickTap } from "../ui/parts.tsx";
import { useTicks } from "../ui/redraw.ts";
import "./buzzer.css";

const MOST_NAMED = 2;

const secondsTo = (room: Room, moment?: number | null) =>
  moment ? Math.max(0, Math.ceil(remaining(room, moment, performance.now()) / 1000)) : 0;

function ClaimButton({ room }: { room: Room }) {
  useTicks(250);
  const { is_taken: isTaken, taken_by: name, claims_from: from } = room.mine;
  const wait = secondsTo(room, from);
  const button = useRef<HTMLButtonElement>(null);
  // A tap on a card, which cannot move yet, leads back here.
  useEffect(() => {
    const focus = () => button.current?.focus();
    const onClick = ({ target }: Event) => (target as Element).closest(".cards") && focus();
    focus();
    addEventListener("click", onClick);
    return () => removeEventListener("click", onClick);
  }, [room.round]);
  useEffect(() => announce(t(isTaken ? "buzzer.taken" : "buzzer.think")), [isTaken]);
  const offer = wait ? t("buzzer.wait", { n: wait }) : t("buzzer.claim");
  const isOff = isTaken || wait > 0 || room.paused;
  return (
    <button
      ref={button}
      class="primary buzzer instant"
      aria-disabled={isOff}
      {...quickTap(() => isOff || send({ type: "buzz", round: room.round }))}
    >
      {isTaken && name ? t("buzzer.by", { names: name }) : offer}
    </button>
  );
}

function ClaimClock({ room }: { room: Room }) {
  useTicks(250);
  useEffect(() => announce(t("buzzer.yours")), []);
  return <b class="claim-clock">{t("seconds", { n: secondsTo(room, room.mine.holds_until) })}</b>;
}

/** @returns What the board shows otherwise than it would with no buzzer. */
export function buzzer(room: Room, { merges, notice }: Board) {
  const { mine, paused } = room;
  const saying = (tone: Status["tone"], key: Status["key"]) =>
    !paused && !notice && { status: { tone, key } };
  if (mine.lapsed) return saying("bad", "buzzer.lapsed");
  if (mine.accepted || mine.sat_out) return null;
  if (mine.holds_until)
    return {
      ...(!merges.length && saying("good", "buzzer.yours")),
      typed: { opener: <ClaimClock room={room} /> },
    };
  return {
    ...saying(
      "plain",
      mine.is_taken ? "buzzer.taken" : mine.claims_from ? "buzzer.heldBack" : "buzzer.think",
    ),
    typed: { form: <ClaimButton room={room} /> },
  };
}

/** For a screen that all watch: who has the hand. */
export function claimLine({ track }: Room) {
  const names = track?.holders?.slice(0, MOST_NAMED).map(({ name }) => name) ?? [];
  return names.length > 0 && t("buzzer.by", { names: listed(names) });
}
