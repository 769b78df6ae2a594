// The screens of a hand: its countdown, and the board in a race, a guided hand or a replay.

import { useEffect } from "preact/hooks";
import { type BoardProps, BoardView } from "../board/board.tsx";
import { faceDown } from "../board/cards.tsx";
import type { Board } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import { forPlayers } from "../later/lazy.tsx";
import { BOARD_ACTIONS } from "../room/commands.ts";
import { lookForAnotherWay } from "../room/extra-play.ts";
import { modeOf } from "../room/mode.ts";
import { currentStatus, openBoard } from "../room/moves.ts";
import type { Room } from "../room/types.ts";
import { hintsOf, ownPoints, remaining } from "../room/view.ts";
import { handTitle } from "../room/wording.ts";
import { inPlay, prefer, state, update } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { classes, screenReaderText } from "../ui/parts.tsx";
import { reused, useTicks } from "../ui/redraw.ts";
import { cue } from "../ui/sound.ts";
import { teamLabel } from "../ui/teams.tsx";
import { Clock, StandInResume } from "./clock.tsx";
import { rivalStrip } from "./rivals.tsx";
import "./play.css";

const LeadStrip = forPlayers.component((part) => part.LeadStrip);
const ReactionBar = forPlayers.component((part) => part.ReactionBar);

/** The page's board. It is all that a move draws again. */
export function CurrentBoard(
  props: Pick<BoardProps, "exit" | "hints" | "resting" | "cover" | "onward">,
) {
  const { board, prefs } = state;
  if (!board) return null;
  const [open, room] = [Boolean(openBoard()), inPlay()];
  return BoardView({
    ...props,
    board,
    open,
    shortcuts: prefs.shortcuts,
    on: BOARD_ACTIONS,
    status: currentStatus(board),
    typed: forPlayers.ready()?.typedEntry(board, BOARD_ACTIONS, open),
    ...(board.kind === "race" && room?.settings.buzzer && forPlayers.ready()?.buzzer(room, board)),
  });
}

export const goal = reused((target: number, caption: string) => (
  <h1>
    <small>
      {caption}
      {screenReaderText(". ")}
    </small>
    {t("hand.make", { target })}
  </h1>
));

function score(room: Room) {
  const n = ownPoints(room);
  return (
    room.me && (
      <p class="score">
        <b>{n}</b> {t("points", { n })}
      </p>
    )
  );
}

export function Race({ room, board }: { room: Room; board: Board }) {
  const { traits, settings, paused, mine } = room;
  const mode = modeOf(room);
  const header = mode.header?.(room) ?? (
    <>
      {traits.timed && <Clock room={room} />}
      {traits.ranked && score(room)}
    </>
  );
  const cover = paused && (
    <>
      {faceDown(board.cards.length)}
      <StandInResume room={room} />
    </>
  );
  const hints =
    settings.hints === "off" || settings.buzzer
      ? undefined
      : () => hintsOf(room, performance.now());
  const strip = mode.strip?.(room) ?? (traits.ranked && rivalStrip(room));
  const exploring = board.kind === "another";
  const tools =
    !exploring &&
    ({
      exit: traits.own_pace ? "pass" : traits.ranked ? "sit_out" : "give_up",
      hints,
    } as const);
  const onward = anotherWayButton(room);
  // The operations have no more to do, so the reactions take their row.
  const cheers = onward && !exploring && settings.reactions;
  return (
    <section class={classes("play", cheers && "cheering")}>
      <div class="play-head">
        {goal(board.rules.target, exploring ? t("another.title") : handTitle(room))}
        {header}
      </div>
      {room.lead ? (
        <LeadStrip room={room} lead={room.lead}>
          {strip}
        </LeadStrip>
      ) : (
        strip
      )}
      <CurrentBoard {...tools} cover={cover} resting={mine.sat_out} onward={onward} />
      {cheers && <ReactionBar room={room} />}
    </section>
  );
}

/** Only where a hand stays open after an answer. */
function anotherWayButton({ mine, paused, settings, traits }: Room) {
  const waits = traits.ranked && !traits.own_pace && (!traits.first_wins || settings.handicap);
  if (!waits || !mine.accepted || paused) return null;
  return (
    <button class="primary" onClick={lookForAnotherWay}>
      {t("another.look")}
    </button>
  );
}

/** The guided hand, from the home page or from a lobby. */
export function GuidedHand({ board }: { board: Board }) {
  const leave = () => {
    prefer({ taught: true });
    if (state.room) update({ board: null });
    else location.replace("#/solo");
  };
  const label = t(state.room ? "lesson.toLobby" : "lesson.play");
  const onward = (
    <div class="row centred">
      <button class="primary" onClick={leave}>
        {label}
      </button>
      {!state.room && (
        <a class="button" href="#/lessons">
          {t("coach.title")}
        </a>
      )}
    </div>
  );
  return (
    <section class="play lesson">
      <div class="play-head">
        {goal(board.rules.target, t("lesson.title"))}
        <button class="quiet" onClick={leave}>
          {t("lesson.skip")}
        </button>
      </div>
      <CurrentBoard onward={onward} />
    </section>
  );
}

export function Countdown({ room }: { room: Room }) {
  useTicks(100);
  const { me, paused, settings } = room;
  const count = Math.max(1, Math.ceil(remaining(room, room.ends_at, performance.now()) / 1000));
  useEffect(() => {
    if (settings.countdown_seconds) cue("tick");
  }, [count]);
  const counter = settings.countdown_seconds > 0 && <b key={count}>{count}</b>;
  return (
    <section class="play countdown">
      <div class="play-head">
        {goal(settings.target, handTitle(room))}
        {score(room)}
      </div>
      <div class="card-area">
        {faceDown(settings.cards)}
        <div class="count" aria-hidden="true">
          {paused ? <b>{icon("pause")}</b> : counter}
        </div>
        {paused && <StandInResume room={room} />}
      </div>
      <p class="status">{t(paused ? "status.paused" : "hand.getReady")}</p>
      <p class="mates">
        {typeof me?.team === "number" && teamLabel(me.team)}
        {modeOf(room).countdownLine?.(room)} {forPlayers.ready()?.ownExtraTime(room)}
      </p>
    </section>
  );
}
