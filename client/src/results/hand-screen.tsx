// What a player sees after a round.

import { written } from "../board/arithmetic.ts";
import { smallHand, solutionSteps } from "../board/small.tsx";
import { thought } from "../board/telling.tsx";
import type { Hand } from "../board/types.ts";
import { nearMiss } from "../coach/near-miss.ts";
import { seconds, t } from "../lang/i18n.ts";
import type { Result, Solver, Ways } from "../net/protocol.ts";
import { UnfinishedHand } from "../race/afterwards-screen.tsx";
import { factorText } from "../race/handicap.tsx";
import { correctedTime } from "../race/handicap-notes.tsx";
import { MatchClock } from "../race/match-clock.tsx";
import { reactions } from "../race/reactions.tsx";
import { moveOn, useWays } from "../room/commands.ts";
import { finishHand } from "../room/extra-play.ts";
import { modeOf } from "../room/mode.ts";
import type { Revealed, Room } from "../room/types.ts";
import { mayActForHost, ownPoints, remaining } from "../room/view.ts";
import { handTitle, resultDetail, resultTitle, wasFirst } from "../room/wording.ts";
import { dealtBoard } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { box, type View } from "../ui/parts.tsx";
import { player } from "../ui/people.tsx";
import { useTicks } from "../ui/redraw.ts";
import { duelled, ownOutcome } from "./own-outcome.tsx";
import {
  confetti,
  leaderList,
  margin,
  placesByPoints,
  teamBox,
  tieNote,
  withYou,
  worthListing,
} from "./rankings.tsx";
import "./result.css";

function otherWays(ways: Pick<Ways, "count" | "others"> | null, cards: Hand) {
  const others = ways?.others ?? [];
  if (!others.length) return <p class="ways muted">{ways && t("ways.only")}</p>;
  const [shown, n] = [others.length, (ways?.count ?? 0) - 1];
  return (
    <details class="ways">
      <summary>{n > shown ? t("ways.some", { shown, n }) : t("ways.others", { n: shown })}</summary>
      <ul>
        {others.map((way) => (
          <li>{written(way, cards)}</li>
        ))}
      </ul>
    </details>
  );
}

function Onward({ room }: { room: Room }) {
  useTicks();
  const { crowd, ends_at: endsAt, host, mine, paused, traits } = room;
  const now = performance.now();
  const moves = host || mayActForHost(room, "next", now);
  const wait = endsAt === null ? null : Math.ceil(remaining(room, endsAt, now) / 1000);
  const closing = traits.ranked ? "next.standings" : "recap.title";
  const label = moves ? (room.last ? closing : "next.hand") : "next.ready";
  const timed = wait === null ? !moves && t("next.byHost") : t("next.in", { n: wait });
  const ready = crowd.ready > 0 && t("next.readyCount", { n: crowd.ready, total: crowd.present });
  const words = paused ? t("status.paused") : [timed, ready].filter(Boolean).join(" · ");
  const waiting = mine.ready && !moves;
  return (
    <div class="onward">
      {(room.you || moves) && (
        <button class={waiting ? undefined : "primary"} aria-disabled={waiting} onClick={moveOn}>
          {(moves && modeOf(room).nextLabel?.(room)) || t(label)}
          {icon(waiting ? "check" : "next")}
          <kbd aria-hidden="true">N</kbd>
        </button>
      )}
      {!traits.private && <p>{words}</p>}
    </div>
  );
}

function timeRow(solver: Solver) {
  const [real, time] = [<b>{seconds(solver.ms, 2)}</b>, correctedTime(solver)];
  const both = time && (
    <span class="corrected">
      {real} <small>{t("handicap.countsAs", { time })}</small>
    </span>
  );
  return (
    <li>
      {player(solver)}
      {both || real}
    </li>
  );
}

/** Why a slower answer won, for those whom it beat. */
function winnersExtraTime({ winner, times = [] }: Result) {
  const first = times.find(({ id }) => id === winner);
  const counted = correctedTime(first);
  if (!first || !counted) return null;
  const facts = { name: first.name, time: seconds(first.ms, 2), counted };
  return <p class="why-won">{t("handicap.why", facts)}</p>;
}

function explorerBox({ explorers }: Result) {
  const rows = explorers?.map((one) => (
    <li>
      {player(one)}
      <b>{one.ways}</b>
    </li>
  ));
  return rows?.length ? box(t("another.found"), <ul class="ranking">{rows}</ul>) : null;
}

export function RoundResult(props: { room: Room; result: Revealed }) {
  const board = dealtBoard.value;
  if (board?.kind === "replay") return <UnfinishedHand {...props} board={board} />;
  return <HandOutcome {...props} />;
}

function HandOutcome({ room, result }: { room: Room; result: Revealed }) {
  const ways = useWays(room, result);
  const { cards, teams = [], times = [] } = result;
  const [you, score] = [room.mine.result, ownPoints(room)];
  const leaders = withYou(room, worthListing(room, result.leaders ?? []), you);
  const won = wasFirst(room, result);
  const fastest = (
    <>
      <ol class="ranking">{times.map(timeRow)}</ol>
      {margin(result)}
    </>
  );
  // The last hand's standings would give the podium away.
  const keptBack = room.last && room.traits.ranked;
  const leaderBox = leaders.length > 0 && box(t("leaders"), leaderList(leaders, room.you));
  // In a knockout or a competition, who can still win matters more than the points.
  const leads = modeOf(room).hasOwnStandings?.(room) ?? Boolean(room.stage);
  const scores = keptBack
    ? [!room.settings.hide_ranking && !leads && <p class="kept-back">{t("own.keptBack")}</p>]
    : [teamBox(teams, room), !leads && leaderBox];
  const ownPart = modeOf(room).afterResult?.(room, result);
  const [standings, ...further] = [leads && ownPart, ...scores].filter(Boolean);
  const details = [
    ...further,
    (times.length > 1 || (times.length > 0 && !won)) && box(t("result.fastest"), fastest),
    explorerBox(result),
  ];
  const isListed = !keptBack && !leads && leaders.some(({ id }) => id === room.you);
  const worthSaying = you && placesByPoints(room) && (score > 0 || !leaders.length);
  const total = worthSaying && room.traits.ranked && !isListed && t("finish.score", { n: score });
  const time = correctedTime(you);
  const unsolved = room.traits.ranked && you && typeof you.ms !== "number";
  const oneAway = !result.is_void && nearMiss(room, result);
  const races = room.traits.ranked && you && !result.is_void;
  const detail = duelled(room, result)
    ? typeof you?.ms === "number" && t("result.time", { time: seconds(you.ms, 2) })
    : resultDetail(room, result);
  const words = (
    <>
      <p class="muted">
        {handTitle(room)} · {t(`difficulty.${result.grade}`)}
      </p>
      <h1>
        {won && !races && icon("trophy")}
        {resultTitle(room, result)}
      </h1>
      <p>
        {detail} {total}
      </p>
      {time && <p>{t("handicap.result", { time })}</p>}
      {!won && winnersExtraTime(result)}
      {room.me?.boost && Boolean(you?.points) && (
        <p>{t("handicap.boost", { n: factorText(room.me.boost) })}</p>
      )}
      {room.mine.lapsed && <p>{t("buzzer.lapsed.after")}</p>}
      {oneAway && <p class="near-miss">{oneAway}</p>}
      {room.mine.ways > 0 && <p class="praise">{t("another.yours", { n: room.mine.ways })}</p>}
      <MatchClock room={room} tag="p" />
    </>
  );
  const aside = (parts: View[]) =>
    room.traits.ranked && parts.some(Boolean) && <div class="stack aside">{parts}</div>;
  return (
    <section class="reveal">
      {won && !result.tied && confetti()}
      {races ? ownOutcome(room, result, words) : <header class="headline">{words}</header>}
      {tieNote(result)}
      <div class="result-parts">
        {aside([standings])}
        <div class="stack worked">
          <section class="solution paper" aria-label={t("solution")}>
            {smallHand(cards)}
            {thought(cards, result.merges)}
            {solutionSteps(cards, result.merges)}
            <p class="expression">{written(result.solution, result.cards)}</p>
            {otherWays(ways, result.cards)}
          </section>
          <Onward room={room} />
          {unsolved && !result.is_void && (
            <button onClick={() => finishHand(room, result)}>{t("unfinished.try")}</button>
          )}
          {reactions(room)}
          {!leads && ownPart}
        </div>
        {aside(details)}
      </div>
    </section>
  );
}
