// A solo run as a link, and racing the times in one.

import { useEffect, useRef, useState } from "preact/hooks";
import { shareButtons, tunnelNote } from "../friends/share-buttons.tsx";
import { seconds, t } from "../lang/i18n.ts";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { ownRounds, until } from "../room/view.ts";
import { baseAddress } from "../state/server.ts";
import { prefer, showPanel, state } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { notice, textField } from "../ui/parts.tsx";
import { person } from "../ui/people.tsx";
import { useTicks } from "../ui/redraw.ts";
import { handAddress, timesIn } from "./address.ts";

const MOST_HANDS = 20;
const LONGEST_NAME = 24;

type Played = { cards: number[]; ms: number | null; hints: number };

/** @returns Null unless it was solved unaided. */
const timeOf = ({ ms, hints }: Played): number | null => (hints ? null : ms);

/**
 * Somebody who has never given a name is asked for one first, and may leave it out.
 * @param props `reply` is a line for the challenger.
 */
export function SendChallenge({
  room,
  hands,
  reply,
}: {
  room: Room;
  hands: Played[];
  reply?: string;
}) {
  const [step, setStep] = useState(state.prefs.name ? "named" : "folded");
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), [step]);
  const sent = hands.slice(-MOST_HANDS);
  const solved = sent.map(timeOf).filter((ms) => ms !== null);
  if (!solved.length) return null;
  const extra = {
    times: sent.map((hand) => timeOf(hand) ?? "x").join("-"),
    from: state.prefs.name.trim(),
  };
  const cards = sent.map((hand) => hand.cards);
  const total = solved.reduce((sum, ms) => sum + ms, 0);
  const lines = [
    reply,
    t("challenge.text", { solved: solved.length, n: sent.length, time: seconds(total) }),
    sent.map((hand) => (timeOf(hand) === null ? "⬜" : "🟩")).join(""),
    baseAddress() + handAddress(cards, room.settings, extra),
  ];
  const text = lines.filter(Boolean).join("\n");
  const label = t(reply ? "challenge.answer" : "challenge.send");
  if (step === "named")
    return (
      <>
        {shareButtons(text, label)}
        {tunnelNote()}
      </>
    );
  if (step === "folded") {
    return (
      <div class="row centred">
        <button onClick={() => setStep("naming")}>{label}</button>
      </div>
    );
  }
  const attributes = { ref: field, maxlength: LONGEST_NAME, autocomplete: "nickname" };
  return (
    <div class="paper stack">
      {textField(t("join.name"), state.prefs.name, (name) => prefer({ name }), attributes)}
      {shareButtons(text, t("invite.copy"))}
      {tunnelNote()}
    </div>
  );
}

const rival = () =>
  [...(state.route.query.get("from") ?? "")].slice(0, LONGEST_NAME).join("") ||
  t("challenge.friend");

/** @param number The hand's, from 1. */
const timeToBeat = (number: number): number | null => timesIn(state.route)?.[number - 1] ?? null;

/** No clock runs until the friend is ready. */
export const Opening = () =>
  notice(
    t("challenge.from", { name: rival() }),
    <>
      <p>{t("challenge.rule", { n: timesIn(state.route)?.length })}</p>
      <button class="primary" onClick={() => command({ type: "start" })}>
        {icon("play")}
        {t("start")}
      </button>
      <button onClick={() => showPanel("help")}>{t("help.title")}</button>
    </>,
  );

/** The sender's clock, running down. It steps once a second, as nothing may hold up a tap. */
export function Ghost({ room }: { room: Room }) {
  useTicks(1000);
  const ms = timeToBeat(room.number);
  const left = ms && until(room, (room.deal?.started_at ?? 0) + ms, performance.now());
  const words =
    ms === null ? (
      t("challenge.missed")
    ) : left && left > 0 ? (
      t("challenge.left", { n: Math.ceil(left / 1000) })
    ) : (
      <>
        {icon("check")}
        {seconds(ms)}
      </>
    );
  return (
    <ul class="rivals ghost">
      <li>
        {person(rival())}
        <b>{words}</b>
      </li>
    </ul>
  );
}

/** @returns 1 for a win. */
const compare = (own: number | null, theirs: number | null): number =>
  Math.sign((theirs ?? Infinity) - (own ?? Infinity)) || 0;

export function HandVerdict({ number, hand }: { number: number; hand: Played }) {
  const theirs = timeToBeat(number);
  const outcome = (["lost", "level", "won"] as const)[compare(timeOf(hand), theirs) + 1];
  const time = theirs === null ? t("challenge.missed") : seconds(theirs);
  return <p class="praise challenge">{t(`challenge.${outcome}`, { name: rival(), time })}</p>;
}

export function FinalScore({ room }: { room: Room }) {
  const rounds = ownRounds(room);
  const outcomes = rounds.map((hand) => compare(timeOf(hand), timeToBeat(hand.number)));
  const [won, lost] = [1, -1].map((sign) => outcomes.filter((one) => one === sign).length);
  if (!rounds.length) return null;
  const score = { won, lost, name: rival() };
  const verdict = won > lost ? "victory" : won < lost ? "defeat" : "draw";
  return (
    <>
      <h2 class="challenge challenge-score">{t(`challenge.${verdict}`, score)}</h2>
      {room.match > 1 ? (
        <p class="muted challenge">{t("challenge.seen")}</p>
      ) : (
        <SendChallenge room={room} hands={rounds} reply={t("challenge.reply", score)} />
      )}
    </>
  );
}
