// The board: one for races, solo play and the guided hand.

import { cue } from "../feedback.js";
import { askHint, countWays, hintsOf, moveOn, sitOut } from "../game/actions.js";
import {
  clearSelection,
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
import { SIGNS, t } from "../i18n.js";
import { isSolo, prefer, remaining, state, update } from "../state.js";
import { soloStats } from "../storage.js";
import { html, useEffect } from "../vendor/preact.js";
import { Cards, faceDown } from "./cards.js";
import { Clock, classes, icon, person, quickTap, teamLabel, unseen, useTicks } from "./parts.js";

/** @type {Record<Tone, import("./parts.js").IconName | null>} */
const TONE_ICONS = { plain: null, good: "check", bad: "warn", hint: "hint" };

/**
 * A button stays focusable when it has nothing to do, so that the focus is never dropped.
 * @param {import("./parts.js").IconName} name @param {View} label @param {string} key
 * @param {() => void} onClick @param {unknown} enabled @param {View} [badge]
 */
const tool = (name, label, key, onClick, enabled, badge) =>
  html`<button class="tool" aria-disabled=${!enabled} ...${quickTap(onClick)}
    aria-keyshortcuts=${state.prefs.shortcuts ? key.replace("Esc", "Escape") : null}>
    ${icon(name)}<span>${label}</span>${badge}<kbd aria-hidden="true">${key}</kbd>
  </button>`;

/** @param {{room: Room, open: boolean}} props */
function HintTool({ room, open }) {
  useTicks(500);
  const { left, nextInMs } = hintsOf(room);
  const wait = !left && nextInMs ? Math.ceil(nextInMs / 1000) : 0;
  const badge = html`<small class=${classes("badge", !left && "spent")} aria-hidden="true">
      ${wait ? t("seconds", { n: wait }) : left}
    </small>
    ${unseen(t("tool.hintsLeft", { n: left }))}`;
  return tool("hint", t("tool.hint"), "H", askHint, open && left, badge);
}

/** @param {Board} board @param {Room | null} room */
function tools(board, room) {
  const open = Boolean(openBoard());
  const moved = open && board.merges.length > 0;
  const leaving = isSolo() ? "tool.giveUp" : board.confirming ? "tool.sure" : "tool.sitOut";
  return html`<div class="tools">
    ${tool("undo", t("tool.undo"), "Z", undo, moved)}
    ${tool("restart", t("tool.restart"), "R", restart, moved)}
    ${tool("cross", t("tool.clear"), "Esc", clearSelection, open && board.picked !== null)}
    ${room && room.settings.hints !== "off" && html`<${HintTool} room=${room} open=${open} />`}
    ${room && tool("flag", t(leaving), "S", sitOut, open)}
    ${isSolo() && tool("next", t("tool.next"), "N", moveOn, true)}
  </div>`;
}

/** @param {Board} board @param {Room | null} room */
function table(board, room) {
  const { text, tone } = statusOf(board);
  const toneIcon = TONE_ICONS[tone];
  const open = Boolean(openBoard());
  const lit = open ? litMerge(board) : null;
  // A hint lights its whole merge. The guided hand lights only the next thing to press.
  const due = lit && board.picked === lit[0] ? (board.op === lit[1] ? 2 : 1) : 0;
  const isLit = (/** @type {number} */ part, /** @type {number | Op} */ what) =>
    lit?.[part] === what && (room !== null || part === due);
  const stuck = Boolean(board.deadEnd || total(board));
  const mood = room?.mine.sat_out ? "resting" : isSolved(board) ? "solved" : stuck && "stuck";

  const ops = OPS.filter((op) => board.rules.ops.includes(op)).map(
    (op) =>
      html`<button class=${classes("op", op === "%" && "wordy", isLit(1, op) && "lit")}
        aria-pressed=${board.op === op} aria-disabled=${!open} ...${quickTap(() => pickOp(op))}>
        <span aria-hidden="true">${SIGNS[op]}</span>${unseen(t(`op.${op}`))}
      </button>`,
  );
  const cards = room?.paused
    ? faceDown(board.cards.length)
    : html`<${Cards} key=${board.round} cards=${board.cards} merges=${board.merges} mood=${mood}
        picked=${board.picked} onPick=${pickCard}
        litAs=${(/** @type {number} */ at) => isLit(0, at) || isLit(2, at)} />`;
  return html`<div class="table">${cards}</div>
    <p class="status ${tone}"><span>${toneIcon && icon(toneIcon)}${text}</span></p>
    <div class="ops">${ops}</div>`;
}

/** @param {number} target @param {string} [caption] */
const goal = (target, caption) =>
  html`<h1>${caption && html`<small>${caption}${unseen(". ")}</small>`}
    ${t("hand.make", { target })}</h1>`;

/** @param {Room} room */
function rivals({ crowd, you, me, settings }) {
  const others = crowd.rivals.filter(({ id }) => id !== you).slice(0, 4);
  const pips = (/** @type {number} */ left) =>
    html`<span class="pips" role="img" aria-label=${t("hand.cardsLeft", { n: left })}>
      ${left > 1 ? Array.from({ length: left }, () => html`<i />`) : icon("check")}
    </span>`;
  const done = t("hand.done", { done: crowd.done, total: crowd.done + crowd.racing });
  return html`<ul class="rivals" aria-label=${t("hand.rivals")}>
    ${me && me.table !== null && html`<li>${tableName(me)}</li>`}
    ${settings.mode !== "first" && crowd.done > 0 && html`<li>${done}</li>`}
    ${others.map(({ id, name, left }) => html`<li key=${id}>${person(name)}${pips(left)}</li>`)}
  </ul>`;
}

/** @param {Me} me */
export function tableName({ table: place, final }) {
  return final && place === 0 ? t("table.final") : t("table.number", { number: (place ?? 0) + 1 });
}

/** @param {Room} room */
function soloBar(room) {
  const streak = t("solo.streak", { n: soloStats().streak });
  return html`<div class="solo-bar">
    <button class="quiet" onClick=${countWays}>${t("ways.ask")}</button>
    ${
      !room.settings.own_hands &&
      html`<button class="quiet" onClick=${() => update({ panel: "practice" })}>
        ${t(`difficulty.${room.settings.difficulty}`)} · ${streak}
      </button>`
    }
  </div>`;
}

/** @param {Room} room */
const score = ({ me }) =>
  me && html`<p class="score"><b>${me.score}</b> ${t("points", { n: me.score })}</p>`;

/** @param {{room: Room, board: Board}} props */
export function Race({ room, board }) {
  const solo = isSolo();
  return html`<section class="play">
    <div class="play-head">
      ${goal(board.rules.target, handTitle(room))}
      ${solo ? soloBar(room) : html`<${Clock} room=${room} />${score(room)}`}
    </div>
    ${!solo && rivals(room)} ${table(board, room)} ${tools(board, room)}
  </section>`;
}

/** The guided hand, from the home page or from a lobby. @param {{board: Board}} props */
export function Lesson({ board }) {
  const leave = () => {
    prefer({ taught: true });
    if (state.room) update({ board: null });
    else location.replace("#/solo");
  };
  const onward = t(state.room ? "lesson.toLobby" : "lesson.play");
  return html`<section class="play lesson">
    <div class="play-head">
      ${goal(board.rules.target, t("lesson.title"))}
      <button class="quiet" onClick=${leave}>${t("lesson.skip")}</button>
    </div>
    ${table(board, null)}
    ${
      isSolved(board)
        ? html`<div class="tools"><button class="primary" onClick=${leave}>${onward}</button></div>`
        : tools(board, null)
    }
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
    </div>
    <p class="status">${t(paused ? "status.paused" : "hand.getReady")}</p>
    <p class="mates">
      ${me && me.team !== null && teamLabel(me.team)}
      ${me && me.table !== null && html`<b>${tableName(me)}</b> ${me.mates.map(person)}`}
    </p>
  </section>`;
}
