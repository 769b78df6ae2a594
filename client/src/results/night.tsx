// A night of matches: its standings, and the queued game that comes next.

import { t } from "../lang/i18n.ts";
import type { Finished, Leader, ShownSettings } from "../net/protocol.ts";
import { modeTitle } from "../room/labels.ts";
import type { Room } from "../room/types.ts";
import { isRunning, remaining } from "../room/view.ts";
import { server } from "../state/server.ts";
import { icon } from "../ui/icons.tsx";
import { classes } from "../ui/parts.tsx";
import { person, portrait } from "../ui/people.tsx";
import { useSecondsOf } from "../ui/redraw.ts";
import "./night.css";

export function gameTitle({ mode, levelled, stages }: ShownSettings) {
  if (stages) return t("game.championship");
  return levelled && server.value?.modes[mode]?.own_pace ? t("game.levelled") : modeTitle(mode);
}

/** Nothing until the night's second match. */
export function nightBox({ you, me }: Room, { night }: Finished) {
  if (!night) return null;
  const { leaders, matches } = night;
  const { place = null, points = 0 } = me?.night ?? {};
  const row = (one: Leader) => (
    <li key={one.id} class={classes(one.id === you && "you")}>
      <span class="place-number">{one.place}</span>
      {portrait(one)}
      {person(one.name || t("player.removed"))}
      {one.id === you && <small>{t("you")}</small>}
      <b>{one.score}</b>
    </li>
  );
  const unlisted = you && points > 0 && !leaders.some(({ id }) => id === you);
  if (!leaders.length && !unlisted) return null;
  return (
    <section class="box night">
      <h2>{t("night.title", { n: matches })}</h2>
      {leaders.length > 0 && <ol class="ranking">{leaders.map(row)}</ol>}
      {unlisted && (
        <p>
          {t("night.yours", { n: points })} {place && t("night.place", { place })}
        </p>
      )}
    </section>
  );
}

/** Between matches. Before the first, the queue has no clock. */
export function NextGame({ room }: { room: Room }) {
  const { queue, next_game_at: due } = room;
  const left = remaining(room, due, performance.now());
  useSecondsOf(left);
  if (due === null || !queue.length || isRunning(room)) return null;
  const game = gameTitle(queue[0]) + (queue.length > 1 ? ` (+${queue.length - 1})` : "");
  return (
    <p class="next-game">
      <b>
        {icon("timer")}
        {t("night.next", { game })}
      </b>
      <span role="timer">{t("night.in", { n: Math.ceil(left / 1000) })}</span>
    </p>
  );
}

/** Until the queue has its clock, the room's own game comes first, and so is one of the night's. */
export const gamesToCome = (room: Room): ShownSettings[] =>
  isRunning(room) || room.next_game_at !== null ? room.queue : [room.settings, ...room.queue];

export const nightTitle = (room: Room) =>
  room.queue.length ? t("queue.count", { n: gamesToCome(room).length }) : t("queue.title");
