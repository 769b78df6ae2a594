// The plan that the server proposes for a competition, and its divisions' decks.

import { t } from "../lang/i18n.ts";
import { steps } from "../modes/tables/steps.tsx";
import type { Division, DivisionDraw, Programme, StageName } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
import { deckField } from "../rules/fields.tsx";
import { rulesOf } from "../rules/rule-sets.ts";
import { icon } from "../ui/icons.tsx";

/** One division's stages, each with its hands. */
export function plannedSteps(programme: Programme, division: DivisionDraw) {
  const { heat_hands: heats, semi_hands: semis, final_hands: final } = programme;
  const hands = { heats: heats + (division.semifinalists ? 0 : semis), semis, final };
  const length = (stage: StageName) => (
    <p class="muted">{t("summary.hands", { n: hands[stage] })}</p>
  );
  return steps(division, undefined, length);
}

export function planOf({ parts, settings }: Room, onPrint?: () => void) {
  const programme = parts.roster?.programme;
  if (!programme?.divisions.some(({ players }) => players)) return null;
  const division = (one: DivisionDraw, at: number) => (
    <>
      {one.name && (
        <p>
          <b>
            <bdi>{one.name}</bdi>
          </b>{" "}
          · {t(`deck.${settings.divisions?.[at]?.deck ?? settings.deck}`)}
        </p>
      )}
      {plannedSteps(programme, one)}
    </>
  );
  return (
    <div class="stack programme">
      {programme.divisions.map(division)}
      <p class="muted">{t("stage.takes", { n: programme.minutes })}</p>
      {onPrint && (
        <button onClick={onPrint}>
          {icon("print")}
          {t("stage.draw.print")}
        </button>
      )}
    </div>
  );
}

export const divisionDeckField = (
  { name, deck = "classic" }: Division,
  pick: (change: Partial<Division>) => void,
) =>
  deckField(
    rulesOf(deck),
    ({ deck }) => pick({ deck }),
    "ramp",
    false,
    t("stage.deckOf", { name }),
  );
