// The settings of a match, as a form.

import type { Hand } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import type { Division, Settings } from "../net/protocol.ts";
import { handicapEffect } from "../race/handicap-notes.tsx";
import { modeDescription } from "../room/labels.ts";
import { waitsForHost } from "../room/view.ts";
import {
  deckFields,
  difficultyField,
  ownCount,
  ruleFields,
  settingField,
} from "../rules/fields.tsx";
import type { SettingsDraft } from "../rules/rule-sets.ts";
import { serverInfo } from "../state/server.ts";
import { checkField, selectField } from "../ui/forms.tsx";
import { gameCards } from "./game-cards.tsx";
import { divisionsOf, hasStages, isLevelled, traitsOf } from "./games.ts";
import { teamNameFields } from "./name-fields.tsx";
import { OwnHands } from "./own-hands.tsx";
import { divisionDeckField } from "./programme.tsx";

type Change = (change: Partial<Settings>) => void;

function untimedLength(value: SettingsDraft, change: Change) {
  const endless = value.rounds === null;
  const units: [boolean, string][] = [
    [false, t("set.byHands")],
    [true, t("set.endless")],
  ];
  const set = (on: boolean) => change({ rounds: on ? null : serverInfo().defaults.rounds });
  return (
    <div class="fields">
      {selectField(t("set.length"), endless, units, set)}
      {!endless && settingField("rounds", value, change)}
    </div>
  );
}

export function lengthFields(value: SettingsDraft, change: Change) {
  const { minutes } = value;
  const { defaults, limits } = serverInfo();
  const own = ownCount(value);
  const ownHands = (
    <p class="row">
      <b>{t("own.inUse", { n: own })}</b>
      <button type="button" onClick={() => change({ hands: null })}>
        {t("own.drop")}
      </button>
    </p>
  );
  if (traitsOf(value).own_pace) {
    return (
      <>
        {own > 0 && ownHands}
        {settingField("sprint_seconds", value, change)}
      </>
    );
  }
  if (traitsOf(value).counted === false) return own > 0 && ownHands;
  if (own && minutes === null) return ownHands;
  if (!traitsOf(value).timed) return untimedLength(value, change);
  const units: [boolean, string][] = [
    [false, t("set.byHands")],
    [true, t("set.byMinutes")],
  ];
  const byTime = (timed: boolean) =>
    change(
      timed
        ? { minutes: 10, rounds: limits.settings.rounds[1] }
        : { minutes: null, rounds: defaults.rounds },
    );
  return (
    <>
      {own > 0 && ownHands}
      <div class="fields">
        {selectField(t("set.length"), minutes !== null, units, byTime)}
        {settingField(minutes === null ? "rounds" : "minutes", value, change)}
      </div>
    </>
  );
}

function handicapField(value: SettingsDraft, change: Change) {
  const hasBuzzer = value.buzzer && traitsOf(value).buzzes;
  const effect =
    traitsOf(value).timed &&
    !hasBuzzer &&
    !divisionsOf(value).length &&
    handicapEffect(traitsOf(value), isLevelled(value));
  const set = (handicap: boolean) => change({ handicap });
  return effect && checkField(t("set.handicap"), value.handicap, set, t(`handicap.does.${effect}`));
}

function teamFields(value: SettingsDraft, change: Change) {
  const { limits } = serverInfo();
  const counts: [number, string][] = [[0, t("set.noTeams")]];
  for (let n = 2; n <= limits.settings.teams[1]; n++) counts.push([n, String(n)]);
  return (
    <>
      {selectField(t("teams"), value.teams, counts, (teams) => change({ teams }))}
      {teamNameFields(value, change)}
    </>
  );
}

function gameFields(value: SettingsDraft, change: Change) {
  const { teams, pick_teams: pick } = value;
  const { defaults } = serverInfo();
  const divisions = divisionsOf(value);
  const ownDeck = (own: Division) =>
    divisionDeckField(own, (changed) =>
      change({ divisions: divisions.map((one) => (one === own ? { ...one, ...changed } : one)) }),
    );
  const [levelled, traits] = [isLevelled(value), traitsOf(value)];
  return (
    <>
      <p class="muted">
        {hasStages(value) ? t("game.championship.text") : modeDescription(value.mode)}
      </p>
      {divisions.length ? divisions.map(ownDeck) : deckFields(value, change, defaults.difficulty)}
      {!levelled && !ownCount(value) && difficultyField(value.difficulty, change, true, value.deck)}
      {traits.buzzes &&
        checkField(
          t("set.buzzer"),
          value.buzzer,
          (buzzer) => change({ buzzer }),
          t("set.buzzer.text"),
        )}
      {traits.teams && !waitsForHost(traits) && teamFields(value, change)}
      {teams > 0 && checkField(t("set.pick_teams"), pick, (pick_teams) => change({ pick_teams }))}
    </>
  );
}

function paceFields(value: SettingsDraft, change: Change) {
  const { own_pace: ownPace, timed } = traitsOf(value);
  const timedRounds = timed && !ownPace;
  const hints: [Settings["hints"], string][] = (["timed", "free", "off"] as const).map((each) => [
    each,
    each === "timed" && !timedRounds
      ? t("hints.after", { n: value.round_seconds / 2 })
      : t(`hints.${each}`),
  ]);
  const duration = (key: "round_seconds" | "countdown_seconds") => settingField(key, value, change);
  const pause = value.reveal_seconds;
  const pauses = [...new Set([0, 3, 5, 10, 20, 30, 60, pause ?? 0])].sort((a, b) => a - b);
  const afterHand: [number | null, string][] = [
    [null, t("next.whenYouSay")],
    ...pauses.map((n): [number, string] => [n, t("next.after", { n })]),
  ];
  return (
    <>
      <div class="fields">
        {timedRounds && duration("round_seconds")} {duration("countdown_seconds")}
        {timedRounds &&
          selectField(t("next.hand"), pause, afterHand, (reveal_seconds) =>
            change({ reveal_seconds }),
          )}
        {!(value.buzzer && traitsOf(value).buzzes) &&
          selectField(t("set.hints"), value.hints, hints, (hints) => change({ hints }))}
      </div>
      {checkField(t("set.dead_ends"), value.dead_ends, (dead_ends) => change({ dead_ends }))}
      {checkField(t("set.fair"), value.fair, (fair) => change({ fair }))}
    </>
  );
}

/** @param leading Games to show first. */
export const mainSettings = (value: SettingsDraft, change: Change, leading: string[] = []) => (
  <>
    {gameCards(value, change, leading)}
    {handicapField(value, change)}
    {lengthFields(value, change)}
    {waitsForHost(traitsOf(value)) && teamFields(value, change)}
  </>
);

export const moreSettings = (value: SettingsDraft, change: Change) => (
  <details class="box">
    <summary>{t("set.more")}</summary>
    <div class="stack">
      {gameFields(value, change)}
      <h2>{t("set.pace")}</h2>
      {paceFields(value, change)}
      {!divisionsOf(value).length && (
        <>
          <h2>{t("rules.house")}</h2>
          {ruleFields(value, change)}
          <h2>{t("own.title")}</h2>
          <OwnHands rules={value} onHands={(hands: Hand[] | null) => change({ hands })} />
        </>
      )}
    </div>
  </details>
);
