// The host's way to add computer players, and to take them out.

import { useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Bot } from "../net/protocol.ts";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { selectField } from "../ui/forms.tsx";
import { icon, iconButton } from "../ui/icons.tsx";
import { player } from "../ui/people.tsx";

export const BOT_LEVELS: Bot["level"][] = ["match", 1, 2, 3, 4, 5];

export const levelName = (level: Bot["level"]) => t(`bot.level.${level}`);

const botRow = ({ id, name, level }: Bot) => (
  <li key={id}>
    {player({ id, name })}
    <small>{levelName(level)}</small>
    {iconButton("cross", t("bot.remove", { name }), () => command({ type: "remove", seat: id }))}
  </li>
);

export function BotPicker({ room }: { room: Room }) {
  const [level, setLevel] = useState(BOT_LEVELS[0]);
  // On a slow connection nothing shows at first, and a host taps again.
  const adding = useRef(false);
  const add = async () => {
    if (adding.current) return;
    adding.current = true;
    await command({ type: "add_bot", level });
    adding.current = false;
  };
  if (!room.traits.ranked) return null;
  const levels: [Bot["level"], string][] = BOT_LEVELS.map((each) => [each, levelName(each)]);
  return (
    <details class="box bots">
      <summary>{t("bot.title")}</summary>
      <div class="stack">
        {selectField(t("bot.level"), level, levels, setLevel)}
        <button onClick={add}>
          {icon("robot")}
          {t("bot.add")}
        </button>
        {room.bots.length > 0 && <ul>{room.bots.map(botRow)}</ul>}
      </div>
    </details>
  );
}
