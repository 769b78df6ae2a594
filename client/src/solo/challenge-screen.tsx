// A solo run as a link, and racing the times in one.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Hand } from "../board/types.ts";
import { shareButtons, tunnelNote } from "../friends/share-buttons.tsx";
import { seconds, t } from "../lang/i18n.ts";
import { queryOf } from "../net/http.ts";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { ownRounds, until } from "../room/view.ts";
import { baseAddress } from "../state/server.ts";
import { prefer, showPanel, state } from "../state/store.ts";
import type { Route } from "../state/types.ts";
import { icon } from "../ui/icons.tsx";
import { notice, textField } from "../ui/parts.tsx";
import { person } from "../ui/people.tsx";
import { useTicks } from "../ui/redraw.ts";
import { handAddress, timesIn } from "./address.ts";
import type { Times } from "./challenges.ts";
import { compare, keepChallenge, scoreOf, takenChallenge } from "./challenges.ts";

const MOST_HANDS = 100;
const LONGEST_NAME = 24;

type Played = { cards: Hand; ms: number | null; hints: number };

/** @returns Null unless it was solved unaided. */
const timeOf = ({ ms, hints }: Played): number | null => (hints ? null : ms);

const inLink = (times: Times) => times.map((ms) => ms ?? "x").join("-");

const marks = (times: Times) => times.map((ms) => (ms === null ? "⬜" : "🟩")).join("");

/**
 * Somebody who has never given a name is asked for one first, and may leave it out.
 * @param props `lines` gives the message, for the name that they go by.
 */
function Send({ label, lines }: { label: string; lines: (name: string) => string[] }) {
  const [step, setStep] = useState(state.prefs.name ? "named" : "folded");
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), [step]);
  const text = lines(state.prefs.name.trim()).join("\n");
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

/** The message tells of all the hands, and its link has as many as a match can. */
export function SendChallenge({ room, hands }: { room: Room; hands: Played[] }) {
  const times = hands.map(timeOf);
  const solved = times.filter((ms) => ms !== null);
  if (!solved.length) return null;
  const total = solved.reduce((sum, ms) => sum + ms, 0);
  const cards = hands.slice(0, MOST_HANDS).map((hand) => hand.cards);
  const lines = (from: string) => [
    t("challenge.text", { solved: solved.length, n: hands.length, time: seconds(total) }),
    marks(times),
    baseAddress() +
      handAddress(cards, room.settings, { times: inLink(times.slice(0, MOST_HANDS)), from }),
  ];
  return <Send label={t("challenge.send")} lines={lines} />;
}

/** @param field The part of the address that has the name. */
export const nameIn = ({ query }: Route, field: "from" | "by") =>
  [...(query.get(field) ?? "")].slice(0, LONGEST_NAME).join("");

const rival = () => nameIn(state.route, "from") || t("challenge.friend");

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

export function HandVerdict({ number, hand }: { number: number; hand: Played }) {
  const theirs = timeToBeat(number);
  const outcome = (["lost", "level", "won"] as const)[compare(timeOf(hand), theirs) + 1];
  const time = theirs === null ? t("challenge.missed") : seconds(theirs);
  return <p class="praise challenge">{t(`challenge.${outcome}`, { name: rival(), time })}</p>;
}

/** The score is that of the first try, however often the hands have been played since. */
export function FinalScore({ room }: { room: Room }) {
  const { route } = state;
  const taken = takenChallenge(route);
  const played = room.match === 1 ? ownRounds(room).map(timeOf) : [];
  const own = taken.times ?? played;
  useEffect(() => {
    if (played.length && !taken.times) keepChallenge({ ...taken, times: played });
  }, [played.length]);
  const theirs = timesIn(route) ?? [];
  if (own.length !== theirs.length) return null;

  const { won, lost } = scoreOf(own, theirs);
  const score = { won, lost, name: rival() };
  const verdict = won > lost ? "victory" : won < lost ? "defeat" : "draw";
  const lines = (by: string) => {
    const names = { from: nameIn(route, "from"), by };
    const query = queryOf({ ...names, times: inLink(theirs), reply: inLink(own) });
    return [
      t("challenge.reply", score),
      marks(own),
      `${baseAddress()}#/result/${route.rest}?${query}`,
    ];
  };
  return (
    <>
      <h2 class="challenge challenge-score">{t(`challenge.${verdict}`, score)}</h2>
      {room.match > 1 && <p class="muted challenge">{t("challenge.seen")}</p>}
      <Send label={t("challenge.answer")} lines={lines} />
    </>
  );
}
