// Knockout: the slowest go out on each hand, and the last two duel.

import { written } from "../board/arithmetic.ts";
import { smallHand } from "../board/small.tsx";
import { listed, seconds, t } from "../lang/i18n.ts";
import type { Finished, Named, Result } from "../net/protocol.ts";
import { Clock } from "../race/clock.tsx";
import { isDrawn, isOfFinal, lineUp, takerLine, takerOf } from "../race/final/finalists.tsx";
import { duelScore, finalWays } from "../race/final/phone.tsx";
import { finalScene } from "../race/final/scene.tsx";
import { handicapLine, handicapWinner } from "../race/handicap-notes.tsx";
import { duelled } from "../results/own-outcome.tsx";
import { prizeLine, prizeTable } from "../results/prize.tsx";
import { tieNote } from "../results/rankings.tsx";
import type { ModeHooks } from "../room/mode.ts";
import type { Revealed, Room } from "../room/types.ts";
import { revealed } from "../room/view.ts";
import { publicResultTitle } from "../room/wording.ts";
import { icon } from "../ui/icons.tsx";
import { box, classes } from "../ui/parts.tsx";
import { person, portrait } from "../ui/people.tsx";
import "./knockout.css";

const MOST_DOTS = 200;

/** Null in the warm-up. */
function fieldOf({ mode }: Room) {
  if (mode?.type !== "knockout_field" || mode.stage.left === null) return null;
  const { stage, going, went, chasers, leading_chasers: leading } = mode;
  return { went_count: 0, ...stage, left: mode.stage.left, going, went, chasers, leading };
}

type Field = NonNullable<ReturnType<typeof fieldOf>>;

/** @returns The hand that put this player out, or 0 if they came late. */
const outIn = ({ me }: Room): number | null =>
  me?.mode?.type === "knockout_seat" ? me.mode.out_in : null;

const isOut = (room: Room) => outIn(room) !== null;

const outLine = (room: Room) => t(outIn(room) ? "knockout.out" : "knockout.late");

/** After a hand, the field is already that of the next. */
function handTitle(room: Room) {
  const [field, result] = [fieldOf(room), revealed(room)];
  if (!field || result?.number === 1) return t("knockout.warmUp");
  if (result && !isOfFinal(field, result)) return t("knockout.left", { n: field.left });
  if (field.is_final) return t(field.left > 1 ? "final.duel" : "mode.knockout");
  return t("knockout.field", { left: field.left, n: field.going });
}

/** Where a player stands, as the hand comes. */
function standing(room: Room) {
  const field = fieldOf(room);
  if (!field) return t("knockout.warmUp.line");
  if (isOut(room)) return outLine(room);
  if (!field.is_final) return t("knockout.in", { n: field.left - field.going });
  return field.finalists.length
    ? duelScore(room, field)
    : t("final.firstTo", { n: field.first_to });
}

const whatNext = ({ going, left }: Field) =>
  going ? t("knockout.next", { n: going }) : left > 1 && t("knockout.toDuel");

/** A dot for each who is in, and a ring for each who goes. */
function dots(safe: number, going: number) {
  const count = Math.min(safe + going, MOST_DOTS);
  const rings = Math.round((going * count) / (safe + going));
  return (
    <span class={classes("field-dots", count > 40 && "crowded")} aria-hidden="true">
      {Array.from({ length: count }, (_, dot) => (
        <i class={classes(dot >= count - rings && "going")} />
      ))}
    </span>
  );
}

const gallery = (seats: readonly Named[], more: number, look: string) => (
  <ul class={classes("gallery", look, seats.length > 4 && "many")}>
    {seats.map((one, order) => (
      <li key={one.id} style={{ animationDelay: `${order * 120}ms` }}>
        {portrait(one)}
        {look === "went" && icon("cross")}
        {person(one.name)}
      </li>
    ))}
    {more > 0 && <li class="more">+{more}</li>}
  </ul>
);

/** The wall after a hand: who went out, and how many are left. */
function cut(room: Room, field: Field, result: Revealed) {
  const { left, went, went_count: n } = field;
  const spared = t(result.number === 1 ? "knockout.warmedUp" : "knockout.nobody");
  const time = result.winner && result.times?.[0] && seconds(result.times[0].ms, 2);
  const prize = prizeTable(field.chasers, null);
  const duel = field.finalists.length > 1 && gallery(lineUp(field), 0, "duel");
  return (
    <div class="cut">
      <section class="cut-went">
        <h1>{n ? t("knockout.went", { n }) : spared}</h1>
        {went.length > 0 && gallery(went, n - went.length, "went")}
        <div class="cut-hand">
          <p>
            {smallHand(result.cards)}
            <b>{written(result.solution, result.cards)}</b>
          </p>
          <p>
            {publicResultTitle(room, result)} {time}
          </p>
          {tieNote(result)}
        </div>
      </section>
      <section class="cut-left">
        <h2>{t("knockout.left", { n: left })}</h2>
        {duel || dots(left, n)}
        {!result.last && <p>{whatNext(field)}</p>}
        {prize && box(t("knockout.prize"), prize)}
      </section>
    </div>
  );
}

/** With the score, a duellist's own first. */
function duelTitle({ you }: Room, field: Field, result: Result) {
  if (!field.finalists.length) return null;
  const sides = lineUp(field).sort((a, b) => Number(b.id === you) - Number(a.id === you));
  const score = sides.length > 1 ? ` ${sides[0].score}\u2060–\u2060${sides[1].score}` : "";
  return takerLine(field, result, you) + score;
}

function outcome(room: Room, result: Result) {
  const field = fieldOf(room);
  if (!field) return null;
  // To be knocked out is no success, whatever the points.
  if (outIn(room) === result.number) return "missed";
  if (duelled(room, result)) {
    if (isDrawn(field, result)) return "scored";
    return takerOf(field, result)?.id === room.you ? "won" : "missed";
  }
  const wasCut = result.number > 1 && !result.last && !isOfFinal(field, result);
  return wasCut && !isOut(room) && !room.mine.result?.points ? "spared" : null;
}

/** Whether places went by the knockout, and not by points. */
const wasFought = (finished: Finished | null) =>
  ["final", "lasting"].includes(finished?.decided_by ?? "");

export default {
  placesByPoints: false,
  handTitle,
  outcome,
  winnerLine: handicapWinner,

  resultTitle(room, result) {
    const field = fieldOf(room);
    if (!field) return null;
    if (isOut(room)) return outIn(room) === result.number ? t("knockout.wentOut") : outLine(room);
    if (isOfFinal(field, result)) return duelTitle(room, field, result);
    if (!room.me || field.left < 2 || result.last) return null;
    if (field.is_final) return t("knockout.inDuel");
    return t(result.number === 1 ? "knockout.warmedUp" : "knockout.through");
  },

  // Points keep nobody in, so they are not shown.
  header: (room) => <Clock room={room} />,

  strip: (room) => <p class={classes("standing", isOut(room) && "out")}>{standing(room)}</p>,

  countdownLine(room) {
    const field = fieldOf(room);
    if (room.me || !field) return standing(room);
    return dots(field.left - field.going, field.going);
  },

  afterResult(room, result) {
    const field = fieldOf(room);
    if (!field) return null;
    const ways = finalWays(room, result);
    if (isOut(room)) {
      const prize = (
        <>
          <p>{t("knockout.playOn")}</p>
          {prizeTable(field.chasers, room.you)}
        </>
      );
      return (
        <>
          {box(t("knockout.prize"), prize)}
          {ways}
        </>
      );
    }
    if (ways || result.last || isOfFinal(field, result)) return ways;
    return (
      <p class="field-next">
        {dots(field.left, field.went_count)}
        {whatNext(field)}
      </p>
    );
  },

  projectorLine(room) {
    const field = fieldOf(room);
    if (!field) return t("knockout.warmUp.line");
    if (field.is_final) {
      const scores = listed(lineUp(field).map(({ name, score }) => `${name}\xa0${score}`));
      return scores || t("final.firstTo", { n: field.first_to });
    }
    return (
      <>
        {dots(field.left - field.going, field.going)}
        {handicapLine(room)}
      </>
    );
  },

  projectorScene(room) {
    const [field, result] = [fieldOf(room), revealed(room)];
    const isCut = field && result && !isOfFinal(field, result);
    return isCut ? cut(room, field, result) : finalScene(room);
  },

  podiumNote({ finished, stage }, { id, place }) {
    if (!wasFought(finished)) return null;
    const duellist = finished?.final.find((one) => one.id === id);
    if (duellist) return t("knockout.wins", { n: duellist.score });
    return t(place <= (stage?.left ?? 1) ? "knockout.stillIn" : "knockout.lasted");
  },

  // A duel that somebody won speaks for itself, on the podium.
  whyNote({ decided_by: decider, final }) {
    const isDrawnDuel = decider === "final" && final[0].score === final[1]?.score;
    return (decider === "lasting" || isDrawnDuel) && <p class="why">{t("knockout.early")}</p>;
  },

  afterPodium(room, finished) {
    const { chasers = [], leading = 0 } = fieldOf(room) ?? {};
    const best = chasers.slice(0, leading);
    if (!best.length || !wasFought(finished) || !finished.leaders.length) return null;
    return prizeLine(best, leading - best.length);
  },
} satisfies ModeHooks;
