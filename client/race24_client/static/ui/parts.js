// Small pieces that many screens share. Those that only forms need are in forms.js.

import { botName, t } from "../lang/i18n.js";
import { html, useState } from "../vendor/preact.js";
import { toast } from "./feedback.js";
import { reused } from "./redraw.js";

const ICONS = {
  add: "M12 5v14M5 12h14",
  back: "M19 12H5m6-6-6 6 6 6",
  check: "m5 13 4.5 4.5L19 7",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cross: "m6 6 12 12M18 6 6 18",
  down: "m6 9 6 6 6-6",
  drop: "M5 8V4h3m3 0h2m3 0h3v4m0 3v2m0 3v4h-3m-3 0h-2m-3 0H5v-4m0-3v-2",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  exit: "M10 4H5v16h5m5-12 4 4-4 4m4-4H9",
  expand: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  flame: "M11 3c5 3 7.5 7 7.5 11.5a6.5 6.5 0 0 1-13 0q0-3 2.5-5.5l2 3q2-4 1-9",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.3 3c-1.2.7-1.8 1.3-1.8 2.8M12 19v.01",
  hint: "M9.5 20.5h5M9.5 17v-1.6a6 6 0 1 1 5 0V17z",
  menu: "M4 6h16M4 12h16M4 18h16",
  mute: "M4 9.5v5h3l5 4v-13l-5 4zm12 0 5 5m0-5-5 5",
  next: "M5 12h14m-6-6 6 6-6 6",
  pause: "M8.5 5v14m7-14v14",
  pencil: "m4 20 1-5L16 4l4 4L9 19z",
  play: "M7 4.5v15L19 12z",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z",
  restart: "M5.5 8A7.5 7.5 0 1 1 4.5 13M5 3.5v5h5",
  robot: "M5 8h14v11H5zm7 0V4.5M9.5 12v1.5m5-1.5v1.5M10 16.2h4M2 12v3m20-3v3",
  signal: "M5 19v-3m7 3v-7m7 7v-.01",
  skip: "M6 5.5v13l9-6.5zM19 5v14",
  sliders: "M4 8h9m4 0h3M4 16h3m4 0h9M15 5.5v5m-6 3v5",
  sound: "M4 9.5v5h3l5 4v-13l-5 4zM15.5 9a4 4 0 0 1 0 6M18.5 6a8.5 8.5 0 0 1 0 12",
  swap: "M4 8h15m-4-4 4 4-4 4m5 4H5m4-4-4 4 4 4",
  timer: "M12 7a7 7 0 1 0 0 14 7 7 0 0 0 0-14m0 4v3l2 1.5M9.5 3.5h5",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zm0 2H3.5q0 5 4 5M17 6h3.5q0 5-4 5M12 14v6m-4 0h8",
  undo: "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H10",
  warn: "M12 3.5 2.5 20h19zm0 6.5v4m0 3v.01",
};
/** @typedef {keyof typeof ICONS} IconName */

export const icon = reused(
  (/** @type {IconName} */ name) =>
    html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`,
);

/** @param {IconName} name @param {string} label @param {() => void} onClick */
export const iconButton = (name, label, onClick) =>
  html`<button class="round" aria-label=${label} title=${label} onClick=${onClick}>
    ${icon(name)}
  </button>`;

/** @param {unknown[]} names The falsy ones are left out. */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * Attributes for a button that answers as the finger lifts. A click comes a frame or two later,
 * and not at all when two thumbs overlap.
 * @param {() => void} onClick
 */
export const quickTap = (onClick) => ({
  onClick,
  onTouchEnd(/** @type {TouchEvent & {currentTarget: Element}} */ event) {
    const { clientX: x, clientY: y } = event.changedTouches[0];
    const { left, right, top, bottom } = event.currentTarget.getBoundingClientRect();
    const scrolled = !event.cancelable;
    if (scrolled || x < left || x > right || y < top || y > bottom) return;
    event.preventDefault();
    onClick();
  },
});

/** Words for screen readers alone. @param {string} text */
export const screenReaderText = (text) => html`<span class="unseen">${text}</span>`;

/** Somebody's name, which may run from right to left. @param {string | null} name */
export function person(name) {
  const bot = botName(name);
  if (bot === null) return html`<bdi class="name">${name}</bdi>`;
  return html`<bdi class="name bot">${icon("robot")}${bot}${screenReaderText(` ${t("bot.mark")}`)}</bdi>`;
}

export const [CHARACTERS, COLOURS] = [12, 10];
const FACES = new URL("faces.svg", import.meta.url).pathname;

/**
 * A player's character and colour. Until they choose, neighbours in the order of joining differ in
 * both.
 * @param {{id: string, face?: [number, number] | null}} seat @returns {[number, number]}
 */
export function faceOf({ id, face }) {
  const n = Number(id.slice(1));
  return face ?? [(n * 5) % CHARACTERS, (n * 3 + Math.floor(n / 60)) % COLOURS];
}

/** It always stands beside a name, so it is silent.
 * @param {{id: string, name?: string, face?: [number, number] | null}} seat */
export function portrait(seat) {
  if (!seat.id) return null;
  const [character, colour] = faceOf(seat);
  const symbol = seat.id.startsWith("b") ? "robot" : `c${character}`;
  return html`<svg class="portrait colour-${colour}" viewBox="0 0 64 64" aria-hidden="true"><use href="${FACES}#${symbol}" /></svg>`;
}

/** A face and its name. @param {Parameters<typeof portrait>[0]} seat @param {string} [name] */
export const player = (seat, name = seat.name) => html`${portrait(seat)}${person(name ?? null)}`;

/** The seat that this page plays, as lists give others'. @param {Room} room */
export const ownSeat = ({ you, me }) => ({ id: you ?? "", name: me?.name ?? "", face: me?.face });

/** Each team has a shape and a name as well as a colour. */
const TEAM_MARKS = "●▲■◆★✚⬟✿";

/** @typedef {readonly string[] | null | undefined} TeamNames */

/** @type {() => TeamNames} */
let currentTeamNames = () => null;

/** @param {() => TeamNames} source The names that teams have, unless a view gives a past match's. */
export function nameTeamsBy(source) {
  currentTeamNames = source;
}

/** @param {number} team @param {TeamNames} [names] */
export const teamName = (team, names = currentTeamNames()) =>
  names?.[team] || t(/** @type {Phrase} */ (`team.${team}`));

/** @param {number | null | undefined} team @param {TeamNames} [names] */
export function teamMark(team, names) {
  if (typeof team !== "number") return null;
  return html`<span class="team team-${team}" role="img" aria-label=${teamName(team, names)}>
    ${TEAM_MARKS[team]}
  </span>`;
}

/** @param {number} team @param {TeamNames} [names] */
export const teamLabel = (team, names) =>
  html`<span class="team-label">
    <span class="team team-${team}" aria-hidden="true">${TEAM_MARKS[team]}</span><bdi>${teamName(team, names)}</bdi>
  </span>`;

/** @param {number} ms */
export function clockFace(ms) {
  const whole = Math.ceil(ms / 1000);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard API.
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const field = Object.assign(document.createElement("textarea"), { value: text });
    Object.assign(field, { readOnly: true, className: "unseen" });
    document.body.append(field);
    field.select();
    field.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    field.remove();
    focused.focus();
    return copied;
  }
}

/** @param {{text: string, label: string}} props */
export function CopyButton({ text, label }) {
  const [refused, setRefused] = useState(false);
  const onClick = async () => {
    const copied = await copy(text);
    setRefused(!copied);
    toast(t(copied ? "copy.done" : "copy.failed"));
  };
  return html`<button type="button" onClick=${onClick}>${icon("copy")}${label}</button>
    ${refused && html`<input readonly value=${text} aria-label=${label} />`}`;
}

/** A form that Enter does not send while it confirms a Chinese or Japanese composition.
 * @param {{onSubmit: () => void, class?: string, children: View}} props */
export function Form({ onSubmit, ...rest }) {
  // Safari ends the composition before the key arrives, and marks the key with code 229 only.
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    const composing = event.isComposing || event.keyCode === 229;
    if (composing && event.key === "Enter") event.preventDefault();
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onSubmit();
  };
  // The browser cannot point at a bad field that is folded away, and would just do nothing.
  const unfold = (/** @type {{target: Element}} */ { target }) =>
    target.closest("details")?.setAttribute("open", "");
  return html`<form ...${rest} onInvalidCapture=${unfold} onKeyDown=${onKeyDown} onSubmit=${submit} />`;
}

/**
 * @param {string} label @param {string} value @param {(value: string) => void} onChange
 * @param {object} [attributes]
 */
export const textField = (label, value, onChange, attributes) =>
  html`<label class="field">
    <span>${label}</span>
    <input value=${value} autocomplete="off" autocorrect="off" spellcheck=${false} ...${attributes}
      onInput=${(/** @type {FieldEvent} */ event) => onChange(event.currentTarget.value)} />
  </label>`;

/** @param {string} title @param {View} body */
export const box = (title, body) => html`<section class="box"><h2>${title}</h2>${body}</section>`;

/** @param {string | null | false} text */
export const problem = (text) =>
  text && html`<p class="problem" role="alert">${icon("warn")}<span>${text}</span></p>`;

/** A whole screen that says what is happening. @param {string} title @param {View} body */
export const notice = (title, body) =>
  html`<section class="narrow notice" key=${title}><h1>${title}</h1>${body}</section>`;

export const reloadButton = () =>
  html`<button class="primary" onClick=${() => location.reload()}>${t("reload")}</button>`;

/** @param {string} code */
export const roomCode = (code) =>
  html`<b class="code" translate="no"><span>${code.slice(0, 3)}</span>${code.slice(3)}</b>`;
