// A night of games: the host queues some, and they follow each other by themselves.

import { useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { matchSummary } from "../lobby/next-match.tsx";
import type { Game } from "../modes/games.ts";
import type { Settings, ShownSettings } from "../net/protocol.ts";
import { gamesToCome, gameTitle, nightTitle } from "../results/night.tsx";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { isRunning } from "../room/view.ts";
import type { SettingsDraft } from "../rules/rule-sets.ts";
import { gameCards } from "../setup/game-cards.tsx";
import { asQueued, gameOf, offeredGames, switchTo } from "../setup/games.ts";
import { lengthFields } from "../setup/settings-form.tsx";
import { server } from "../state/server.ts";
import { toast } from "../ui/feedback.tsx";
import { Confirm } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { Form } from "../ui/parts.tsx";

const MOST_GAMES = 6;

/** A game that waits for the host cannot run by itself. */
const runsAlone = ({ settings }: Game) => settings.reveal_seconds !== null && !settings.stages;

/** What makes a queued game the room's own. The room's title and switches stay as they are. */
function asOwn({ mode, levelled, rounds, minutes, sprint_seconds, teams }: SettingsDraft) {
  return { mode, levelled, rounds, minutes, sprint_seconds, teams, hands: null };
}

function Picker({
  room,
  onAdd,
  onCancel,
}: {
  room: Room;
  onAdd: (game: Settings) => void;
  onCancel: () => void;
}) {
  const [value, setValue] = useState((): Settings => {
    const [today, games] = [asQueued(room.settings), offeredGames()];
    const game = [games[gameOf(today) ?? ""], ...Object.values(games)]
      .filter(Boolean)
      .find(runsAlone);
    const next = { ...today, ...(game && switchTo(game, today)) };
    return { ...next, reveal_seconds: next.reveal_seconds ?? game?.pause ?? 10 };
  });
  const change = (more: Partial<Settings>) => setValue({ ...value, ...more });
  return (
    <Form class="stack" onSubmit={() => onAdd(value)}>
      {gameCards(value, change, [], runsAlone)}
      {lengthFields(value, change)}
      <div class="row">
        <button class="primary">{t("queue.add")}</button>
        <button type="button" onClick={onCancel}>
          {t("cancel")}
        </button>
      </div>
    </Form>
  );
}

function whenTheyRun(room: Room) {
  if (isRunning(room)) return t("queue.afterThis");
  if (room.next_game_at !== null) return t("queue.due");
  return t("queue.atStart");
}

async function newNight() {
  if (await command({ type: "new_night" })) toast(t("night.cleared"));
}

export function NightPlanner({ room }: { room: Room }) {
  const queue = room.queue;
  const [picking, setPicking] = useState(false);
  const [startsOpen] = useState(queue.length > 0);
  const [busy, summary] = [useRef(false), useRef<HTMLElement>(null)];
  if (!server.value) return null;
  // The button that had the focus is about to go.
  const close = () => {
    setPicking(false);
    summary.current?.focus();
  };
  const games = gamesToCome(room);
  const beginsWithOwn = games.length > queue.length;
  const save = async (wanted: SettingsDraft[]) => {
    if (busy.current) return;
    busy.current = true;
    const [first, ...rest] = wanted;
    const isFirstNew = beginsWithOwn && first !== room.settings;
    const queued = (beginsWithOwn ? rest : wanted).map(asQueued);
    const isFirstSet =
      !isFirstNew || (await command({ type: "configure", settings: asOwn(first) }));
    if (isFirstSet && (await command({ type: "queue", games: queued }))) close();
    busy.current = false;
  };
  const row = (game: ShownSettings, index: number) => {
    // The second tap of a double one would find the next game under the finger.
    const remove = ({ detail }: MouseEvent) =>
      detail < 2 && save(games.filter((each) => each !== game));
    const label = t("queue.remove", { number: index + 1, game: gameTitle(game) });
    return (
      <li>
        <b>{index + 1}</b>
        {matchSummary(game)}
        {queue.length > 0 && (
          <button class="round" aria-label={label} title={label} onClick={remove}>
            {icon("cross")}
          </button>
        )}
      </li>
    );
  };
  const full = queue.length >= MOST_GAMES;
  const actions = (
    <div class="row">
      {!full && (
        <button onClick={() => setPicking(true)}>
          {icon("add")}
          {t("queue.pick")}
        </button>
      )}
      {queue.length > 1 && (
        <button onClick={() => save(beginsWithOwn ? [room.settings] : [])}>
          {t("queue.clear")}
        </button>
      )}
      {room.phase === "finished" && (
        <Confirm label={t("night.new")} question={t("night.new.sure")} onConfirm={newNight} />
      )}
    </div>
  );
  const add = (game: Settings) => save([...games, game]);
  return (
    <details class="box planner" open={startsOpen}>
      <summary ref={summary}>{nightTitle(room)}</summary>
      <div class="stack">
        <p class="muted">
          {whenTheyRun(room)} {full && t("queue.full", { n: MOST_GAMES })}
        </p>
        {games.length > 0 && <ol>{games.map(row)}</ol>}
        {picking ? <Picker room={room} onAdd={add} onCancel={close} /> : actions}
      </div>
    </details>
  );
}
