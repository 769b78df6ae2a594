// What a key does at a board. A key is known by the character that it types, so that any layout works.

import { OPS } from "./arithmetic.ts";
import type { BoardActions } from "./types.ts";

export const KEYS: Record<string, (on: BoardActions) => void> = {
  ...Object.fromEntries(OPS.map((op) => [op, (on) => on.pickOp(op)])),
  ...Object.fromEntries([1, 2, 3, 4, 5].map((digit) => [digit, (on) => on.pickCard(digit - 1)])),
  "=": (on) => on.pickOp("+"),
  x: (on) => on.pickOp("*"),
  ":": (on) => on.pickOp("/"),
  escape: (on) => on.clear(),
  backspace: (on) => on.undo(),
  z: (on) => on.undo(),
  u: (on) => on.undo(),
  r: (on) => on.restart(),
  h: (on) => on.hint(),
  s: (on) => on.sitOut(),
  n: (on) => on.next(),
};

/** Where ^ is a dead key: the German, French and Spanish, and US-International layouts. */
const CIRCUMFLEX = ["Backquote", "BracketLeft", "Digit6"];

function nameOf({ key, code }: KeyboardEvent) {
  const name = key.normalize("NFKC").toLowerCase();
  if (name in KEYS) return name;
  if (key === "Dead") return CIRCUMFLEX.includes(code) ? "^" : "";
  // AZERTY's top row without Shift, or the numpad without Num Lock.
  if (/^(Digit|Numpad)[1-5]$/.test(code)) return code.slice(-1);
  // A layout without Latin letters.
  return /^Key/.test(code) && /^[^ -~]$/.test(key) ? code.slice(-1).toLowerCase() : "";
}

/**
 * @param shortcuts Whether single characters count.
 * @returns Its name in `KEYS`, or nothing if the key is not meant for a board.
 */
export function isForBoard(event: KeyboardEvent) {
  const { target, ctrlKey, metaKey, altKey } = event;
  if (!event.key || event.isComposing) return false;
  if (target instanceof Element && target.closest("input, textarea, select")) return false;
  // Windows reports AltGr, which some layouts need for ^, as Ctrl and Alt together.
  return !(ctrlKey || metaKey || altKey) || event.getModifierState("AltGraph");
}

/**
 * @param shortcuts Whether single characters count.
 * @returns Its name in `KEYS`, or nothing if the key is not meant for a board.
 */
export function boardKey(event: KeyboardEvent, shortcuts: boolean): string {
  const name = isForBoard(event) ? nameOf(event) : "";
  return name.length === 1 && !shortcuts ? "" : name;
}
