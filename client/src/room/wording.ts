// What a room says of a hand, a result and a finish. A mode may put any of it in its own words.

import { seconds, t } from "../lang/i18n.ts";
import type { Result } from "../net/protocol.ts";
import { modeOf } from "./mode.ts";
import type { Room } from "./types.ts";
import { waitsForHost } from "./view.ts";

export function handTitle(room: Room) {
  const { number, settings } = room;
  if (room.traits.own_pace && !(room.you && number)) return t("sprint.title");
  const open = room.traits.own_pace
    ? !settings.own_hands
    : settings.minutes || !(settings.own_hands || settings.rounds);
  const usual = open
    ? t("hand.number", { number })
    : t("hand.of", { number, total: settings.own_hands || settings.rounds });
  return modeOf(room).handTitle?.(room) ?? usual;
}

export const doneCount = ({ crowd: { done, racing } }: Room) =>
  t("hand.done", { done, total: done + racing });

/** After an outage. The result's `winner` is then only one of several. */
export const isTieForFirst = ({ tied, times = [] }: Result) =>
  Boolean(tied) && times[0]?.ms === times[1]?.ms;

/** Whether this player was first, alone or not. */
export const wasFirst = ({ you, mine }: Room, result: Result) =>
  you !== null &&
  (result.winner === you ||
    (isTieForFirst(result) && result.times?.[0]?.ms === (mine.result?.ms ?? null)));

function whoWasFirst(room: Room, result: Result) {
  const { winner, winner_name: name, solved } = result;
  if (result.is_void) return t("stage.void");
  if (isTieForFirst(result)) return t("result.tied");
  const yours = Boolean(room.you) && winner === room.you;
  // Where the host leads, the class may well have solved it aloud.
  const unsolved = waitsForHost(room.traits) ? "result.shown" : "result.nobody";
  if (!yours && !name) return t(solved ? "result.over" : unsolved);
  const other = yours ? null : name;
  return (
    modeOf(room).winnerLine?.(room, other) ?? t(yours ? "result.youWon" : "result.won", { name })
  );
}

/** Whether this player scored without being first. */
const alsoScored = (room: Room, result: Result) =>
  Boolean(room.mine.result?.points) && !wasFirst(room, result);

/** A player's own success comes before somebody else's. */
export const resultTitle = (room: Room, result: Result) =>
  modeOf(room).resultTitle?.(room, result) ??
  (alsoScored(room, result) ? t("result.youSolved") : whoWasFirst(room, result));

/** The same for a screen that everybody sees. */
export const publicResultTitle = (room: Room, result: Result) =>
  whoWasFirst({ ...room, you: null }, result);

/** @param result What the round brought this player, in words. */
export function resultDetail(room: Room, result: Result) {
  const you = room.mine.result;
  if (typeof you?.ms !== "number") return "";
  const time = t("result.time", { time: seconds(you.ms, 2) });
  if (!room.traits.ranked) return time;
  const first = alsoScored(room, result) ? ` ${whoWasFirst(room, result)}` : "";
  return `${time}${you.points ? ` ${t("result.points", { n: you.points })}` : ""}${first}`;
}

/** How a hand of a run ended. The next is on its way, so it is brief. */
export function turnResult({ winner, last }: Result, points: number) {
  const scored = winner && `${t("status.solved")} ${t("result.points", { n: points })}`;
  if (last) return [scored, t("sprint.through")].filter(Boolean).join(" ");
  return scored || t("sprint.passed");
}
