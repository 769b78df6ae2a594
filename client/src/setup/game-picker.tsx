// The lobby's choice of the next game. Each choice takes effect at once, while people arrive.

import { useEffect, useRef, useState } from "preact/hooks";
import { listed, t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { comingSettings, summaryOf, unusualFacts } from "../lobby/next-match.tsx";
import { GAMES } from "../modes/games.ts";
import { NIGHT, occasionOf, SUGGESTED } from "../modes/occasions.ts";
import { sendCommand } from "../net/connection.ts";
import type { Settings } from "../net/protocol.ts";
import { gamesToCome, gameTitle } from "../results/night.tsx";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { deckExample, deckField, difficultyField, ownCount } from "../rules/fields.tsx";
import type { SettingsDraft } from "../rules/rule-sets.ts";
import { server, serverInfo } from "../state/server.ts";
import { showHostScreen } from "../state/store.ts";
import { toast } from "../ui/feedback.tsx";
import { selectField } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { problem } from "../ui/parts.tsx";
import { gameLine, gameName, gamePicture } from "./game-cards.tsx";
import {
  asQueued,
  divisionsOf,
  gameOf,
  holds,
  isLevelled,
  offeredGames,
  switchTo,
  traitsOf,
} from "./games.ts";
import { lengthsFor } from "./lengths.ts";
import { planOf } from "./programme.tsx";
import "./game-picker.css";

type Change = (change: Partial<Settings>) => Promise<boolean>;

/** The coming game's settings. What was asked for shows until the room has it, or refuses. */
function useComingSettings(room: Room): [SettingsDraft, Change] {
  const [asked, setAsked] = useState<Partial<Settings>>({});
  const unanswered = useRef(0);
  useEffect(() => {
    if (!unanswered.current) setAsked({});
  }, [room.settings]);
  const value = { ...comingSettings(room), ...asked };
  const change: Change = async (settings) => {
    setAsked((before) => ({ ...before, ...settings }));
    unanswered.current++;
    const reply = await sendCommand({ type: "configure", settings });
    unanswered.current--;
    if (reply.ok) return true;
    setAsked({});
    toast(explain(reply.refusal, value.target));
    return false;
  };
  return [value, change];
}

async function planNight(value: SettingsDraft, change: Change) {
  const [first, ...rest] = NIGHT.map(([name, length]) => ({
    ...switchTo(GAMES[name], value),
    ...length,
  }));
  if (!(await change(first))) return;
  command({ type: "queue", games: rest.map((game) => asQueued({ ...value, ...game })) });
}

function tiles(room: Room, value: SettingsDraft, change: Change) {
  const games = offeredGames();
  const occasion = occasionOf(room);
  const chosen = room.queue.length ? "night" : gameOf(value);
  // A room that was made for a championship keeps the way back from a warm-up.
  const isForACup = room.seats.some((seat) => seat.class_name);
  const suggested = isForACup
    ? ["championship", ...SUGGESTED[occasion].slice(0, 2)]
    : SUGGESTED[occasion];
  const usual = [...suggested, ...(occasion === "party" ? ["night"] : [])];
  // A game from behind the door takes the last tile's place.
  const names = !chosen || usual.includes(chosen) ? usual : [...usual.slice(0, -1), chosen];
  const pick = async (name: string) => {
    if (name === "night") return planNight(value, change);
    if (room.queue.length && !(await command({ type: "queue", games: [] }))) return;
    change(switchTo(games[name], { ...value, ...(room.queue.length > 0 && room.settings) }));
  };
  const tile = (name: string) => (
    <label key={name}>
      <input
        type="radio"
        name="game"
        checked={name === chosen}
        disabled={Boolean(games[name]?.settings.levelled && ownCount(value))}
        onChange={() => pick(name)}
      />
      <span>
        {gamePicture(name)}
        <b>{gameName(name)}</b>
      </span>
    </label>
  );
  const line = room.queue.length
    ? listed(gamesToCome(room).map(gameTitle))
    : gameLine(chosen ?? "");
  return (
    <>
      <fieldset class="tiles" aria-label={t("set.mode")}>
        {names.map(tile)}
      </fieldset>
      <p class="game-line">{line}</p>
    </>
  );
}

const hasOneDeck = (value: SettingsDraft) => !ownCount(value) && !divisionsOf(value).length;

/** Length, deck and level. Each value says what it is, so the labels are for screen readers. */
function underTheTiles(value: SettingsDraft, change: Change) {
  const lengths = lengthsFor(value);
  const length = lengths.find(([each]) => holds(each, value))?.[0] ?? {};
  const levelled = isLevelled(value);
  const hasLevel = !levelled && !ownCount(value);
  return (
    <div class="quick-choices">
      {lengths.length > 0 && selectField(t("set.length"), length, lengths, change)}
      {hasOneDeck(value) && deckField(value, change, serverInfo().defaults.difficulty, true)}
      {hasLevel && difficultyField(value.difficulty, change, true, value.deck)}
    </div>
  );
}

type Props = {
  room: Room;
  /** For the wall, which has room for the tiles alone. */
  brief?: boolean;
  /** Shows a competition's draw, where the screen can. */
  onPrint?: () => void;
};

export function GamePicker({ room, brief, onPrint }: Props) {
  const [value, change] = useComingSettings(room);
  if (!server.value) return null;
  const isBlocked = traitsOf(value).head_to_head && room.seats.some((seat) => seat.waits_turn);
  const unusual = unusualFacts(value, traitsOf(value));
  return (
    <section class="game-picker">
      {tiles(room, value, change)}
      {problem(Boolean(isBlocked) && t("error.shared_device"))}
      {!brief && underTheTiles(value, change)}
      {!brief && value.deck !== "classic" && hasOneDeck(value) && deckExample(value.deck)}
      {unusual.length > 0 && summaryOf(unusual)}
      {!brief && planOf(room, onPrint)}
      {!brief && (
        <button class="quiet" onClick={() => showHostScreen("settings")}>
          {icon("sliders")}
          {t("tab.settings")}
        </button>
      )}
    </section>
  );
}
