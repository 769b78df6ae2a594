// The box for a typed expression, which takes the place of the operations.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BoardProps } from "../board/board.tsx";
import { LONGEST_EXPRESSION, withTypedAnswer } from "../board/expression.ts";
import { isForBoard } from "../board/keys.ts";
import type { Board, BoardActions } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import { roundOf } from "../room/moves.ts";
import { prefer, state } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { Form, textField } from "../ui/parts.tsx";
import { reused } from "../ui/redraw.ts";
import "./typing.css";

/** The key that opened the box, if it is also the expression's first sign. */
let opening = "";

const setTyping = (typing: boolean) => prefer({ typing });

addEventListener("keydown", (event) => {
  const opens = ["t", "("].includes(event.key?.toLowerCase()) && state.prefs.shortcuts;
  // On AZERTY, the key of the bracket is the fifth card's.
  if (event.code === "Digit5") return;
  if (
    !opens ||
    !isForBoard(event) ||
    state.panel ||
    !document.querySelector(".status .type, .typing")
  )
    return;
  event.preventDefault();
  opening = event.key === "(" ? "(" : "";
  setTyping(true);
  document.querySelector<HTMLElement>(".typing input")?.focus();
});

function TypedSum({ on, open }: { on: BoardActions; open: boolean }) {
  const [text, setText] = useState(opening);
  const field = useRef<HTMLInputElement>(null);
  // At once, so that the next key is not taken for a card's.
  useLayoutEffect(() => {
    opening = "";
    if (open) field.current?.focus({ preventScroll: true });
    else field.current?.blur();
  }, [open]);
  const attributes = {
    ref: field,
    maxlength: LONGEST_EXPRESSION,
    placeholder: t("typed.example"),
    enterkeyhint: "go",
    autocapitalize: "off",
    onKeyDown: ({ key }: KeyboardEvent) => key === "Escape" && setTyping(false),
  };
  return (
    <Form class="ops typing" onSubmit={() => on.apply((board) => withTypedAnswer(board, text))}>
      {textField(t("typed.label"), text, setText, attributes)}
      <button class="primary" aria-label={t("typed.go")}>
        {icon("check")}
      </button>
      <button
        type="button"
        class="round"
        aria-label={t("typed.stop")}
        title={t("typed.stop")}
        onClick={() => setTyping(false)}
      >
        {icon("cross")}
      </button>
    </Form>
  );
}

const opener = reused((label: string) => (
  <button
    class="round type"
    aria-label={label}
    title={`${label} (T)`}
    onClick={() => setTyping(true)}
  >
    {icon("keys")}
  </button>
));

/** Each hand has an empty box. The guided hand teaches the taps, and has none. */
export function typedEntry(board: Board, on: BoardActions, open: boolean): BoardProps["typed"] {
  if (board.kind === "guided") return {};
  if (!state.prefs.typing) return { opener: opener(t("typed.start")) };
  return { form: <TypedSum key={`${board.kind} ${roundOf(board)}`} on={on} open={open} /> };
}
