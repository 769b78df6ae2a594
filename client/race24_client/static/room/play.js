// The screens of a hand: its countdown, and the board in a race, a guided hand or a replay.

import { BoardView } from "../board/board.js";
import { faceDown } from "../board/cards.js";
import { t } from "../lang/i18n.js";
import { modeOf, onBoardUpdate, prefer, state, update } from "../state/store.js";
import { announce, cue } from "../ui/feedback.js";
import { classes, clockFace, icon, player, screenReaderText, teamLabel } from "../ui/parts.js";
import { reused, useRedraw, useSecondsOf, useTicks } from "../ui/redraw.js";
import { html, useEffect } from "../vendor/preact.js";
import { BOARD_ACTIONS, command, moveOn } from "./commands.js";
import { lookForAnotherWay } from "./extra-play.js";
import { extraTime, LeadStrip, newsStrip, ownExtraTime } from "./handicap.js";
import { lazy, withPhrases } from "./lazy.js";
import { currentStatus, openBoard } from "./moves.js";
import { hintsOf, mayActForHost, remaining } from "./view.js";
import { handTitle, resultTitle } from "./wording.js";

const HURRY_MS = 10000;

const ReactionBar = lazy(
  async () => (await withPhrases(import("./reactions.js"), "party")).ReactionBar,
);

/** The round's clock. It speaks only once, when time is short. @param {{room: Room}} props */
export function Clock({ room }) {
  const left = remaining(room, room.ends_at, performance.now());
  useSecondsOf(left);
  const hurry = left > 0 && left <= HURRY_MS;
  useEffect(() => {
    if (hurry && room.you && !room.mine.accepted && !room.mine.sat_out) {
      announce(t("say.hurry", { n: Math.ceil(left / 1000) }));
    }
  }, [hurry]);
  if (room.ends_at === null) return null;
  const whole = room.settings[room.traits.own_pace ? "sprint_seconds" : "round_seconds"];
  const share = Math.min(1, Math.ceil(left / 1000) / whole);
  return html`<div class=${classes("clock", hurry && "hurry")} role="timer">
    <span class="track"><span style=${{ transform: `scaleX(${share})` }} /></span>
    ${screenReaderText(t("hand.timeLeft"))}<b>${clockFace(left)}</b>
  </div>`;
}

/** A host who paused and then left must not strand the room. @param {{room: Room}} props */
export function StandInResume({ room }) {
  useTicks(1000);
  // After an outage the match goes on by itself, and a tap would leave behind those not yet back.
  if (room.host && room.outage) return null;
  if (!room.host && !mayActForHost(room, "next", performance.now())) return null;
  const resume = () => command(room.host ? { type: "pause", paused: false } : { type: "next" });
  return html`<button class=${classes("primary stand-in", room.host && "own-resume")} onClick=${resume}>
    ${icon("play")}${t("host.resume")}
  </button>`;
}

/**
 * The page's board. It is all that a move draws again.
 * @param {Partial<import("../board/board.js").BoardProps>} props
 */
function CurrentBoard(props) {
  onBoardUpdate(useRedraw());
  const { board, prefs } = state;
  if (!board) return null;
  const open = Boolean(openBoard());
  return BoardView({
    ...props,
    board,
    open,
    prefs,
    on: BOARD_ACTIONS,
    status: currentStatus(board),
  });
}

const goal = reused(
  /** @param {number} target @param {string} caption */
  (target, caption) =>
    html`<h1><small>${caption}${screenReaderText(". ")}</small>${t("hand.make", { target })}</h1>`,
);

/**
 * The strip above the cards: up to four rivals, with the cards that each has left. Among a few
 * friends everybody shows from the start, with their score.
 * @param {Room} room
 * @param {object} [options]
 * @param {View} [options.clock] The first item.
 * @param {View} [options.label] What the item before the rivals says.
 * @param {Scorer[]} [options.field] Those of the few who race against this player.
 */
export function rivalStrip(room, { clock, label, field = room.crowd.field } = {}) {
  const { crowd, you, settings, traits } = room;
  // Where a hand goes on after an answer, somebody who is not under way may well have finished.
  const leftOf = (/** @type {string} */ id) =>
    crowd.rivals.find((rival) => rival.id === id)?.left ?? (traits.first_wins ? settings.cards : 0);
  const others = (field.length ? field : crowd.rivals).filter(({ id }) => id !== you).slice(0, 4);
  const pips = (/** @type {number} */ left) =>
    html`<span class="pips" role="img" aria-label=${t("hand.cardsLeft", { n: left })}>
      ${left > 1 ? Array.from({ length: left }, () => html`<i />`) : icon("check")}
    </span>`;
  const rival = (/** @type {Named & Partial<Racer>} */ { id, name, face, score, handicap }) =>
    html`<li key=${id}>
      ${player({ id, name, face })}${extraTime(handicap)}${score !== undefined && html`<b>${score}</b>`}${leftOf(id) > 0 && pips(leftOf(id))}
    </li>`;
  const own = extraTime(room.me?.handicap);
  return html`<ul class="rivals" aria-label=${t("hand.rivals")}>
    ${clock}${label && html`<li>${label}</li>`}${own && html`<li>${t("you")}${own}</li>`}${others.map(rival)}
  </ul>`;
}

/** @param {Room} room */
function score({ me, stage }) {
  // In a final, only its own points count.
  const before = stage && me?.mode && "before_final" in me.mode ? me.mode.before_final : 0;
  const n = me ? me.score - (before ?? 0) : 0;
  return me && html`<p class="score"><b>${n}</b> ${t("points", { n })}</p>`;
}

/** @param {{room: Room, board: Board}} props */
export function Race({ room, board }) {
  const { traits, settings, paused, mine } = room;
  const mode = modeOf(room);
  const header =
    mode.header?.(room) ??
    html`${traits.timed && html`<${Clock} room=${room} />`}${traits.ranked && score(room)}`;
  const cover = paused && html`${faceDown(board.cards.length)}<${StandInResume} room=${room} />`;
  const hints = settings.hints === "off" ? undefined : () => hintsOf(room, performance.now());
  const strip = mode.strip?.(room) ?? (traits.ranked && rivalStrip(room));
  const exploring = board.kind === "another";
  const tools = !exploring && {
    exit: traits.own_pace ? "pass" : traits.ranked ? "sit_out" : "give_up",
    hints,
  };
  const onward = anotherWayButton(room);
  // The operations have no more to do, so the reactions take their row.
  const cheers = onward && !exploring && settings.reactions;
  return html`<section class=${classes("play", cheers && "cheering")}>
    <div class="play-head">
      ${goal(board.rules.target, exploring ? t("another.title") : handTitle(room))}${header}
    </div>
    ${room.lead ? html`<${LeadStrip} room=${room} lead=${room.lead}>${strip}<//>` : strip}
    <${CurrentBoard} ...${tools} cover=${cover} resting=${mine.sat_out} onward=${onward} />
    ${cheers && html`<${ReactionBar} room=${room} />`}
  </section>`;
}

/** Only where a hand stays open after an answer. @param {Room} room */
function anotherWayButton({ mine, paused, settings, traits }) {
  const waits = traits.ranked && !traits.own_pace && (!traits.first_wins || settings.handicap);
  if (!waits || !mine.accepted || paused) return null;
  return html`<button class="primary" onClick=${lookForAnotherWay}>${t("another.look")}</button>`;
}

/** A hand that somebody else has won, laid out as it was in the race.
 * @param {{room: Room, result: Result, board: Board}} props */
export function UnfinishedHand({ room, result, board }) {
  const toResult = (/** @type {string} */ look) =>
    html`<button class=${look} onClick=${() => update({ board: null })}>${t("unfinished.result")}</button>`;
  return html`<section class="play">
    <div class="play-head">${goal(board.rules.target, t("unfinished.title"))}${toResult("quiet")}</div>
    ${newsStrip(resultTitle(room, result), t("unfinished.goOn"))}
    <${CurrentBoard} onward=${toResult("primary")} />
  </section>`;
}

/** The guided hand, from the home page or from a lobby. @param {{board: Board}} props */
export function GuidedHand({ board }) {
  const leave = () => {
    prefer({ taught: true });
    if (state.room) update({ board: null });
    else location.replace("#/solo");
  };
  const label = t(state.room ? "lesson.toLobby" : "lesson.play");
  const onward = html`<button class="primary" onClick=${leave}>${label}</button>`;
  return html`<section class="play lesson">
    <div class="play-head">
      ${goal(board.rules.target, t("lesson.title"))}
      <button class="quiet" onClick=${leave}>${t("lesson.skip")}</button>
    </div>
    <${CurrentBoard} onward=${onward} />
  </section>`;
}

/** @param {{board: Board & {kind: "replay"}}} props */
export function ReplayedHand({ board }) {
  const onward = html`<button class="primary" onClick=${moveOn}>
    ${t(board.missed.length > 1 ? "next.hand" : "backToRoom")}
  </button>`;
  return html`<section class="play">
    <div class="play-head">
      ${goal(board.rules.target, t("recap.left", { n: board.missed.length }))}
      <button class="quiet" onClick=${() => update({ board: null })}>${t("back")}</button>
    </div>
    <${CurrentBoard} exit="give_up" onward=${onward} />
  </section>`;
}

/** @param {{room: Room}} props */
export function Countdown({ room }) {
  useTicks(100);
  const { me, paused, settings } = room;
  const count = Math.max(1, Math.ceil(remaining(room, room.ends_at, performance.now()) / 1000));
  useEffect(() => {
    if (settings.countdown_seconds) cue("tick");
  }, [count]);
  const counter = settings.countdown_seconds > 0 && html`<b key=${count}>${count}</b>`;
  return html`<section class="play countdown">
    <div class="play-head">${goal(settings.target, handTitle(room))}${score(room)}</div>
    <div class="card-area">
      ${faceDown(settings.cards)}
      <div class="count" aria-hidden="true">${paused ? html`<b>${icon("pause")}</b>` : counter}</div>
      ${paused && html`<${StandInResume} room=${room} />`}
    </div>
    <p class="status">${t(paused ? "status.paused" : "hand.getReady")}</p>
    <p class="mates">
      ${typeof me?.team === "number" && teamLabel(me.team)}
      ${modeOf(room).countdownLine?.(room)} ${ownExtraTime(room)}
    </p>
  </section>`;
}
