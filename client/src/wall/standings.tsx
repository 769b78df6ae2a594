// The standings after a hand, and how that hand moved them.

import { useRef } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Leader, Result } from "../net/protocol.ts";
import { awardIcon } from "../results/awards.tsx";
import { teamBox } from "../results/rankings.tsx";
import type { Room } from "../room/types.ts";
import { icon } from "../ui/icons.tsx";
import { box, classes, type View } from "../ui/parts.tsx";
import { person, portrait } from "../ui/people.tsx";
import { teamMark } from "../ui/teams.tsx";
import { MAX_TEAMS, topOnly } from "./parts.tsx";

/** How many leaders the server sends. */
const LISTED = 5;

/** @returns Those who had points before the latest result, if this page saw them. */
export function useEarlierLeaders({ result, settings }: Room): Leader[] | null {
  const seen = useRef(new Map() as Map<number, Leader[] | null>).current;
  if (!result) return null;
  const scorers = (result.leaders ?? []).filter(({ score }) => score > 0);
  seen.set(result.round, settings.hide_ranking ? null : scorers);
  seen.delete(result.round - 2);
  return result.number === 1 ? [] : (seen.get(result.round - 1) ?? null);
}

const mark = (look: string, label: string, sign: View) => (
  <span class={`wall-mark ${look}`} role="img" aria-label={label}>
    {sign}
  </span>
);

/** @param n Places risen, or fallen if it is negative. */
const moveMark = (n: number) =>
  mark(
    "wall-move",
    t(n > 0 ? "moves.up" : "moves.down", { n: Math.abs(n) }),
    `${n > 0 ? "▲" : "▼"}${Math.abs(n)}`,
  );

function row(
  { is_class: isClass, settings }: Room,
  leader: Leader,
  index: number,
  earlier: Leader[] | null,
) {
  const { id, name, score, place, team, streak = 0 } = leader;
  const was = earlier?.find((one) => one.id === id);
  const entered = !was && Boolean(earlier?.length);
  const risen = was ? was.place - place : 0;
  const showsMove = isClass ? risen > 0 : risen !== 0;
  // Somebody from beyond a list that was cut had a score that this page never saw.
  const wasWhole = earlier && earlier.length < (isClass ? 1 : LISTED);
  // Under the handicap, a gain would tell a class whose points count more.
  const showsGain = (was || wasWhole) && !(isClass && settings.handicap);
  const gain = showsGain ? score - (was?.score ?? 0) : 0;
  const from = !earlier ? index : was ? earlier.indexOf(was) : index + 2;
  const style = { "--from": String(from - index), "--seen": earlier && !was ? "0" : "1" };
  return (
    <li key={id} class={classes((risen > 0 || entered) && "rose")} style={style}>
      <span class="place-number">{place}</span>
      {portrait(leader)}
      {teamMark(team)}
      <p class="wall-who">
        {person(name || t("player.removed"))}
        <span>
          {entered && mark("wall-move", t("moves.entered"), "▲")}
          {showsMove && moveMark(risen)}
          {streak > 1 &&
            mark(
              "wall-streak",
              t("moves.streak", { n: streak }),
              <>
                {awardIcon("streak")}
                {streak}
              </>,
            )}
          {gain > 0 && mark("wall-gain", t("result.points", { n: gain }), `+${gain}`)}
        </span>
      </p>
      <b>{score}</b>
    </li>
  );
}

export function standings(
  room: Room,
  { leaders: all = [], teams = [], last }: Pick<Result, "leaders" | "teams"> & { last?: boolean },
  earlier: Leader[] | null,
) {
  const players = Math.max(room.crowd.present, all.length);
  const scorers = all.filter(({ score }) => score > 0);
  const leaders = topOnly(scorers, players).slice(0, teams.length ? MAX_TEAMS : LISTED);
  if (!teams.length && !leaders.length) return null;
  // After a final, everybody has seen who won.
  if (last && room.stage) return null;
  if (last) {
    return (
      <div class="wall-side">
        <p class="wall-held">
          {icon("trophy")}
          {t("moves.held")}
        </p>
      </div>
    );
  }
  const [first, second] = leaders;
  const overtook = earlier?.[0] && first && first.id !== earlier[0].id && second?.place !== 1;
  const rows = leaders.map((leader, index) => row(room, leader, index, earlier));
  const teamScores = teamBox(teams, room, MAX_TEAMS);
  return (
    <div class={classes("wall-side", teamScores && "with-teams")}>
      {teamScores}
      {first && box(t("leaders"), <ol class="ranking wall-standings">{rows}</ol>)}
      {overtook && !teams.length && (
        <p class="wall-news">{t("moves.lead", { name: first.name })}</p>
      )}
    </div>
  );
}

/** Below a hand, on a screen that can scroll. */
export const standingsSoFar = (room: Room) =>
  room.phase === "round" && room.track && standings(room, room.track, null);
