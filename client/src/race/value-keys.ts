// Number keys that pick a card by its value, for those who prefer that.

import { cardByValue } from "../board/by-value.ts";
import { FACE_VALUES } from "../board/expression.ts";
import { isForBoard, KEYS } from "../board/keys.ts";
import { MOVES, notify, openBoard } from "../room/moves.ts";
import { state } from "../state/store.ts";

/** How long a 1 waits to become a 12, when both are on the table. Any other key ends the wait. */
const NEXT_DIGIT_MS = 700;

let [digits, timer] = ["", 0];

function pick() {
  const board = openBoard();
  const typed = digits;
  clearTimeout(timer);
  digits = "";
  if (!board || !typed) return;
  const { position } = cardByValue(board, typed);
  if (position === undefined) notify("plain", "typed.noSuchCard", { card: typed });
  else MOVES.pickCard(position);
}

/** AZERTY's top row gives its digits without Shift too, apart from a key that is an operation. */
function digitOf({ key, code, shiftKey }: KeyboardEvent): string | undefined {
  if (/^\d$/.test(key)) return key;
  const onTopRow = !shiftKey && !(key in KEYS) ? /^Digit(\d)$/.exec(code)?.[1] : undefined;
  return FACE_VALUES[key.toLowerCase()] ?? onTopRow;
}

function onKey(event: KeyboardEvent) {
  const { byValue, shortcuts } = state.prefs;
  const board = byValue && shortcuts && !state.panel && isForBoard(event) ? openBoard() : null;
  if (!board || event.key === "Shift" || !document.querySelector(".play")) return;
  const digit = digitOf(event);
  if (digit === undefined) return pick();
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.repeat) return;
  digits += digit;
  clearTimeout(timer);
  const isFace = event.key.toLowerCase() in FACE_VALUES;
  if (cardByValue(board, digits).mayGoOn && !isFace) timer = setTimeout(pick, NEXT_DIGIT_MS);
  else pick();
}

addEventListener("keydown", onKey, true);
