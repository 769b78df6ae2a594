// The board as a component. All that it shows comes in as props, and all that a player does goes
// out through callbacks.

import { t } from "../lang/i18n.js";
import { classes, icon, quickTap, screenReaderText } from "../ui/parts.js";
import { reused, useSecondsOf } from "../ui/redraw.js";
import { html } from "../vendor/preact.js";
import { OPS, SIGNS } from "./arithmetic.js";
import { Cards } from "./cards.js";
import { isSolved, isStuck, litMerge } from "./model.js";

/**
 * @typedef {object} BoardProps
 * @property {Board} board
 * @property {BoardActions} on Pass the same object each time: the buttons are kept with it.
 * @property {boolean} open Whether it takes moves.
 * @property {Status} status
 * @property {Pick<Prefs, "faces" | "shortcuts">} prefs
 * @property {"sit_out" | "give_up" | "pass" | "free_pass"} [exit] How one leaves a hand unsolved. Giving up adds Next.
 * @property {() => HintSupply} [hints] Asked as time passes. Without it, no hint button.
 * @property {boolean} [resting] Dims the cards.
 * @property {View} [cover] Shown in place of the cards.
 * @property {View} [onward] Shown in place of the tools, once the hand is solved.
 */

/** @type {Record<Tone, import("../ui/parts.js").IconName | null>} */
const TONE_ICONS = { plain: null, good: "check", bad: "warn", hint: "hint" };

/** Each tool's icon and key. */
const TOOLS = /** @type {const} */ ({
  undo: ["undo", "Z"],
  restart: ["restart", "R"],
  clear: ["drop", "Esc"],
  hint: ["hint", "H"],
  sitOut: ["flag", "S"],
  next: ["next", "N"],
});

const EXITS = /** @type {const} */ ({
  sit_out: "tool.sitOut",
  give_up: "tool.giveUp",
  pass: "tool.pass",
  free_pass: "homework.pass",
});

/** These cost nothing, so they may be tapped as fast as the cards. */
const HARMLESS = ["undo", "restart", "clear"];

/** @param {BoardActions} on */
function makeButtons(on) {
  /**
   * A button stays focusable when it has nothing to do, so that the focus is never dropped.
   * @param {keyof typeof TOOLS} name @param {Phrase} label @param {boolean} enabled
   * @param {boolean} byKey @param {View} [badge]
   */
  function toolButton(name, label, enabled, byKey, badge) {
    const [iconName, key] = TOOLS[name];
    const look = classes("tool", HARMLESS.includes(name) && "instant");
    return html`<button class=${look} aria-disabled=${!enabled} ...${quickTap(() => on[name]())}
      aria-keyshortcuts=${byKey ? key.replace("Esc", "Escape") : null}>
      ${icon(iconName)}<span>${t(label)}</span>${badge}<kbd aria-hidden="true">${key}</kbd>
    </button>`;
  }

  const tool = reused(
    /**
     * @param {keyof typeof TOOLS} name @param {Phrase} label @param {boolean} enabled
     * @param {boolean} byKey
     */
    (name, label, enabled, byKey) => toolButton(name, label, enabled, byKey),
  );

  const hintTool = reused(
    /** @param {boolean} open @param {number} left @param {number} wait @param {boolean} byKey */
    (open, left, wait, byKey) => {
      const badge =
        open &&
        html`<small class=${classes("badge", !left && "spent")} aria-hidden="true">
          ${wait ? t("seconds", { n: wait }) : left}
        </small>
        ${screenReaderText(t("tool.hintsLeft", { n: left }))}`;
      return toolButton("hint", "tool.hint", open && left > 0, byKey, badge);
    },
  );

  const opButton = reused(
    /** @param {Op} op @param {boolean} pressed @param {boolean} open @param {boolean} lit */
    (op, pressed, open, lit) =>
      html`<button class=${classes("op", op === "%" && "wordy", lit && "lit")}
        aria-pressed=${pressed} aria-disabled=${!open} ...${quickTap(() => on.pickOp(op))}>
        <span aria-hidden="true">${SIGNS[op]}</span>${screenReaderText(t(`op.${op}`))}
      </button>`,
  );

  return { tool, hintTool, opButton };
}

/** @typedef {ReturnType<typeof makeButtons>} Buttons */

/** @type {WeakMap<BoardActions, Buttons>} */
const madeButtons = new WeakMap();

/** @param {BoardActions} on */
function buttonsFor(on) {
  const buttons = madeButtons.get(on) ?? makeButtons(on);
  madeButtons.set(on, buttons);
  return buttons;
}

/** @param {{buttons: Buttons, hints: () => HintSupply, open: boolean, byKey: boolean}} props */
function HintTool({ buttons, hints, open, byKey }) {
  const { left, nextInMs } = hints();
  useSecondsOf(nextInMs ?? 0);
  const wait = !left && nextInMs ? Math.ceil(nextInMs / 1000) : 0;
  return buttons.hintTool(open, left, wait, byKey);
}

/** @param {BoardProps} props @param {Buttons} buttons */
function tools({ board, open, exit, hints, prefs: { shortcuts } }, buttons) {
  const { tool } = buttons;
  const moved = open && board.merges.length > 0;
  return html`<div class=${classes("tools", open && isStuck(board) && "undo-is-due")}>
    ${tool("undo", "tool.undo", moved, shortcuts)}
    ${tool("restart", "tool.restart", moved, shortcuts)}
    ${tool("clear", "tool.clear", open && board.picked !== null, shortcuts)}
    ${hints && html`<${HintTool} buttons=${buttons} hints=${hints} open=${open} byKey=${shortcuts} />`}
    ${exit && tool("sitOut", board.confirming && open ? "tool.sure" : EXITS[exit], open, shortcuts)}
    ${exit === "give_up" && tool("next", "tool.next", true, shortcuts)}
  </div>`;
}

/** @param {Status} status */
function statusLine({ tone, key, values }) {
  const toneIcon = TONE_ICONS[tone];
  return html`<p class="status ${tone}"><span>${toneIcon && icon(toneIcon)}${t(key, values)}</span></p>`;
}

/** A new hand gets new elements, which are dealt with an animation. @param {Board} board */
function handKey(board) {
  if (board.kind === "race") return `race ${board.round}`;
  return board.kind === "replay" ? `replay ${board.missed.length}` : board.kind;
}

/** @param {BoardProps} props */
export function BoardView(props) {
  const { board, on, open, status, prefs, resting, cover, onward } = props;
  const buttons = buttonsFor(on);
  const lit = open ? litMerge(board) : null;
  // A hint lights its whole merge. The guided hand lights only the next thing to press.
  const due = lit && board.picked === lit[0] ? (board.op === lit[1] ? 2 : 1) : 0;
  const isLit = (/** @type {number} */ part, /** @type {number | Op} */ what) =>
    lit?.[part] === what && (board.kind !== "guided" || part === due);
  const solved = isSolved(board);
  const mood = resting ? "resting" : solved ? "solved" : isStuck(board) && "stuck";

  const allowed = OPS.filter((op) => board.rules.ops.includes(op));
  const ops = allowed.map((op) => buttons.opButton(op, board.op === op, open, isLit(1, op)));
  const cards =
    cover ||
    html`<${Cards} key=${handKey(board)} cards=${board.cards} merges=${board.merges} mood=${mood}
      faces=${prefs.faces} picked=${board.picked} onPick=${on.pickCard}
      litAs=${(/** @type {number} */ at) => isLit(0, at) || isLit(2, at)} />`;
  return html`<div class="card-area">${cards}</div>
    ${statusLine(status)}
    <div class="ops">${ops}</div>
    ${onward && solved ? html`<div class="tools">${onward}</div>` : tools(props, buttons)}`;
}
