// A night of games: the host queues some, and they follow each other by themselves.

import { t } from "../lang/i18n.js";
import { command } from "../room/commands.js";
import { matchSummary } from "../room/next-match.js";
import { gameTitle, takePlannerWish } from "../room/night.js";
import { isRunning } from "../room/view.js";
import { state } from "../state/store.js";
import { toast } from "../ui/feedback.js";
import { Confirm } from "../ui/forms.js";
import { Form, icon } from "../ui/parts.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { gameCards } from "./game-cards.js";
import { gameOf, offeredGames, switchTo } from "./games.js";
import { lengthFields } from "./settings-form.js";

const MOST_GAMES = 6;

/** A game that waits for the host cannot run by itself. @param {Game} game */
const runsAlone = ({ settings }) => settings.reveal_seconds !== null;

/**
 * Whole settings, as today's will have changed by the time that the list is sent again. The host's
 * own hands are for one match.
 * @param {SettingsDraft} settings @returns {Settings}
 */
const whole = ({ own_hands: _, ...settings }) => ({ ...settings, hands: null });

/** @param {{room: Room, onAdd: (game: Settings) => void, onCancel: () => void}} props */
function Picker({ room, onAdd, onCancel }) {
  const [value, setValue] = useState(
    /** @returns {Settings} */ () => {
      const [today, games] = [whole(room.settings), offeredGames()];
      const game = [games[gameOf(today) ?? ""], ...Object.values(games)]
        .filter(Boolean)
        .find(runsAlone);
      const next = { ...today, ...(game && switchTo(game, today)) };
      return { ...next, reveal_seconds: next.reveal_seconds ?? game?.pause ?? 10 };
    },
  );
  const change = (/** @type {Partial<Settings>} */ more) => setValue({ ...value, ...more });
  return html`<${Form} class="stack" onSubmit=${() => onAdd(value)}>
    ${gameCards(value, change, [], runsAlone)}${lengthFields(value, change)}
    <div class="row">
      <button class="primary">${t("queue.add")}</button>
      <button type="button" onClick=${onCancel}>${t("cancel")}</button>
    </div>
  <//>`;
}

/** @param {Room} room */
function whenTheyRun(room) {
  if (isRunning(room)) return t("queue.afterThis");
  if (room.next_game_at !== null) return t("queue.due");
  return t("queue.afterNext", { game: gameTitle(room.settings) });
}

async function newNight() {
  if (await command({ type: "new_night" })) toast(t("night.cleared"));
}

/** @param {{room: Room}} props */
export function NightPlanner({ room }) {
  const queue = room.queue;
  const [picking, setPicking] = useState(false);
  const [isWanted] = useState(takePlannerWish);
  const [startsOpen] = useState(isWanted || queue.length > 0);
  const [busy, summary] = [useRef(false), useRef(/** @type {HTMLElement | null} */ (null))];
  useEffect(() => {
    if (!isWanted) return;
    summary.current?.focus();
    summary.current?.parentElement?.scrollIntoView({ block: "center" });
  }, []);
  if (!state.info) return null;
  // The button that had the focus is about to go.
  const close = () => {
    setPicking(false);
    summary.current?.focus();
  };
  const save = async (/** @type {SettingsDraft[]} */ games) => {
    if (busy.current) return;
    busy.current = true;
    if (await command({ type: "queue", games: games.map(whole) })) close();
    busy.current = false;
  };
  const row = (/** @type {ShownSettings} */ game, /** @type {number} */ index) => {
    // The second tap of a double one would find the next game under the finger.
    const remove = (/** @type {MouseEvent} */ { detail }) =>
      detail < 2 && save(queue.filter((each) => each !== game));
    const label = t("queue.remove", { number: index + 1, game: gameTitle(game) });
    return html`<li>
      <b>${index + 1}</b>${matchSummary(game)}
      <button class="round" aria-label=${label} title=${label} onClick=${remove}>${icon("cross")}</button>
    </li>`;
  };
  const full = queue.length >= MOST_GAMES;
  const actions = html`<div class="row">
    ${!full && html`<button onClick=${() => setPicking(true)}>${icon("add")}${t("queue.pick")}</button>`}
    ${queue.length > 1 && html`<button onClick=${() => save([])}>${t("queue.clear")}</button>`}
    ${
      room.phase === "finished" &&
      html`<${Confirm} label=${t("night.new")} question=${t("night.new.sure")} onConfirm=${newNight} />`
    }
  </div>`;
  const add = (/** @type {Settings} */ game) => save([...queue, game]);
  return html`<details class="box planner" open=${startsOpen}>
    <summary ref=${summary}>${t(queue.length ? "queue.count" : "queue.title", { n: queue.length })}</summary>
    <div class="stack">
      <p class="muted">${whenTheyRun(room)} ${full && t("queue.full", { n: MOST_GAMES })}</p>
      ${queue.length > 0 && html`<ol>${queue.map(row)}</ol>`}
      ${picking ? html`<${Picker} room=${room} onAdd=${add} onCancel=${close} />` : actions}
    </div>
  </details>`;
}
