// The board as a component. All that it shows comes in as props, and all that a player does goes
// out through callbacks.

import { t } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import type { Op } from "../net/protocol.ts";
import { type IconName, icon } from "../ui/icons.tsx";
import { classes, quickTap, screenReaderText, type View } from "../ui/parts.tsx";
import { reused, useSecondsOf } from "../ui/redraw.ts";
import { OPS, SIGNS } from "./arithmetic.ts";
import { Cards } from "./cards.tsx";
import { isSolved, isStuck, litMerge } from "./model.ts";
import type { Board, BoardActions, HintSupply, Status, Tone } from "./types.ts";
import "./board.css";

export type BoardProps = {
  board: Board;
  /** Pass the same object each time: the buttons are kept with it. */
  on: BoardActions;
  /** Whether it takes moves. */
  open: boolean;
  status: Status;
  /** Whether single keys work, so that buttons name theirs. */
  shortcuts: boolean;
  /** How one leaves a hand unsolved. Giving up adds Next. */
  exit?: "sit_out" | "give_up" | "pass" | "free_pass";
  /** Asked as time passes. Without it, no hint button. */
  hints?: () => HintSupply;
  /** Dims the cards. */
  resting?: boolean;
  /** Shown in place of the cards. */
  cover?: View;
  /** Shown in place of the tools, once the hand is solved. */
  onward?: View;
  /** The box for an expression, in place of the operations, or else the button that opens it. */
  typed?: { opener?: View; form?: View };
};

const TONE_ICONS: Record<Tone, IconName | null> = {
  plain: null,
  good: "check",
  bad: "warn",
  hint: "hint",
};

/** Each tool's icon and key. */
const TOOLS = {
  undo: ["undo", "Z"],
  restart: ["restart", "R"],
  clear: ["drop", "Esc"],
  hint: ["hint", "H"],
  sitOut: ["flag", "S"],
  next: ["next", "N"],
} as const;

const EXITS = {
  sit_out: "tool.sitOut",
  give_up: "tool.giveUp",
  pass: "tool.pass",
  free_pass: "homework.pass",
} as const;

/** These cost nothing, so they may be tapped as fast as the cards. */
const HARMLESS = ["undo", "restart", "clear"];

function makeButtons(on: BoardActions) {
  /** A button stays focusable when it has nothing to do, so that the focus is never dropped. */
  function toolButton(
    name: keyof typeof TOOLS,
    label: Phrase,
    enabled: boolean,
    byKey: boolean,
    badge?: View,
  ) {
    const [iconName, key] = TOOLS[name];
    const look = classes("tool", HARMLESS.includes(name) && "instant");
    return (
      <button
        class={look}
        aria-disabled={!enabled}
        {...quickTap(() => on[name]())}
        aria-keyshortcuts={byKey ? key.replace("Esc", "Escape") : undefined}
      >
        {icon(iconName)}
        <span>{t(label)}</span>
        {badge}
        <kbd aria-hidden="true">{key}</kbd>
      </button>
    );
  }

  const tool = reused((name: keyof typeof TOOLS, label: Phrase, enabled: boolean, byKey: boolean) =>
    toolButton(name, label, enabled, byKey),
  );

  const hintTool = reused((open: boolean, left: number, wait: number, byKey: boolean) => {
    const badge = open && (
      <>
        <small class={classes("badge", !left && "spent")} aria-hidden="true">
          {wait ? t("seconds", { n: wait }) : left}
        </small>
        {screenReaderText(t("tool.hintsLeft", { n: left }))}
      </>
    );
    return toolButton("hint", "tool.hint", open && left > 0, byKey, badge);
  });

  const opButton = reused((op: Op, pressed: boolean, open: boolean, lit: boolean) => (
    <button
      class={classes("op", op === "%" && "wordy", lit && "lit")}
      aria-pressed={pressed}
      aria-disabled={!open}
      {...quickTap(() => on.pickOp(op))}
    >
      <span aria-hidden="true">{SIGNS[op]}</span>
      {screenReaderText(t(`op.${op}`))}
    </button>
  ));

  return { tool, hintTool, opButton };
}

type Buttons = ReturnType<typeof makeButtons>;

const madeButtons = new WeakMap<BoardActions, Buttons>();

function buttonsFor(on: BoardActions) {
  const buttons = madeButtons.get(on) ?? makeButtons(on);
  madeButtons.set(on, buttons);
  return buttons;
}

function HintTool({
  buttons,
  hints,
  open,
  byKey,
}: {
  buttons: Buttons;
  hints: () => HintSupply;
  open: boolean;
  byKey: boolean;
}) {
  const { left, nextInMs } = hints();
  useSecondsOf(nextInMs ?? 0);
  const wait = !left && nextInMs ? Math.ceil(nextInMs / 1000) : 0;
  return buttons.hintTool(open, left, wait, byKey);
}

function tools({ board, open, exit, hints, shortcuts }: BoardProps, buttons: Buttons) {
  const { tool } = buttons;
  const moved = open && board.merges.length > 0;
  return (
    <div class={classes("tools", open && isStuck(board) && "undo-is-due")}>
      {tool("undo", "tool.undo", moved, shortcuts)}
      {tool("restart", "tool.restart", moved, shortcuts)}
      {tool("clear", "tool.clear", open && board.picked !== null, shortcuts)}
      {hints && <HintTool buttons={buttons} hints={hints} open={open} byKey={shortcuts} />}
      {exit &&
        tool("sitOut", board.confirming && open ? "tool.sure" : EXITS[exit], open, shortcuts)}
      {exit === "give_up" && tool("next", "tool.next", true, shortcuts)}
    </div>
  );
}

function statusLine({ tone, key, values }: Status, opener: View) {
  const toneIcon = TONE_ICONS[tone];
  return (
    <p class={`status ${tone}`}>
      <span>
        {toneIcon && icon(toneIcon)}
        {t(key, values)}
      </span>
      {opener}
    </p>
  );
}

/** A new hand gets new elements, which are dealt with an animation. */
function handKey(board: Board) {
  if (board.kind === "race") return `race ${board.round}`;
  return board.kind === "replay" ? `replay ${board.missed.length}` : board.kind;
}

export function BoardView(props: BoardProps) {
  const { board, on, open, status, resting, cover, onward, typed } = props;
  const buttons = buttonsFor(on);
  const lit = open ? litMerge(board) : null;
  // A hint lights its whole merge. The guided hand lights only the next thing to press.
  const due = lit && board.picked === lit[0] ? (board.op === lit[1] ? 2 : 1) : 0;
  const isLit = (part: number, what: number | Op) =>
    lit?.[part] === what && (board.kind !== "guided" || part === due);
  const solved = isSolved(board);
  const mood = resting ? "resting" : solved ? "solved" : isStuck(board) && "stuck";

  const allowed = OPS.filter((op) => board.rules.ops.includes(op));
  const ops = allowed.map((op) => buttons.opButton(op, board.op === op, open, isLit(1, op)));
  const cards = cover || (
    <Cards
      key={handKey(board)}
      cards={board.cards}
      merges={board.merges}
      mood={mood}
      picked={board.picked}
      onPick={on.pickCard}
      isLit={(at) => isLit(0, at) || isLit(2, at)}
    />
  );
  return (
    <>
      <div class="card-area">{cards}</div>
      {statusLine(status, typed?.opener)}
      {typed?.form ?? <div class="ops">{ops}</div>}
      {onward && solved ? <div class="tools">{onward}</div> : tools(props, buttons)}
    </>
  );
}
