// Which game some settings are, and what picking another does to them.

import { GAMES } from "../modes/games.js";
import { offeredModes } from "../modes/registry.js";
import { ownCount } from "../rules/fields.js";
import { dealsFractions } from "../rules/rule-sets.js";
import { serverInfo, state } from "../state/store.js";

/** This server's games. A mode that has no card of its own gets a plain one.
 * @returns {Record<string, Game>} */
export function offeredGames() {
  const modes = offeredModes();
  const known = Object.entries(GAMES).filter(([, game]) => modes.includes(game.settings.mode));
  const others = modes.filter((mode) => !(mode in GAMES));
  return Object.fromEntries([...known, ...others.map((mode) => [mode, { settings: { mode } }])]);
}

/** @param {SettingsDraft} value @returns {Partial<Traits>} */
export const traitsOf = ({ mode }) => serverInfo().modes[mode] ?? {};

/** The host's own hands are the same for all. @param {SettingsDraft} value */
export const isLevelled = (value) =>
  Boolean(traitsOf(value).own_pace && value.levelled && !ownCount(value));

/** @param {Partial<Settings>} part @param {Record<string, unknown>} value */
const holds = (part, value) => Object.entries(part).every(([key, each]) => value[key] === each);

/** @param {SettingsDraft} value */
export function gameOf(value) {
  const dealt = { ...value, levelled: isLevelled(value) };
  const fitting = Object.entries(offeredGames()).filter(([, game]) => holds(game.settings, dealt));
  return fitting.pop()?.[0];
}

/** @param {Game | undefined} game */
function usualRules(game) {
  const { max_value, whole } = serverInfo().defaults;
  return game?.rules ?? { max_value, whole };
}

/** @param {Game | undefined} game */
const usualPause = (game) => game?.pause ?? serverInfo().defaults.reveal_seconds;

/** The settings that a new room of this game starts from. @param {Game} game @returns {Settings} */
export const startingSettings = (game) => ({
  ...serverInfo().defaults,
  ...usualRules(game),
  reveal_seconds: usualPause(game),
  teams: game.teams ?? 0,
  ...game.settings,
});

/**
 * The change that picking a game makes. What the host has set stays, where it can.
 * @param {Game} game @param {SettingsDraft} value @returns {Partial<Settings>}
 */
export function switchTo(game, value) {
  const { defaults } = serverInfo();
  const before = offeredGames()[gameOf(value) ?? ""];
  const next = { ...value, ...game.settings };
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
    Number.isNaN(value[/** @type {keyof Settings} */ (key)]),
  );
  return {
    ...Object.fromEntries(emptied),
    ...(!ownRules && usualRules(game)),
    ...(!ownPause && { reveal_seconds: usualPause(game) }),
    ...(dealsFractions(value) && !keepsFractions && { difficulty: defaults.difficulty }),
    ...(!ownTeams && { teams: game.teams ?? 0 }),
    ...(!traitsOf(next).teams && { teams: 0 }),
    ...(!lengthFits && { minutes: null, rounds: defaults.rounds }),
    ...game.settings,
  };
}
