// The screens of a set: its hands, its end, and the card that it may ask for first.

import { useEffect } from "preact/hooks";
import { nudgeButton } from "../coach/solo-screen.tsx";
import { CardForm } from "../door/card.tsx";
import { DayTableBox, dayResult, nextHands } from "../friends/daily.tsx";
import { t } from "../lang/i18n.ts";
import { cheer, RunBoard } from "../race/run-screen.tsx";
import { confetti } from "../results/rankings.tsx";
import { praise, recapList } from "../results/recap.tsx";
import { useQuery } from "../room/commands.ts";
import { useOtherSeat } from "../room/other-seat.ts";
import type { Room, Sitting } from "../room/types.ts";
import { isRunning } from "../room/view.ts";
import { handTitle } from "../room/wording.ts";
import { inSet } from "../state/in-set.ts";
import { keptSet } from "../state/storage.ts";
import { state } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { box, loading, notice, screenReaderText } from "../ui/parts.tsx";
import { progressBar, setsToDo, setTitle } from "./list.tsx";
import { leaveSet, openSet } from "./sitting.ts";

type Props = { room: Room; sitting: Sitting };

/** @param isOnTheClock Whether a daily hand is open, whose time goes on meanwhile. */
const matchOffer = (room: Room, isOnTheClock = false) =>
  isRunning(room) && (
    <p class="set-offer">
      <span>{t(isOnTheClock ? "daily.match" : "homework.match")}</span>
      <button onClick={() => leaveSet(room)}>{t("join")}</button>
    </p>
  );

const backButton = (room: Room) => (
  <button onClick={() => leaveSet(room)}>
    {icon("back")}
    {t("backToRoom")}
  </button>
);

/** Each hand has a new heading, so that a second tap is not taken for the next. */
function Hands({ room, sitting: { set } }: Props) {
  const run = inSet(room, set);
  const goal = run.round ? t("hand.make", { target: run.settings.target }) : t("hand.getReady");
  return (
    <section class="play run">
      <div class="play-head">
        <h1 key={run.round}>
          <small>
            {handTitle(run)}
            {screenReaderText(". ")}
          </small>
          {goal}
        </h1>
        {progressBar(set.played, set.count)}
        <button class="quiet" onClick={() => leaveSet(room)}>
          {t("homework.stop")}
        </button>
      </div>
      <div class="set-strip">
        {matchOffer(room, Boolean(set.day)) || (
          <bdi class="name">{set.day ? t("daily.clock") : setTitle(set)}</bdi>
        )}
        {set.hints && !isRunning(room) && nudgeButton()}
      </div>
      <RunBoard room={run} />
      {cheer()}
    </section>
  );
}

function End({ room, sitting: { set, over, hasPlayed } }: Props) {
  const recapped = room.recap && !room.recap.match ? room.recap : null;
  const isOpen = room.sets.some((open) => open.set === set.set);
  // Once the set closes, its solutions are told.
  useQuery({ type: "recap", set: set.set }, isOpen);
  const rounds = recapped?.rounds ?? [];
  const next = setsToDo(room).find((other) => other.set !== set.set);
  const finished = over === "finished";
  const heldBack = rounds.some(({ solution }) => !solution);
  const recap = (
    <>
      {heldBack && <p class="muted">{t(set.day ? "daily.heldBack" : "homework.heldBack")}</p>}
      {recapList(rounds, inSet(room, set).traits)}
    </>
  );
  return (
    <section class="reveal set-end">
      {finished && set.solved > 0 && hasPlayed && confetti()}
      {matchOffer(room)}
      <header class="headline">
        <p class="muted">
          <bdi>{setTitle(set)}</bdi>
        </p>
        <h1>
          {finished && icon("flag")}
          {t(finished ? "finish.solo" : "homework.closed")}
        </h1>
        <p class="set-score">
          {(finished || recapped) && t("homework.solved", { solved: set.solved, count: set.count })}
        </p>
        <p class="praise">{recapped?.rounds.some(({ solved }) => solved) && praise(recapped)}</p>
      </header>
      <div class="stack">
        {next && (
          <button class="primary" onClick={() => openSet(room, next)}>
            <span>{t("homework.next", { title: setTitle(next) })}</span>
            {icon("next")}
          </button>
        )}
        {set.day && (
          <>
            <DayTableBox room={room} set={set} />
            {dayResult(room, set, rounds)}
          </>
        )}
        {set.day && <p class="muted next-hands">{nextHands(room, set)}</p>}
        {backButton(room)} {rounds.length > 0 && box(t("recap.title"), recap)}
      </div>
    </section>
  );
}

function CardNeeded({ room, sitting: { set } }: Props) {
  const { refusal, enter } = useOtherSeat(room, (seated) => openSet(seated, set));
  return notice(
    t("mycard.needed"),
    <>
      {matchOffer(room)}
      <div class="paper stack">
        <p>{t("mycard.forSet", { title: setTitle(set) })}</p>
        <CardForm refusal={refusal} onCode={(card: string) => enter({ card })} leads />
      </div>
      {backButton(room)}
    </>,
  );
}

export function SetScreen({ room }: { room: Room }) {
  const { sitting } = state;
  useEffect(() => {
    const kept = keptSet(room.code);
    if (kept && !state.sitting && state.room) openSet(state.room, kept);
  }, [sitting === null, room.token]);
  if (!sitting) return loading();
  const Screen = sitting.over ? End : sitting.set.needs_card ? CardNeeded : Hands;
  return <Screen key={sitting.set.set} room={room} sitting={sitting} />;
}
