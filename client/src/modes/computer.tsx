// Race the computer: a private room with one bot.

import { t } from "../lang/i18n.ts";
import { BOT_LEVELS, levelName } from "../lobby/bots.tsx";
import type { Bot } from "../net/protocol.ts";
import type { Command } from "../net/types.ts";
import { command } from "../room/commands.ts";
import { isStillIn } from "../room/entry.ts";
import type { ModeHooks } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { isRunning } from "../room/view.ts";
import { startClock, stopClock } from "../solo/stopping.ts";
import { tabStorage } from "../state/storage.ts";
import { icon } from "../ui/icons.tsx";

/** Whether this tab has had its match started. A reload finds it so, and a new visit does not. */
const isUnderWay = () => tabStorage.get("racingComputer", false);

let starting = false;

/** Starts a match against one bot. Each step may be repeated after a lost connection. */
async function race(room: Room, level: Bot["level"] = room.bots[0]?.level ?? "match") {
  if (starting) return;
  starting = true;
  const kept = room.bots.find((bot) => bot.level === level);
  // A match is over only once its end is stored.
  if (isRunning(room)) await command({ type: "end" });
  const steps: Command[] = [];
  if (!kept) steps.push({ type: "add_bot", level });
  for (const bot of room.bots) if (bot !== kept) steps.push({ type: "remove", seat: bot.id });
  steps.push({ type: "start" });
  // Sent together, they take one round trip.
  const stored = await Promise.all(steps.map(command));
  if (stored.every(Boolean) && isStillIn(room)) tabStorage.set("racingComputer", true);
  starting = false;
}

function rematch(room: Room) {
  const button = (level: Bot["level"]) => (
    <button aria-pressed={level === room.bots[0]?.level} onClick={() => race(room, level)}>
      {level === "match" ? t("bot.level.mine") : levelName(level)}
    </button>
  );
  return (
    <>
      <button class="primary" onClick={() => race(room)}>
        {icon("play")}
        {t("start.again")}
      </button>
      <section class="box">
        <h2>{t("bot.otherLevel")}</h2>
        <div class="levels">{BOT_LEVELS.map(button)}</div>
      </section>
    </>
  );
}

export default {
  afterMatch: rematch,

  onMessage(_before, room, { type }) {
    if (type !== "welcome") return;
    // The device keeps the room, and may have changed its language since.
    const name = t("report.player");
    if (room.you && room.me?.name !== name) command({ type: "rename", seat: room.you, name });
    if (isRunning(room)) {
      tabStorage.set("racingComputer", true);
      startClock(room);
    } else if (room.phase === "lobby" || !isUnderWay()) race(room);
  },
  onLeave: stopClock,
} satisfies ModeHooks;
