// The clock of a match that is timed by minutes.

import { t } from "../lang/i18n.ts";
import { modeOf } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { remaining } from "../room/view.ts";
import { clockFace } from "../ui/parts.tsx";
import { useSecondsOf } from "../ui/redraw.ts";

/** A sprint's one clock is that of its hands. */
const isTimedByMinutes = (room: Room) => room.match_ends_at !== null && !room.traits.own_pace;

export function MatchClock({
  room,
  tag: Tag = "span",
  brief = false,
}: {
  room: Room;
  tag?: "span" | "p" | "li";
  brief?: boolean;
}) {
  const left = remaining(room, room.match_ends_at, performance.now());
  useSecondsOf(left);
  if (!isTimedByMinutes(room)) return null;
  const time = clockFace(left);
  const usual = t(left ? (brief ? "clock.brief" : "host.matchLeft") : "clock.over", { time });
  const words = modeOf(room).matchClock?.(room, left) ?? usual;
  return words && <Tag class="match-clock">{words}</Tag>;
}

/** The same, as an item of the strip above the cards. */
export const clockItem = (room: Room) =>
  isTimedByMinutes(room) && <MatchClock room={room} tag="li" brief />;
