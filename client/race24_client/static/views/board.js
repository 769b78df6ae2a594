// The board: one for races, solo play and the guided hand.

import { cue } from "../feedback.js";
import {
  askHint,
  command,
  countWays,
  hintsOf,
  mayStandIn,
  moveOn,
  sitOut,
} from "../game/actions.js";
import {
  clearSelection,
  isLesson,
  litMerge,
  openBoard,
  pickCard,
  pickOp,
  restart,
  statusOf,
  undo,
} from "../game/board.js";
import { isSolved, OPS, total } from "../game/position.js";
import { handTitle } from "../game/room.js";
import { listed, SIGNS, t } from "../i18n.js";
import { isSolo, onBoardUpdate, prefer, remaining, state, update } from "../state.js";
import { html, useEffect } from "../vendor/preact.js";
import { Cards, faceDown } from "./cards.js";
import {
  Clock,
  classes,
  icon,
  person,
  quickTap,
  teamLabel,
  unseen,
  useRedraw,
  useSecondsOf,
  useTicks,
} from "./parts.js";
import { reused } from "./reuse.js";

/** @type {Record<Tone, import("./parts.js").IconName | null>} */
const TONE_ICONS = { plain: null, good: "check", bad: "warn", hint: "hint" };

/** Each tool's icon, with its key and what it does. */
const TOOLS = /** @type {const} */ ({
  undo: ["Z", undo],
  restart: ["R", restart],
  drop: ["Esc", clearSelection],
  hint: ["H", askHint],
  flag: ["S", sitOut],
  next: ["N", moveOn],
});

/**
 * A button stays focusable when it has nothing to do, so that the focus is never dropped.
 * @param {keyof typeof TOOLS} name @param {Phrase} label @param {boolean} enabled
 * @param {boolean} byKey @param {View} [badge]
 */
function toolButton(name, label, enabled, byKey, badge) {
  const [key, onClick] = TOOLS[name];
  return html`<button class="tool" aria-disabled=${!enabled} ...${quickTap(onClick)}
    aria-keyshortcuts=${byKey ? key.replace("Esc", "Escape") : null}>
    ${icon(name)}<span>${t(label)}</span>${badge}<kbd aria-hidden="true">${key}</kbd>
  </button>`;
}

const plainTool = reused(
  /** @param {keyof typeof TOOLS} name @param {Phrase} label @param {boolean} enabled @param {boolean} byKey */
  (name, label, enabled, byKey) => toolButton(name, label, enabled, byKey),
);

/** @param {keyof typeof TOOLS} name @param {Phrase} label @param {boolean} enabled */
const tool = (name, label, enabled) => plainTool(name, label, enabled, state.prefs.shortcuts);

const hintTool = reused(
  /** @param {boolean} open @param {number} left @param {number} wait @param {boolean} byKey */
  (open, left, wait, byKey) => {
    const badge =
      open &&
      html`<small class=${classes("badge", !left && "spent")} aria-hidden="true">
        ${wait ? t("seconds", { n: wait }) : left}
      </small>
      ${unseen(t("tool.hintsLeft", { n: left }))}`;
    return toolButton("hint", "tool.hint", open && left > 0, byKey, badge);
  },
);

/** @param {{room: Room, open: boolean}} props */
function HintTool({ room, open }) {
  const { left, nextInMs } = hintsOf(room);
  useSecondsOf(nextInMs ?? 0);
  const wait = !left && nextInMs ? Math.ceil(nextInMs / 1000) : 0;
  return hintTool(open, left, wait, state.prefs.shortcuts);
}

const opButton = reused(
  /** @param {Op} op @param {boolean} pressed @param {boolean} open @param {boolean} lit */
  (op, pressed, open, lit) =>
    html`<button class=${classes("op", op === "%" && "wordy", lit && "lit")}
      aria-pressed=${pressed} aria-disabled=${!open} ...${quickTap(() => pickOp(op))}>
      <span aria-hidden="true">${SIGNS[op]}</span>${unseen(t(`op.${op}`))}
    </button>`,
);

/** @param {Board} board @param {Room | null} room */
function tools(board, room) {
  const open = Boolean(openBoard());
  const moved = open && board.merges.length > 0;
  const missed = board.missed.length > 0;
  const stuck = open && Boolean(board.deadEnd || total(board));
  const leaving =
    isSolo() || missed ? "tool.giveUp" : board.confirming ? "tool.sure" : "tool.sitOut";
  return html`<div class=${classes("tools", stuck && "undo-is-due")}>
    ${tool("undo", "tool.undo", moved)}
    ${tool("restart", "tool.restart", moved)}
    ${tool("drop", "tool.clear", open && board.picked !== null)}
    ${room && room.settings.hints !== "off" && html`<${HintTool} room=${room} open=${open} />`}
    ${!isLesson(board) && tool("flag", leaving, open)}
    ${(isSolo() || missed) && tool("next", "tool.next", true)}
  </div>`;
}

/** A host who paused and then left must not strand the room. @param {{room: Room}} props */
function StandInResume({ room }) {
  useTicks(1000);
  if (!mayStandIn(room, "next")) return null;
  return html`<button class="primary stand-in" onClick=${() => command("next")}>
    ${icon("play")}${t("host.resume")}
  </button>`;
}

/** @param {Board} board */
function status(board) {
  const { text, tone } = statusOf(board);
  const toneIcon = TONE_ICONS[tone];
  return html`<p class="status ${tone}"><span>${toneIcon && icon(toneIcon)}${text}</span></p>`;
}

/** @param {Board} board @param {Room | null} room */
function table(board, room) {
  const open = Boolean(openBoard());
  const lit = open ? litMerge(board) : null;
  // A hint lights its whole merge. The guided hand lights only the next thing to press.
  const due = lit && board.picked === lit[0] ? (board.op === lit[1] ? 2 : 1) : 0;
  const isLit = (/** @type {number} */ part, /** @type {number | Op} */ what) =>
    lit?.[part] === what && (room !== null || part === due);
  const stuck = Boolean(board.deadEnd || total(board));
  const mood = room?.mine.sat_out ? "resting" : isSolved(board) ? "solved" : stuck && "stuck";

  const allowed = OPS.filter((op) => board.rules.ops.includes(op));
  const ops = allowed.map((op) => opButton(op, board.op === op, open, isLit(1, op)));
  const cards = room?.paused
    ? html`${faceDown(board.cards.length)}<${StandInResume} room=${room} />`
    : html`<${Cards} key=${`${board.round} ${board.missed.length}`} cards=${board.cards} merges=${board.merges} mood=${mood}
        picked=${board.picked} onPick=${pickCard}
        litAs=${(/** @type {number} */ at) => isLit(0, at) || isLit(2, at)} />`;
  return html`<div class="table">${cards}</div>
    ${status(board)}
    <div class="ops">${ops}</div>`;
}

/**
 * All that a move changes.
 * @param {{board: Board, room: Room | null, onward?: View}} props `onward` follows a solution.
 */
function Table({ board, room, onward }) {
  onBoardUpdate(useRedraw());
  const done = onward && isSolved(board) && html`<div class="tools">${onward}</div>`;
  return html`${table(board, room)}${done || tools(board, room)}`;
}

const goal = reused(
  /** @param {number} target @param {string} caption */
  (target, caption) =>
    html`<h1><small>${caption}${unseen(". ")}</small>${t("hand.make", { target })}</h1>`,
);

/** @param {Room} room */
function rivals({ crowd, you, me, settings, result }) {
  // Among a few friends everybody shows from the start, with their score.
  const few = settings.mode === "first" && !settings.hide_ranking && crowd.present <= 5;
  const leftOf = (/** @type {string} */ id) =>
    crowd.rivals.find((rival) => rival.id === id)?.left ?? settings.cards;
  const scoreOf = (/** @type {string} */ id) =>
    html`<b>${result?.leaders.find((leader) => leader.id === id)?.score ?? 0}</b>`;
  const known = [...(few ? (result?.leaders ?? crowd.players) : []), ...crowd.rivals];
  const others = known
    .filter(({ id }, index) => id !== you && known.findIndex((each) => each.id === id) === index)
    .slice(0, 4);
  const pips = (/** @type {number} */ left) =>
    html`<span class="pips" role="img" aria-label=${t("hand.cardsLeft", { n: left })}>
      ${left > 1 ? Array.from({ length: left }, () => html`<i />`) : icon("check")}
    </span>`;
  const done = t("hand.done", { done: crowd.done, total: crowd.done + crowd.racing });
  return html`<ul class="rivals" aria-label=${t("hand.rivals")}>
    ${me && me.table !== null && html`<li>${tableName(me)}</li>`}
    ${settings.mode === "everyone" && crowd.done > 0 && html`<li>${done}</li>`}
    ${others.map(({ id, name }) => html`<li key=${id}>${person(name)}${few && scoreOf(id)}${pips(leftOf(id))}</li>`)}
  </ul>`;
}

/** @param {Me} me */
export function tableName({ table: place, final }) {
  return final && place === 0 ? t("table.final") : t("table.number", { number: (place ?? 0) + 1 });
}

/** @param {Me} me */
function tableLine(me) {
  const names = listed(me.mates);
  return names ? t("table.mates", { table: tableName(me), names }) : tableName(me);
}

const soloBar = reused(
  (/** @type {Settings["difficulty"] | null} */ difficulty) => html`<div class="solo-bar">
    <button class="quiet" onClick=${countWays}>${t("ways.ask")}</button>
    <button class="quiet" onClick=${() => update({ panel: "practice" })}>
      ${t(difficulty ? `difficulty.${difficulty}` : "rules")}${icon("down")}
    </button>
  </div>`,
);

/** @param {Room} room */
const score = ({ me }) =>
  me && html`<p class="score"><b>${me.score}</b> ${t("points", { n: me.score })}</p>`;

/** @param {{room: Room, board: Board}} props */
export function Race({ room, board }) {
  const solo = isSolo();
  const { difficulty, own_hands: given } = room.settings;
  return html`<section class="play">
    <div class="play-head">
      ${goal(board.rules.target, handTitle(room))}
      ${solo ? soloBar(given ? null : difficulty) : html`<${Clock} room=${room} />${score(room)}`}
    </div>
    ${!solo && rivals(room)} <${Table} board=${board} room=${room} />
  </section>`;
}

/** The guided hand, from the home page or from a lobby. @param {{board: Board}} props */
export function Lesson({ board }) {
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
    <${Table} board=${board} room=${null} onward=${onward} />
  </section>`;
}

/** @param {{board: Board}} props */
export function MissedHand({ board }) {
  const onward = html`<button class="primary" onClick=${moveOn}>
    ${t(board.missed.length > 1 ? "next.hand" : "backToRoom")}
  </button>`;
  return html`<section class="play">
    <div class="play-head">
      ${goal(board.rules.target, t("recap.left", { n: board.missed.length }))}
      <button class="quiet" onClick=${() => update({ board: null })}>${t("back")}</button>
    </div>
    <${Table} board=${board} room=${null} onward=${onward} />
  </section>`;
}

/** @param {{room: Room}} props */
export function Countdown({ room }) {
  useTicks(100);
  const { me, paused, settings } = room;
  const count = Math.max(1, Math.ceil(remaining(room, room.ends_in_ms ?? 0) / 1000));
  useEffect(() => {
    if (settings.countdown_seconds) cue("tick");
  }, [count]);
  const counter = settings.countdown_seconds > 0 && html`<b key=${count}>${count}</b>`;
  return html`<section class="play countdown">
    <div class="play-head">${goal(settings.target, handTitle(room))}${score(room)}</div>
    <div class="table">
      ${faceDown(settings.cards)}
      <div class="count" aria-hidden="true">${paused ? html`<b>${icon("pause")}</b>` : counter}</div>
      ${paused && html`<${StandInResume} room=${room} />`}
    </div>
    <p class="status">${t(paused ? "status.paused" : "hand.getReady")}</p>
    <p class="mates">
      ${me && me.team !== null && teamLabel(me.team)}
      ${me && me.table !== null && tableLine(me)}
    </p>
  </section>`;
}
