// The fields for house rules, shared by rooms, solo play, the solver and the worksheet.

import { OPS, SIGNS } from "../board/arithmetic.ts";
import { smallHand } from "../board/small.tsx";
import type { BoardRules } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import type { Op, Settings } from "../net/protocol.ts";
import { serverInfo } from "../state/server.ts";
import { checkField, numberField, selectField } from "../ui/forms.tsx";
import {
  applyDeck,
  DECKS,
  type Deck,
  dealsFractions,
  deckOf,
  FRACTIONS,
  hasParts,
  type NumericSetting,
  type Rules,
  type SettingsDraft,
} from "./rule-sets.ts";

/** How many hands of the host's own the match has, if any. */
export const ownCount = ({ hands, own_hands: stored }: Partial<SettingsDraft>) =>
  (hands === undefined ? stored : hands?.length) ?? 0;

/** What choosing fractions has done to the rest of the form. */
export function fractionsNote(value: Rules & Partial<SettingsDraft>) {
  if (!dealsFractions(value)) return null;
  const words = t(ownCount(value) ? "fractions.ownHands" : "fractions.note");
  return (
    <p class="muted" role="status">
      {words}
    </p>
  );
}

const deckLine = (deck: Deck) => `${t(`deck.${deck}`)} · ${t(`deck.${deck}.ages`)}`;

/**
 * The choice of a deck, in one line. Rules that are no deck's go by their own name.
 * @param usual The difficulty to go back to from hands that need a fraction.
 * @param isBrief Then the chosen deck has only its name, to fit a narrow box.
 */
export function deckField(
  value: Rules & Partial<SettingsDraft>,
  change: (change: Partial<Settings>) => void,
  usual: Settings["difficulty"],
  isBrief = false,
  label = t("deck"),
) {
  const chosen = deckOf({ ...value, whole: false });
  const line = (deck: Deck) => (isBrief && deck === chosen ? t(`deck.${deck}`) : deckLine(deck));
  const options = (Object.keys(DECKS) as Deck[]).map((deck): [typeof chosen, string] => [
    deck,
    line(deck),
  ]);
  if (!chosen) options.push([undefined, t("rules.house")]);
  return selectField(
    label,
    chosen,
    options,
    (deck) => deck && change(applyDeck(deck, value, usual)),
  );
}

export const deckExample = (deck: Deck) => (
  <p class="row muted deck-example">
    {smallHand(DECKS[deck].example)}
    <span>{t(`deck.${deck}.text`)}</span>
  </p>
);

/** The same choice, with an example hand. */
export const deckFields: typeof deckField = (value, change, usual) => (
  <>
    {deckField(value, change, usual)}
    {deckOf({ ...value, whole: false }) && deckExample(value.deck)}
    {fractionsNote(value)}
  </>
);

export function operationFields(
  value: BoardRules & Partial<SettingsDraft>,
  change: (change: Partial<Rules>) => void,
) {
  const { ops, whole } = value;
  const toggle = (op: Op, on: boolean) =>
    change({ ops: OPS.filter((each) => (each === op ? on : ops.includes(each))).join("") });
  return (
    <>
      <fieldset class="row">
        <legend>{t("set.ops")}</legend>
        {OPS.map((op) =>
          checkField(`${SIGNS[op]} ${t(`opName.${op}`)}`, ops.includes(op), (on) => toggle(op, on)),
        )}
      </fieldset>
      {dealsFractions(value) ? (
        <p class="muted">{t("fractions.notWhole")}</p>
      ) : (
        !hasParts(value.deck) && checkField(t("set.whole"), whole, (whole) => change({ whole }))
      )}
      {value.deck !== "integers" &&
        checkField(t("set.no_negatives"), Boolean(value.no_negatives), (no_negatives) =>
          change({ no_negatives }),
        )}
    </>
  );
}

/** A field for one of the numeric settings, within the server's limits. */
export const settingField = <Key extends Exclude<NumericSetting, "teams">>(
  key: Key,
  value: Record<Key, number | null>,
  change: (change: Partial<Record<Key, number>>) => void,
) =>
  numberField(t<Phrase>(`set.${key}`), value[key], serverInfo().limits.settings[key], (n) =>
    change({ [key]: n } as Record<Key, number>),
  );

export const ruleFields = (value: Rules, change: (change: Partial<Rules>) => void) => (
  <>
    <div class="fields">
      {settingField("target", value, change)}
      {settingField("cards", value, change)}
      {value.deck === "classic" && settingField("max_value", value, change)}
    </div>
    {operationFields(value, change)}
  </>
);

/** @param ramp Whether there is a last hand to rise towards. */
export function difficultyField(
  value: Settings["difficulty"],
  change: (change: Partial<Settings>) => void,
  ramp: boolean,
  deck: Deck = "classic",
) {
  const levels = ["easy", "medium", "hard", "any", "ramp", "fractions"] as const;
  const options: [Settings["difficulty"], string][] = levels
    .filter((level) => ramp || level !== "ramp")
    .filter((level) => level !== "fractions" || deck === "classic" || value === level)
    .map((level) => [level, t(`difficulty.${level}`)]);
  return selectField(t("set.difficulty"), value, options, (difficulty) =>
    change(dealsFractions({ difficulty }) ? FRACTIONS : { difficulty }),
  );
}
