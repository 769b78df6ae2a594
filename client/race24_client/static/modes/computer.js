// Race the computer: a private room with one bot. The device keeps the room, and so the bot goes on
// knowing the player's pace.

import { t } from "../lang/i18n.js";
import { BOT_LEVELS, levelName } from "../room/bots.js";
import { command } from "../room/commands.js";
import { connect } from "../room/entry.js";
import { isRunning } from "../room/view.js";
import { deviceStorage, randomKey, tabStorage } from "../state/storage.js";
import { state, update } from "../state/store.js";
import { icon } from "../ui/parts.js";
import { html } from "../vendor/preact.js";

/** An odd number of hands makes a tie rare, and a beaten player may take their time to finish one. */
const SETTINGS = { mode: "computer", rounds: 7, countdown_seconds: 2, reveal_seconds: null };

/** Whether this tab has had its match started. A reload finds it so, and a new visit does not. */
const isUnderWay = () => tabStorage.get("racingComputer", false);

/** @param {Route} route The address that led here. */
export function enter(route) {
  if (state.route !== route) return;
  addEventListener("hashchange", () => tabStorage.set("racingComputer", null), { once: true });
  // Creating with the same key again returns the same seat.
  const key = deviceStorage.get("computer", "") || randomKey();
  deviceStorage.set("computer", key);
  update({ modes: { ...state.modes, computer: hooks } });
  connect({ type: "create", name: t("report.player"), settings: SETTINGS, key });
}

let starting = false;

/**
 * Starts a match against one bot. Each step may be repeated after a lost connection.
 * @param {Room} room @param {Bot["level"]} [level]
 */
async function race(room, level = room.bots[0]?.level ?? "match") {
  if (starting) return;
  starting = true;
  const kept = room.bots.find((bot) => bot.level === level);
  // A match is over only once its end is stored.
  if (isRunning(room)) await command({ type: "end" });
  /** @type {Command[]} */
  const steps = [];
  if (!kept) steps.push({ type: "add_bot", level });
  for (const bot of room.bots) if (bot !== kept) steps.push({ type: "remove", seat: bot.id });
  steps.push({ type: "start" });
  // Sent together, they take one round trip.
  const stored = await Promise.all(steps.map(command));
  if (stored.every(Boolean) && state.room?.code === room.code)
    tabStorage.set("racingComputer", true);
  starting = false;
}

/** @param {Room} room */
function rematch(room) {
  const button = (/** @type {Bot["level"]} */ level) =>
    html`<button aria-pressed=${level === room.bots[0]?.level} onClick=${() => race(room, level)}>
      ${level === "match" ? t("bot.level.mine") : levelName(level)}
    </button>`;
  return html`<button class="primary" onClick=${() => race(room)}>${icon("play")}${t("start.again")}</button>
    <section class="box">
      <h2>${t("bot.otherLevel")}</h2>
      <div class="levels">${BOT_LEVELS.map(button)}</div>
    </section>`;
}

/** @type {ModeHooks} */
const hooks = {
  afterMatch: rematch,

  onMessage(_before, room, { type }) {
    if (type === "welcome" && (room.phase === "lobby" || !isUnderWay())) race(room);
  },
};

export default hooks;
