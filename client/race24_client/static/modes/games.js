// The games that a host can pick. Each is a mode with some settings.

/**
 * What a host picks from. The last game whose `settings` all hold is the one being played.
 * @satisfies {Record<string, Game>}
 */
export const GAMES = {
  first: { settings: { mode: "first" }, pause: 20 },
  everyone: { settings: { mode: "everyone" }, pause: 10 },
  levelled: {
    settings: { mode: "sprint", levelled: true },
    rules: { max_value: 13, whole: true },
  },
  lesson: {
    settings: { mode: "everyone", reveal_seconds: null },
    rules: { max_value: 9, whole: true },
  },
  sprint: { settings: { mode: "sprint", levelled: false } },
  tables: { settings: { mode: "tables" }, pause: 10 },
  knockout: { settings: { mode: "knockout" }, pause: 10, putsOut: true },
  wall: {
    settings: { mode: "wall", reveal_seconds: null },
    rules: { max_value: 9, whole: true },
    teams: 2,
  },
};

/** All get the same hands, so that the classes can be compared. */
export const CHAMPIONSHIP = GAMES.sprint;
