// What the big screen's scenes share.

import type { Leader, Named } from "../net/protocol.ts";
import { modeOf } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { isRunning } from "../room/view.ts";
import { icon } from "../ui/icons.tsx";
import { portrait } from "../ui/people.tsx";

export const MAX_TEAMS = 3;

/** In a small room the top five would be everybody. */
export const topOnly = (leaders: Leader[], players: number) =>
  leaders.filter(({ place }) => place <= Math.max(1, players * 0.75));

/**
 * A headline that keeps to one line, however long the name in it.
 * @param seat Its face stands for the trophy.
 */
export const headline = (text: string, trophy?: unknown, seat?: Named) => (
  <h1 class="wall-headline" style={{ "--letters": String(text.length + 3) }}>
    {trophy && (seat ? portrait(seat) : icon("trophy"))}
    {text}
  </h1>
);

export const scoreboardOf = (room: Room) => isRunning(room) && modeOf(room).scoreboard?.(room);

export const roomTitle = ({ settings: { title } }: Room) =>
  title && <bdi class="name room-name">{title}</bdi>;

/** As in pocket.css. */
export const onPhone = () => matchMedia("(max-width: 40em)").matches;
