// A match's length as one choice, in whatever unit its game counts.

import { t } from "../lang/i18n.ts";
import { sprintLength } from "../lobby/next-match.tsx";
import type { Settings } from "../net/protocol.ts";
import { ownCount } from "../rules/fields.tsx";
import type { SettingsDraft } from "../rules/rule-sets.ts";
import { serverInfo } from "../state/server.ts";
import { hasStages, traitsOf } from "./games.ts";

export const COMPETITION_MINUTES = [15, 20, 30, 45, 60];

type Length = [change: Partial<Settings>, label: string];

const withOwn = (usual: number[], own: number | null) =>
  [...new Set(own === null ? usual : [...usual, own])].sort((a, b) => a - b);

/** The usual lengths, and the one that is set. None, if the game or its hands settle that. */
export function lengthsFor(value: SettingsDraft): Length[] {
  const { own_pace: ownPace, counted, timed } = traitsOf(value);
  if (ownPace) {
    return withOwn([60, 120, 180, 300, 600], value.sprint_seconds).map((n) => [
      { sprint_seconds: n },
      sprintLength(n),
    ]);
  }
  if (counted === false || ownCount(value)) return [];
  const hands = withOwn(
    hasStages(value) ? [] : [5, 10, 15, 20],
    value.minutes === null ? value.rounds : null,
  ).map((n): Length => [{ rounds: n, minutes: null }, t("summary.hands", { n })]);
  if (!timed) return [...hands, [{ rounds: null }, t("set.endless")]];
  const most = serverInfo().limits.settings.rounds[1];
  const minutes = withOwn(hasStages(value) ? COMPETITION_MINUTES : [5, 10, 20], value.minutes).map(
    (n): Length => [
      { minutes: n, rounds: n === value.minutes ? value.rounds : most },
      t("summary.minutes", { n }),
    ],
  );
  return [...hands, ...minutes];
}
