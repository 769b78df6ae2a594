// A competition's stages, and a player's place in them, in words.

import { t } from "../../lang/i18n.ts";
import type { Bracket, StageName } from "../../net/protocol.ts";
import type { Room } from "../../room/types.ts";

const MOST_PLAY_OFFS = 3;

export const fieldOf = ({ mode }: Room) => (mode?.type === "tables_field" ? mode : null);

export const seatOf = ({ me }: Room) => (me?.mode?.type === "tables_seat" ? me.mode : null);

/** A player has one, and a wall has one for each division. */
export const bracketsOf = (room: Room) => fieldOf(room)?.brackets ?? [];

export const isPlayOff = (room: Room) => Boolean(fieldOf(room)?.is_play_off);

export const stageName = (stage: StageName) => t(`stage.${stage}`);

/** A small division's heats go on through the others' semi-finals. */
const furthest = (brackets: Bracket[]): Bracket | undefined =>
  brackets.find(({ stage }) => stage !== "heats") ??
  brackets.find(({ next_stage: next }) => next === "semis") ??
  brackets[0];

/** @returns Null where the hand's number in the match says enough. */
export function stageTitle(room: Room) {
  const bracket = furthest(bracketsOf(room));
  const extra = room.number - (bracket?.last ?? 0);
  // A small division's heats also go on through the others' play-off.
  if (isPlayOff(room) && extra > 0)
    return t("stage.playOff.hand", { number: extra, total: Math.max(extra, MOST_PLAY_OFFS) });
  if (!bracket?.last || !(room.settings.stages || bracket.stage === "final")) return null;
  const { stage, first, last } = bracket;
  const [number, total] = [room.number - first + 1, last - first + 1];
  return `${stageName(stage)} · ${t("hand.of", { number, total })}`;
}

export const goingOn = ({ next_stage: next, semifinalists, finalists }: Bracket) =>
  next === "semis" ? semifinalists : finalists;

/** Whether the stage is over, and it is known who goes on. */
export const isCut = (bracket: Bracket) =>
  bracket.is_over && bracket.next_stage !== null && goingOn(bracket) > 0 && !bracket.tied;

/** The stage that waits to begin, if one does. */
export function comingStage(room: Room) {
  const brackets = bracketsOf(room);
  const isSettled = room.phase === "reveal" && !brackets.some(({ tied: n }) => n);
  return (isSettled && brackets.find(isCut)?.next_stage) || null;
}

export function cutLine(bracket: Bracket) {
  const { next_stage: next } = bracket;
  return next && next !== "heats" ? t(`stage.cut.${next}`, { n: goingOn(bracket) }) : null;
}

/** What has just been decided for this player, or null in the middle of a stage. */
export function verdict(room: Room) {
  const [seat, [bracket]] = [seatOf(room), bracketsOf(room)];
  if (!seat || !bracket?.is_over || !room.mine.result) return null;
  if (seat.status === "tied") return t("stage.youAreTied");
  if (seat.status === "through")
    return t(bracket.next_stage === "semis" ? "stage.through.semis" : "stage.through.final");
  const hasJustGone = seat.status === "out" && seat.reached === bracket.stage;
  return hasJustGone ? t("stage.wentOut") : null;
}

/** What this player needs, and what comes next. */
export function outlook(room: Room) {
  const [seat, [bracket]] = [seatOf(room), bracketsOf(room)];
  if (!seat || !bracket) return null;
  const { status, behind, points } = seat;
  if (status === "tied") return t("stage.playOff.how");
  if (status === "out") return t("knockout.playOn");
  if (status === "through") return t(bracket.tied ? "stage.othersPlayOff" : "stage.afresh");
  if (bracket.is_over) return bracket.tied ? t("stage.othersPlayOff") : null;
  if (bracket.stage === "final") return t("stage.inFinal");
  if (behind === null) return cutLine(bracket);
  const need = behind
    ? t("stage.behind", { n: behind })
    : t(points ? "stage.enough" : "stage.score");
  return `${cutLine(bracket)} ${need}`;
}

/** The host is told the rows that a wall may not show, in the list of her seats. */
export function bracketsForTheHost(room: Room): Bracket[] {
  return bracketsOf(room).map((bracket, division) => {
    const rows = room.seats.flatMap(({ id, name, face, place, score, reached }) => {
      if (!place || !reached || (reached.division ?? 0) !== division) return [];
      const { status, points } = reached;
      const counts = room.finished
        ? score
        : status !== "out" && (points || status !== "in" || bracket.stage === "final");
      return counts ? { id, name, face, place, status, score: points } : [];
    });
    rows.sort((a, b) => a.place - b.place);
    // Those who have yet to play off share a place.
    const tied = rows.filter(({ status }) => status === "tied");
    for (const row of tied) row.place = (tied.find((one) => one.score === row.score) ?? row).place;
    return { ...bracket, rows };
  });
}
