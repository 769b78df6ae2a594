// The top of a race's result: how the hand went for this player, to be taken in at a glance.

import { t } from "../lang/i18n.ts";
import type { Result } from "../net/protocol.ts";
import { isOfFinal } from "../race/final/finalists.tsx";
import { modeOf } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { ownSeat } from "../room/view.ts";
import { wasFirst } from "../room/wording.ts";
import { type IconName, icon } from "../ui/icons.tsx";
import type { View } from "../ui/parts.tsx";
import { portrait } from "../ui/people.tsx";

const MARKS = { won: "trophy", scored: "check", spared: "check", missed: "cross" } satisfies Record<
  string,
  IconName
>;

/** Whether this player fought the hand as a duel, where only the taker counts. */
export const duelled = ({ stage, you }: Room, result: Result) =>
  Boolean(
    stage?.first_to && stage.finalists.some(({ id }) => id === you) && isOfFinal(stage, result),
  );

function toneOf(room: Room, result: Result): keyof typeof MARKS {
  const own = modeOf(room).outcome?.(room, result);
  if (own) return own;
  if (wasFirst(room, result)) return "won";
  return room.mine.result?.points ? "scored" : "missed";
}

/** @param words The heading and its lines. */
export function ownOutcome(room: Room, result: Result, words: View) {
  const tone = toneOf(room, result);
  // Points that did not keep a player in, or take a hand of the duel, are nothing to cheer.
  const { points = 0, streak = 0 } = (tone !== "missed" && room.mine.result) || {};
  // The words say the points too.
  const gain = points > 0 && !duelled(room, result) && <b aria-hidden="true">+{points}</b>;
  return (
    <header class={`headline own-outcome ${tone}`}>
      <div class="medal">
        {portrait(ownSeat(room))}
        <span>
          {icon(MARKS[tone])}
          {gain}
        </span>
      </div>
      <div>
        {words}
        {streak > 1 && (
          <p class="own-streak">
            {icon("flame")}
            {t("own.streak", { n: streak })}
          </p>
        )}
        {tone === "missed" && <p class="own-miss">{t("own.missed")}</p>}
        {tone === "spared" && <p class="own-miss">{t("own.spared")}</p>}
      </div>
    </header>
  );
}
