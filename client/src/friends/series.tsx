// How a few friends stand after all their matches, and the call for one more.

import { listed, t } from "../lang/i18n.ts";
import type { Friend } from "../net/protocol.ts";
import { useReveal } from "../results/reveal.ts";
import { command, useQuery } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { icon } from "../ui/icons.tsx";
import { box, classes } from "../ui/parts.tsx";
import { player } from "../ui/people.tsx";
import "./friends.css";

const MOST_FRIENDS = 12;

const isCircle = ({ is_class: isClass, crowd, traits }: Room) =>
  !traits.private && !isClass && crowd.present <= MOST_FRIENDS;

/** From the room's second match. */
export function SeriesBox({ room }: { room: Room }) {
  const isKnown = useReveal(room, room.finished) === 1;
  const isWanted = room.match > 1 && isCircle(room) && isKnown;
  useQuery(isWanted ? { type: "series" } : null, room.finished);
  const friends = (isWanted && room.series?.friends) || [];
  if (!friends.length) return null;
  const row = (one: Friend) => (
    <li key={one.id} class={classes(one.id === room.you && "you")}>
      {player(one)}
      {one.ahead + one.behind > 0 && <small>{t("series.against", one)}</small>}
      <b>{one.wins}</b>
    </li>
  );
  return box(t("series.title"), <ol class="ranking series">{friends.map(row)}</ol>);
}

/** Whether this player has yet to ask for a rematch, and can. */
export const offersRematch = (room: Room) =>
  room.phase === "finished" &&
  isCircle(room) &&
  Boolean(room.you && room.rematch?.every(({ id }) => id !== room.you));

/** @param mayStart Then there is a better button. */
export function rematchCall(room: Room, mayStart: boolean) {
  const { phase, rematch, you } = room;
  if (phase !== "finished" || !rematch || !isCircle(room)) return null;
  const others = rematch.filter(({ id }) => id !== you);
  const names = listed(others.map(({ name }) => name));
  const call = () => command({ type: "call_rematch" });
  const hasCalled = rematch.some(({ id }) => id === you);
  return (
    <>
      {you && !mayStart && (
        <button class={hasCalled ? undefined : "primary"} aria-disabled={hasCalled} onClick={call}>
          {icon(hasCalled ? "check" : "restart")}
          {t("rematch.call")}
        </button>
      )}
      <p role="status">{names && t("rematch.wanted", { names, n: others.length })}</p>
    </>
  );
}
