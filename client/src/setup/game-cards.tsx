// The pictured cards from which a host picks a game.

import { isPhrase, t } from "../lang/i18n.ts";
import type { Game } from "../modes/games.ts";
import type { Settings } from "../net/protocol.ts";
import { modeTitle } from "../room/labels.ts";
import { ownCount } from "../rules/fields.tsx";
import type { SettingsDraft } from "../rules/rule-sets.ts";
import { tilePicture } from "../ui/icons.tsx";
import { gameOf, offeredGames, switchTo } from "./games.ts";

const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const seatsAround = (x: number, y: number) =>
  disc(x - 9.5, y, 1) + disc(x + 9.5, y, 1) + disc(x, y - 9.5, 1) + disc(x, y + 9.5, 1);

/** Shapes to fill, and lines to draw. */
const PICTURES: Record<string, [gold: string, white: string]> = {
  first: ["M16 9h16v10a8 8 0 0 1-16 0z", "M15 12H9q0 9 7 10m17-10h6q0 9-7 10M24 28v10m-7 1h14"],
  everyone: [
    disc(11, 28, 3.5) + disc(24, 28, 3.5) + disc(37, 28, 3.5),
    "M6 40q5-8 10 0m3 0q5-8 10 0m3 0q5-8 10 0M7 15l3 3 5-7m5 4 3 3 5-7m5 4 3 3 5-7",
  ],
  levelled: [
    disc(12, 26, 3.5) + disc(24, 18, 3.5) + disc(36, 10, 3.5),
    "M6 41v-7h12v-8h12v-8h12v23z",
  ],
  lesson: ["M13 15h4v8h-4zm9 0h4v8h-4zm9 0h4v8h-4z", "M7 9h34v20H7zm11 20-4 11m16-11 4 11"],
  sprint: ["M28 27v-8a8 8 0 0 1 8 8z", `${disc(28, 27, 13)}M24 8h8m-4 0v6M5 21h5m-6 6h6m-5 6h5`],
  tables: [disc(15, 16, 4.5) + disc(33, 32, 4.5), seatsAround(15, 16) + seatsAround(33, 32)],
  championship: ["M19 17h10v24H19z", `M19 26H8v15h32V31H29${disc(24, 9, 2.5)}`],
  knockout: [disc(38, 24, 4.5), "M6 9h9v10H6m0 10h9v10H6m9-25h10v20H15m10-10h7"],
  night: ["M27 9a15 15 0 1 0 12 21A13 13 0 0 1 27 9", "M37 9v8m-4-4h8"],
  wall: [
    "M14 13h4v7h-4zm8 0h4v7h-4zm8 0h4v7h-4z",
    `M8 7h32v19H8z${[11, 24, 37].map((x) => `${disc(x, 34, 2.5)}M${x - 5} 43q5-7 10 0`).join("")}`,
  ],
};
const PLAIN = ["M16 12h16v24H16z", ""];

export const gamePicture = (name: string) => tilePicture(PICTURES[name] ?? PLAIN);

const phrase = (key: string) => (isPhrase(key) ? t(key) : null);

export const gameName = (name: string) => phrase(`game.${name}`) ?? modeTitle(name);
export const gameLine = (name: string) => phrase(`game.${name}.line`);

/**
 * @param leading The games to show first.
 * @param suits Which games to show at all.
 */
export function gameCards(
  value: SettingsDraft,
  change: (change: Partial<Settings>) => void,
  leading: string[],
  suits: (game: Game) => boolean = () => true,
) {
  const [games, chosen] = [offeredGames(), gameOf(value)];
  const names = [...new Set([...leading, ...Object.keys(games)])].filter(
    (name) => name in games && suits(games[name]),
  );
  const card = (name: string) => {
    const game = games[name];
    const barred = Boolean(game.settings.levelled && ownCount(value));
    return (
      <label key={name}>
        <input
          type="radio"
          name="game"
          checked={name === chosen}
          disabled={barred}
          onChange={() => change(switchTo(game, value))}
        />
        {gamePicture(name)}
        <span>
          <b>{gameName(name)}</b>
          <small>{barred ? t("game.notWithOwn") : gameLine(name)}</small>
        </span>
      </label>
    );
  };
  return (
    <fieldset class="choices games">
      <legend>{t("set.mode")}</legend>
      {names.map(card)}
    </fieldset>
  );
}
