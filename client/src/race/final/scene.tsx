// A final on the whole screen: the duel of Knockout, or the last table of Tables.

import { useEffect } from "preact/hooks";
import { written } from "../../board/arithmetic.ts";
import { Cards, faceDown } from "../../board/cards.tsx";
import { smallHand } from "../../board/small.tsx";
import { t } from "../../lang/i18n.ts";
import type { Finalist, Stage } from "../../net/protocol.ts";
import { tieNote } from "../../results/rankings.tsx";
import type { Revealed, Room } from "../../room/types.ts";
import { isRunning, remaining, revealed } from "../../room/view.ts";
import { handTitle } from "../../room/wording.ts";
import { icon } from "../../ui/icons.tsx";
import { classes } from "../../ui/parts.tsx";
import { useSecondsOf } from "../../ui/redraw.ts";
import { cue } from "../../ui/sound.ts";
import { Clock } from "../clock.tsx";
import {
  corner,
  FinalWays,
  isDrawn,
  isOfFinal,
  lineUp,
  takerLine,
  takerOf,
  tally,
  timeOf,
} from "./finalists.tsx";

function caption(room: Room, { finalists, first_to: n }: Stage) {
  if (!n) return handTitle(room);
  const matchPoint = Math.max(...finalists.map(({ score }) => score)) === n - 1;
  return `${handTitle(room)} · ${matchPoint ? t("final.matchPoint") : t("final.firstTo", { n })}`;
}

/** How many cards somebody has left, and never which. */
const cardsLeft = (left: number, dealt: number) => (
  <p class="finalist-cards" role="img" aria-label={t("hand.cardsLeft", { n: left })}>
    {Array.from({ length: dealt }, (_, card) => (
      <i class={classes(card >= left && "used")} />
    ))}
  </p>
);

function Count({ room }: { room: Room }) {
  const left = remaining(room, room.ends_at, performance.now());
  useSecondsOf(left);
  const count = room.paused ? 0 : Math.ceil(left / 1000);
  useEffect(() => {
    if (count) cue("tick");
  }, [count]);
  const shown = room.paused ? icon("pause") : count || t("final.versus");
  return (
    <div class="count" aria-hidden="true">
      <b key={count}>{shown}</b>
    </div>
  );
}

function faceOff(room: Room, stage: Stage) {
  const { paused, phase, settings } = room;
  const deal = phase === "round" ? room.deal : null;
  const track = deal && room.track;
  const progress = (one: Finalist) => {
    const landed = track?.landed.find(({ id }) => id === one.id);
    const first = Boolean(landed) && landed === track?.landed[0] && !room.outage;
    const left = track?.chasers.find(({ id }) => id === one.id)?.left ?? settings.cards;
    // In a class, nobody is shown to be still at work.
    const racing = room.is_class ? <p class="finalist-cards" /> : cardsLeft(left, settings.cards);
    const claims = track?.holders?.some(({ id }) => id === one.id);
    const atWork = claims ? <p class="finalist-time">{t("buzzer.claim")}</p> : racing;
    const body = landed ? timeOf(landed, first) : atWork;
    return corner(one, tally(stage, one), body, first || claims);
  };
  const title = deal ? t("hand.make", { target: deal.target }) : t("hand.getReady");
  return (
    <div class={classes("final face-off", stage.finalists.length !== 2 && "many")}>
      <header>
        <h1>
          <small>{caption(room, stage)} </small>
          {paused ? t("status.paused") : title}
        </h1>
        {deal && <Clock room={room} />}
      </header>
      <div class="final-hand">
        {deal && !paused ? (
          <Cards key={deal.round} cards={deal.cards} merges={[]} />
        ) : (
          <>
            {faceDown(settings.cards)}
            <Count room={room} />
          </>
        )}
      </div>
      <ul class="finalists">{lineUp(stage).map(progress)}</ul>
    </div>
  );
}

function replay(room: Room, stage: Stage, result: Revealed) {
  const taker = takerOf(stage, result);
  const title = takerLine(stage, result, null);
  const drawn = isDrawn(stage, result);
  return (
    <div class="final replay">
      <header>
        <h1 style={{ "--letters": String(title.length) }}>
          <small>{caption(room, stage)} </small>
          <span>{title}</span>
        </h1>
        {drawn && tieNote(result)}
        <p>
          {smallHand(result.cards)}
          {!taker && !drawn && <b>{written(result.solution, result.cards)}</b>}
        </p>
      </header>
      <FinalWays key={result.round} room={room} stage={stage} result={result} />
    </div>
  );
}

/** Null outside a final, and where the ranking is hidden. */
export function finalScene(room: Room) {
  const [{ stage }, result] = [room, revealed(room)];
  if (!stage?.finalists.length || !isRunning(room)) return null;
  if (!result) return faceOff(room, stage);
  return isOfFinal(stage, result) ? replay(room, stage, result) : null;
}
