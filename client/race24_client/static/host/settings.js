// The settings of a match, as a form.

import { t } from "../i18n.js";
import { difficultyField, numberField, ruleFields, ruleSets } from "../pages/rules.js";
import { html } from "../vendor/preact.js";
import { checkField, selectField } from "../views/parts.js";
import { OwnHands } from "./own-hands.js";

/** @typedef {(change: Partial<Settings>) => void} Change */

/** How many hands of the host's own the match has, if any. @param {Settings} value */
const ownCount = ({ hands, own_hands: stored }) =>
  (hands === undefined ? stored : hands?.length) ?? 0;

/** @param {Settings} value @param {Change} change */
function lengthFields(value, change) {
  const { minutes, rounds } = value;
  if (ownCount(value)) {
    return html`<p class="row">
      <b>${t("own.inUse", { n: ownCount(value) })}</b>
      <button type="button" onClick=${() => change({ hands: null })}>${t("own.drop")}</button>
    </p>`;
  }
  /** @type {[boolean, string][]} */
  const units = [
    [false, t("set.byHands")],
    [true, t("set.byMinutes")],
  ];
  const byTime = (/** @type {boolean} */ timed) =>
    change(timed ? { minutes: 10, rounds: 100 } : { minutes: null, rounds: 10 });
  return html`<div class="fields">
    ${selectField(t("set.length"), minutes !== null, units, byTime)}
    ${
      minutes === null
        ? numberField(t("set.rounds"), rounds, [1, 100], (rounds) => change({ rounds }))
        : numberField(t("set.minutes"), minutes, [1, 120], (minutes) => change({ minutes }))
    }
    ${difficultyField(value.difficulty, change, true)}
  </div>`;
}

/** @param {Settings} value @param {Change} change */
function modeFields({ mode, teams, pick_teams: pick }, change) {
  /** @type {[Mode, string][]} */
  const modes = /** @type {const} */ (["first", "everyone", "tables"]).map((each) => [
    each,
    t(`mode.${each}`),
  ]);
  /** @type {[number, string][]} */
  const counts = [0, 2, 3, 4, 5, 6, 7, 8].map((n) => [n, n ? String(n) : t("set.noTeams")]);
  const setMode = (/** @type {Mode} */ mode) =>
    change(mode === "tables" ? { mode, teams: 0 } : { mode });
  return html`<div class="fields">
      ${selectField(t("set.mode"), mode, modes, setMode)}
      ${mode !== "tables" && selectField(t("teams"), teams, counts, (teams) => change({ teams }))}
    </div>
    ${mode !== "solo" && html`<p class="muted">${t(`mode.${mode}.text`)}</p>`}
    ${teams > 0 && checkField(t("set.pick_teams"), pick, (pick_teams) => change({ pick_teams }))}`;
}

/** @param {Settings} value @param {Change} change */
function paceFields(value, change) {
  /** @type {[Settings["hints"], string][]} */
  const hints = /** @type {const} */ (["timed", "free", "off"]).map((each) => [
    each,
    t(`hints.${each}`),
  ]);
  /** @param {"round_seconds" | "countdown_seconds" | "reveal_seconds"} key @param {[number, number]} range */
  const duration = (key, range) =>
    numberField(t(`set.${key}`), value[key], range, (n) => change({ [key]: n }));
  const byHost = value.reveal_seconds === null;
  return html`<div class="fields">
      ${duration("round_seconds", [5, 600])} ${duration("countdown_seconds", [0, 10])}
      ${!byHost && duration("reveal_seconds", [0, 60])}
      ${selectField(t("set.hints"), value.hints, hints, (hints) => change({ hints }))}
    </div>
    ${checkField(t("set.byHost"), byHost, (on) => change({ reveal_seconds: on ? null : 10 }))}
    ${checkField(t("set.dead_ends"), value.dead_ends, (dead_ends) => change({ dead_ends }))}
    ${checkField(t("set.fair"), value.fair, (fair) => change({ fair }))}`;
}

/** @param {Settings} value @param {Change} change */
export const mainSettings = (value, change) =>
  html`${ruleSets(value, change)}${lengthFields(value, change)}${modeFields(value, change)}`;

/** @param {Settings} value @param {Change} change @param {View} [extra] */
export const moreSettings = (value, change, extra) =>
  html`<details class="box" onInvalidCapture=${(/** @type {Event} */ event) =>
    /** @type {Element} */ (event.currentTarget).setAttribute("open", "")}>
    <summary>${t("set.more")}</summary>
    <div class="stack">
      <h2>${t("set.pace")}</h2>
      ${paceFields(value, change)} ${extra}
      <h2>${t("rules.house")}</h2>
      ${ruleFields(value, change)}
      <h2>${t("own.title")}</h2>
      <${OwnHands} rules=${value} onHands=${(/** @type {number[][]} */ hands) => change({ hands })} />
    </div>
  </details>`;

/**
 * What to send of a form: own hands set the number of rounds, and may need higher cards.
 * @param {Partial<Settings>} change @param {Settings} value
 * @returns {Partial<Settings>}
 */
export function toSend(change, value) {
  if (!value.hands) return change;
  const highest = Math.max(value.max_value, ...value.hands.flat());
  return { ...change, max_value: highest, minutes: null, rounds: undefined };
}
