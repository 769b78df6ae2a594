// Which game some settings are, and what picking another does to them.

import { GAMES, type Game } from "../modes/games.ts";
import { offeredModes } from "../modes/occasions.ts";
import type { Settings, Traits } from "../net/protocol.ts";
import { ownCount } from "../rules/fields.tsx";
import { dealsFractions, type SettingsDraft } from "../rules/rule-sets.ts";
import { serverInfo } from "../state/server.ts";
import { tabStorage } from "../state/storage.ts";
import { state } from "../state/store.ts";

/** This server's games. A mode that has no card of its own gets a plain one. */
export function offeredGames(): Record<string, Game> {
  const modes = offeredModes();
  const known = Object.entries(GAMES).filter(([, game]) => modes.includes(game.settings.mode));
  const others = modes.filter((mode) => !(mode in GAMES));
  return Object.fromEntries([...known, ...others.map((mode) => [mode, { settings: { mode } }])]);
}

export const traitsOf = ({ mode }: SettingsDraft): Partial<Traits> =>
  serverInfo().modes[mode] ?? {};

/** The host's own hands are the same for all. */
export const isLevelled = (value: SettingsDraft) =>
  Boolean(traitsOf(value).own_pace && value.levelled && !ownCount(value));

export const holds = (part: Partial<Settings>, value: Record<string, unknown>) =>
  Object.entries(part).every(([key, each]) => value[key] === each);

export function gameOf(value: SettingsDraft) {
  const dealt = { ...value, levelled: isLevelled(value) };
  const fitting = Object.entries(offeredGames()).filter(([, game]) => holds(game.settings, dealt));
  return fitting.pop()?.[0];
}

function usualRules(game: Game | undefined) {
  const { deck, max_value, whole } = serverInfo().defaults;
  return game?.rules ?? { deck, max_value, whole };
}

const usualPause = (game: Game | undefined) => game?.pause ?? serverInfo().defaults.reveal_seconds;

/** Under this is kept the time that a competition had, before its host turned to a warm-up. */
const timeKey = () => `minutes.${state.room?.code}`;

function usualLength(game: Game) {
  const { defaults, limits } = serverInfo();
  const minutes = game.minutes && tabStorage.get(timeKey(), game.minutes);
  return minutes
    ? { minutes, rounds: limits.settings.rounds[1] }
    : { minutes: defaults.minutes, rounds: defaults.rounds };
}

/** Whether the game is a competition, whose stages are planned. */
export const hasStages = (value: SettingsDraft) => Boolean(traitsOf(value).stages && value.stages);

/** The divisions that are in play. A room keeps them through other games. */
export const divisionsOf = (value: SettingsDraft) => (hasStages(value) && value.divisions) || [];

/** The settings that a new room of this game starts from. */
export const startingSettings = (game: Game): Settings => ({
  ...serverInfo().defaults,
  ...usualRules(game),
  reveal_seconds: usualPause(game),
  teams: game.teams ?? 0,
  ...usualLength(game),
  ...game.settings,
});

/** The change that picking a game makes. What the host has set stays, where it can. */
export function switchTo(game: Game, value: SettingsDraft): Partial<Settings> {
  const { defaults } = serverInfo();
  const before = offeredGames()[gameOf(value) ?? ""];
  const next = { ...value, ...game.settings };
  if (before?.minutes && value.minutes) tabStorage.set(timeKey(), value.minutes);
  const keepsFractions = dealsFractions(value) && !isLevelled(next);
  const ownRules = keepsFractions || ownCount(value) || !holds(usualRules(before), value);
  const ownPause = ![usualPause(before), before?.settings.reveal_seconds].includes(
    value.reveal_seconds,
  );
  // Teams that the room has already may have been picked with care.
  const ownTeams =
    value.teams !== (before?.teams ?? 0) ||
    (value.teams > 0 && (state.room?.settings.teams || value.team_names?.some(Boolean)));
  const { counted, timed } = traitsOf(next);
  const lengthFits = value.minutes === null ? value.rounds !== null || !timed : timed && counted;
  // A field that was left empty may be about to go out of sight.
  const emptied = Object.entries(defaults).filter(([key]) =>
    Number.isNaN(value[key as keyof Settings]),
  );
  return {
    ...Object.fromEntries(emptied),
    ...(!ownRules && usualRules(game)),
    ...(!ownPause && { reveal_seconds: usualPause(game) }),
    ...(dealsFractions(value) && !keepsFractions && { difficulty: defaults.difficulty }),
    ...(!ownTeams && { teams: game.teams ?? 0 }),
    ...(!traitsOf(next).teams && { teams: 0 }),
    ...((!lengthFits || game.minutes || before?.minutes) && usualLength(game)),
    ...game.settings,
  };
}

/**
 * Whole settings, as today's will have changed by the time that a queue is sent again. The host's
 * own hands are for one match.
 */
export const asQueued = ({ own_hands: _, ...settings }: SettingsDraft): Settings => ({
  ...settings,
  hands: null,
});
