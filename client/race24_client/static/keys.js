// The keyboard. A key is known by the character that it types, so that any layout works.

import { askHint, moveOn, sitOut } from "./game/actions.js";
import { clearSelection, pickCard, pickOp, restart, undo } from "./game/board.js";
import { OPS } from "./game/position.js";
import { showTab, state } from "./state.js";

/** @type {Record<string, () => void>} */
const ACTIONS = {
  ...Object.fromEntries(OPS.map((op) => [op, () => pickOp(op)])),
  ...Object.fromEntries([1, 2, 3, 4, 5].map((digit) => [digit, () => pickCard(digit - 1)])),
  "=": () => pickOp("+"),
  x: () => pickOp("*"),
  ":": () => pickOp("/"),
  escape: clearSelection,
  backspace: undo,
  z: undo,
  u: undo,
  r: restart,
  h: askHint,
  s: sitOut,
  n: moveOn,
};

/** Where ^ is a dead key: the German, French and Spanish, and US-International layouts. */
const CIRCUMFLEX = ["Backquote", "BracketLeft", "Digit6"];

/** @param {KeyboardEvent} event */
function nameOf({ key, code }) {
  const name = key.normalize("NFKC").toLowerCase();
  if (name in ACTIONS) return name;
  if (key === "Dead") return CIRCUMFLEX.includes(code) ? "^" : "";
  // AZERTY's top row without Shift, or the numpad without Num Lock.
  if (/^(Digit|Numpad)[1-5]$/.test(code)) return code.slice(-1);
  // A layout without Latin letters.
  return /^Key/.test(code) && /^[^ -~]$/.test(key) ? code.slice(-1).toLowerCase() : "";
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const { target, ctrlKey, metaKey, altKey } = event;
  if (!event.key || event.isComposing || state.panel || !(state.board || state.room)) return;
  if (target instanceof Element && target.closest("input, textarea, select")) return;
  // Windows reports AltGr, which some layouts need for ^, as Ctrl and Alt together.
  if ((ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph")) return;

  const name = nameOf(event);
  if (!name || (name.length === 1 && !state.prefs.shortcuts)) return;
  const leavesProjector = name === "escape" && state.room?.host && state.tab === "projector";
  if (leavesProjector) return showTab("console");
  const atTable = !state.room?.host || state.tab === "play";
  if (!atTable && !(name === "n" && ["console", "projector"].includes(state.tab))) return;
  event.preventDefault();
  if (!event.repeat) ACTIONS[name]();
}
