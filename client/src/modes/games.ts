// The games that a host can pick. Each is a mode with some settings.

import type { Settings } from "../net/protocol.ts";

/** A card that a host can pick: a mode, and the settings that make it this game. */
export type Game = {
  settings: Partial<Settings> & { mode: string };
  /** It starts with these, and with `pause` seconds for a result, unless the host has set others. */
  rules?: Pick<Settings, "deck" | "max_value" | "whole">;
  pause?: number;
  /** How many teams it opens with, where there are none yet. */
  teams?: number;
  /** It is played by the clock, and opens with this many minutes. */
  minutes?: number;
};

/** What a host picks from. The last game whose `settings` all hold is the one being played. */
export const GAMES = {
  first: { settings: { mode: "first" }, pause: 20 },
  everyone: { settings: { mode: "everyone" }, pause: 10 },
  levelled: {
    settings: { mode: "sprint", levelled: true },
    rules: { deck: "classic", max_value: 13, whole: true },
  },
  lesson: {
    settings: { mode: "everyone", reveal_seconds: null },
    rules: { deck: "single_digits", max_value: 9, whole: true },
  },
  sprint: { settings: { mode: "sprint", levelled: false } },
  tables: { settings: { mode: "tables", stages: false }, pause: 10 },
  championship: { settings: { mode: "tables", stages: true }, pause: 10, minutes: 30 },
  knockout: { settings: { mode: "knockout" }, pause: 10 },
  wall: {
    settings: { mode: "wall", reveal_seconds: null },
    rules: { deck: "single_digits", max_value: 9, whole: true },
    teams: 2,
  },
} satisfies Record<string, Game>;
