// What Level the field adds to settings, results and the big screens.

import { inSentence, listed, seconds, t } from "../lang/i18n.ts";
import type { Named, Traits } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
import { icon } from "../ui/icons.tsx";
import { factorText, givesExtraTime, solvedIn } from "./handicap.tsx";

const MOST_NAMED = 4;

/** @returns Null where the switch would do nothing. */
export function handicapEffect(
  { own_pace, first_wins }: Partial<Traits>,
  levelled: boolean,
): "time" | "order" | "points" | null {
  if (own_pace) return levelled ? "points" : null;
  return first_wins ? "time" : "order";
}

export const extraTimeLegend = (room: Room) =>
  givesExtraTime(room) && (
    <p class="muted legend">
      {icon("timer")} {t("handicap.legend")}
    </p>
  );

/** @returns The corrected time, where it is not the real one. */
export function correctedTime(
  answer?: { ms?: number | null; corrected_ms?: number | null } | null,
): string | null {
  const corrected = answer?.corrected_ms;
  return typeof corrected === "number" && corrected !== answer?.ms ? seconds(corrected, 2) : null;
}

/** With extra time, the winner need not have been first. */
export const handicapWinner = (room: Room, name: string | null) =>
  givesExtraTime(room) ? t(name === null ? "handicap.youWon" : "handicap.won", { name }) : null;

/** For the projector and the console: who leads, or else who has extra time. */
export function handicapLine(room: Room) {
  const { crowd, lead, phase, seats, traits } = room;
  if (!givesExtraTime(room) || phase !== "round") return null;
  if (lead && traits.first_wins) return `${solvedIn(lead)} ${t("lead.open")}`;
  const players: readonly (Named & { handicap?: number | null })[] = seats.length
    ? seats
    : crowd.field;
  const names = players.flatMap(({ name, handicap }) =>
    handicap && handicap > 1 ? `${inSentence(name)}\xa0×${factorText(handicap)}` : [],
  );
  const more = names.length - MOST_NAMED;
  const shown = more > 0 ? [...names.slice(0, MOST_NAMED), t("andMore", { n: more })] : names;
  return names.length ? t("handicap.list", { names: listed(shown) }) : null;
}
