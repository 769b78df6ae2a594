// Small pieces that many screens share. Those that only forms need are in forms.tsx.

import type { ComponentChildren } from "preact";
import { t } from "../lang/i18n.ts";
import { icon } from "./icons.tsx";
import "./parts.css";

/** Anything that can be drawn. */
export type View = ComponentChildren;

export type FieldEvent = Event & { currentTarget: HTMLInputElement };

/** @param names The falsy ones are left out. */
export const classes = (...names: unknown[]) => names.filter(Boolean).join(" ");

/**
 * Attributes for a button that answers as the finger lifts. A click comes a frame or two later,
 * and not at all when two thumbs overlap.
 */
export const quickTap = (onClick: () => void) => ({
  onClick,
  onTouchEnd(event: TouchEvent & { currentTarget: Element }) {
    const { clientX: x, clientY: y } = event.changedTouches[0];
    const { left, right, top, bottom } = event.currentTarget.getBoundingClientRect();
    const scrolled = !event.cancelable;
    if (scrolled || x < left || x > right || y < top || y > bottom) return;
    event.preventDefault();
    onClick();
  },
});

/** Words for screen readers alone. */
export const screenReaderText = (text: string) => <span class="unseen">{text}</span>;

export function clockFace(ms: number) {
  const whole = Math.ceil(ms / 1000);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A form that Enter does not send while it confirms a Chinese or Japanese composition. */
export function Form({
  onSubmit,
  ...rest
}: {
  onSubmit: () => void;
  class?: string;
  children: View;
}) {
  // Safari ends the composition before the key arrives, and marks the key with code 229 only.
  const onKeyDown = (event: KeyboardEvent) => {
    const composing = event.isComposing || event.keyCode === 229;
    if (composing && event.key === "Enter") event.preventDefault();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  // The browser cannot point at a bad field that is folded away, and would just do nothing.
  const unfold = ({ target }: Event) =>
    (target as Element).closest("details")?.setAttribute("open", "");
  return <form {...rest} onInvalidCapture={unfold} onKeyDown={onKeyDown} onSubmit={submit} />;
}

/** Preact sets the property where a browser has one, and the text "off" would count as true. */
const NO_AUTOCORRECT: object = {
  autocorrect: "autocorrect" in HTMLElement.prototype ? false : "off",
};

export const textField = (
  label: string,
  value: string,
  onChange: (value: string) => void,
  attributes?: object,
) => (
  <label class="field">
    <span>{label}</span>
    <input
      value={value}
      autocomplete="off"
      {...NO_AUTOCORRECT}
      spellcheck={false}
      {...attributes}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  </label>
);

export const box = (title: string, body: View) => (
  <section class="box">
    <h2>{title}</h2>
    {body}
  </section>
);

export const problem = (text: string | null | false) =>
  text && (
    <p class="problem" role="alert">
      {icon("warn")}
      <span>{text}</span>
    </p>
  );

/** A whole screen that says what is happening. */
export const notice = (title: string, body: View) => (
  <section class="narrow notice" key={title}>
    <h1>{title}</h1>
    {body}
  </section>
);

export const homeLink = () => (
  <a class="button" href="#">
    {t("home")}
  </a>
);

export const reloadButton = () => (
  <button class="primary" onClick={() => location.reload()}>
    {t("reload")}
  </button>
);

export const roomCode = (code: string) => (
  <b class="code" translate={false}>
    <span>{code.slice(0, 3)}</span>
    {code.slice(3)}
  </b>
);

export const loading = () => <p class="loading pulse">{t("load.waiting")}</p>;
