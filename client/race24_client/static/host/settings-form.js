// The settings of a match, as a form.

import { t } from "../lang/i18n.js";
import { handicapEffect } from "../room/handicap-notes.js";
import { modeDescription } from "../room/labels.js";
import { waitsForHost } from "../room/view.js";
import { difficultyField, ownCount, ruleFields, ruleSets, settingField } from "../rules/fields.js";
import { serverInfo } from "../state/store.js";
import { checkField, selectField } from "../ui/forms.js";
import { html } from "../vendor/preact.js";
import { gameCards } from "./game-cards.js";
import { isLevelled, traitsOf } from "./games.js";
import { teamNameFields } from "./name-fields.js";
import { OwnHands } from "./own-hands.js";

/** @typedef {(change: Partial<Settings>) => void} Change */

/** @param {SettingsDraft} value @param {Change} change */
function untimedLength(value, change) {
  const endless = value.rounds === null;
  /** @type {[boolean, string][]} */
  const units = [
    [false, t("set.byHands")],
    [true, t("set.endless")],
  ];
  const set = (/** @type {boolean} */ on) =>
    change({ rounds: on ? null : serverInfo().defaults.rounds });
  return html`<div class="fields">
    ${selectField(t("set.length"), endless, units, set)}
    ${!endless && settingField("rounds", value, change)}
  </div>`;
}

/** @param {SettingsDraft} value @param {Change} change */
export function lengthFields(value, change) {
  const { minutes } = value;
  const { defaults, limits } = serverInfo();
  const own = ownCount(value);
  const ownHands = html`<p class="row">
    <b>${t("own.inUse", { n: own })}</b>
    <button type="button" onClick=${() => change({ hands: null })}>${t("own.drop")}</button>
  </p>`;
  if (traitsOf(value).own_pace) {
    return html`${own > 0 && ownHands}${settingField("sprint_seconds", value, change)}`;
  }
  if (traitsOf(value).counted === false) return own > 0 && ownHands;
  if (own && minutes === null) return ownHands;
  if (!traitsOf(value).timed) return untimedLength(value, change);
  /** @type {[boolean, string][]} */
  const units = [
    [false, t("set.byHands")],
    [true, t("set.byMinutes")],
  ];
  const byTime = (/** @type {boolean} */ timed) =>
    change(
      timed
        ? { minutes: 10, rounds: limits.settings.rounds[1] }
        : { minutes: null, rounds: defaults.rounds },
    );
  return html`${own > 0 && ownHands}<div class="fields">
    ${selectField(t("set.length"), minutes !== null, units, byTime)}
    ${settingField(minutes === null ? "rounds" : "minutes", value, change)}
  </div>`;
}

/** @param {SettingsDraft} value @param {Change} change */
function handicapField(value, change) {
  const effect = traitsOf(value).timed && handicapEffect(traitsOf(value), isLevelled(value));
  const set = (/** @type {boolean} */ handicap) => change({ handicap });
  return effect && checkField(t("set.handicap"), value.handicap, set, t(`handicap.does.${effect}`));
}

/** @param {SettingsDraft} value @param {Change} change */
function teamFields(value, change) {
  const { limits } = serverInfo();
  /** @type {[number, string][]} */
  const counts = [[0, t("set.noTeams")]];
  for (let n = 2; n <= limits.settings.teams[1]; n++) counts.push([n, String(n)]);
  return html`${selectField(t("teams"), value.teams, counts, (teams) => change({ teams }))}
    ${teamNameFields(value, change)}`;
}

/** @param {SettingsDraft} value @param {Change} change */
function gameFields(value, change) {
  const { teams, pick_teams: pick } = value;
  const { defaults } = serverInfo();
  const [levelled, traits] = [isLevelled(value), traitsOf(value)];
  return html`<p class="muted">${modeDescription(value.mode)}</p>
    ${ruleSets(value, change, defaults.difficulty, levelled)}
    ${!levelled && !ownCount(value) && difficultyField(value.difficulty, change, true)}
    ${traits.teams && !waitsForHost(traits) && teamFields(value, change)}
    ${teams > 0 && checkField(t("set.pick_teams"), pick, (pick_teams) => change({ pick_teams }))}`;
}

/** @param {SettingsDraft} value @param {Change} change */
function paceFields(value, change) {
  const { own_pace: ownPace, timed } = traitsOf(value);
  const timedRounds = timed && !ownPace;
  /** @type {[Settings["hints"], string][]} */
  const hints = /** @type {const} */ (["timed", "free", "off"]).map((each) => [
    each,
    each === "timed" && !timedRounds
      ? t("hints.after", { n: value.round_seconds / 2 })
      : t(`hints.${each}`),
  ]);
  /** @param {"round_seconds" | "countdown_seconds" | "reveal_seconds"} key */
  const duration = (key) => settingField(key, value, change);
  const byHost = value.reveal_seconds === null;
  return html`<div class="fields">
      ${timedRounds && duration("round_seconds")} ${duration("countdown_seconds")}
      ${timedRounds && !byHost && duration("reveal_seconds")}
      ${selectField(t("set.hints"), value.hints, hints, (hints) => change({ hints }))}
    </div>
    ${timedRounds && checkField(t("set.byHost"), byHost, (on) => change({ reveal_seconds: on ? null : 10 }))}
    ${checkField(t("set.dead_ends"), value.dead_ends, (dead_ends) => change({ dead_ends }))}
    ${checkField(t("set.fair"), value.fair, (fair) => change({ fair }))}`;
}

/** @param {SettingsDraft} value @param {Change} change @param {string[]} [leading] Games to show first.
 * @param {(game: Game) => boolean} [suits] */
export const mainSettings = (value, change, leading = [], suits) =>
  html`${gameCards(value, change, leading, suits)}${handicapField(value, change)}${lengthFields(value, change)}
    ${waitsForHost(traitsOf(value)) && teamFields(value, change)}`;

/** @param {SettingsDraft} value @param {Change} change @param {View} [extra] */
export const moreSettings = (value, change, extra) =>
  html`<details class="box">
    <summary>${t("set.more")}</summary>
    <div class="stack">
      ${gameFields(value, change)}
      <h2>${t("set.pace")}</h2>
      ${paceFields(value, change)} ${extra}
      <h2>${t("rules.house")}</h2>
      ${ruleFields(value, change)}
      <h2>${t("own.title")}</h2>
      <${OwnHands} rules=${value} onHands=${(/** @type {number[][] | null} */ hands) => change({ hands })} />
    </div>
  </details>`;
