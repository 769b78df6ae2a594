// Rankings, as players, the projector, the console and the report show them.

import { language, seconds, t } from "../lang/i18n.ts";
import type { Finished, Leader, OwnFinish, OwnResult, Result, TeamScore } from "../net/protocol.ts";
import { modeOf } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { ownSeat, waitsForHost } from "../room/view.ts";
import { box, classes } from "../ui/parts.tsx";
import { person, player, portrait } from "../ui/people.tsx";
import { type TeamNames, teamLabel, teamMark } from "../ui/teams.tsx";
import "./rankings.css";

/** Up to this many are a few friends, and the server keeps no place private. */
const FEW = 5;

/** Somebody who was removed after a match keeps their place, but not their name. */
export const shownName = (name: string) => name || t("player.removed");

export const confetti = () => (
  <div class="confetti" aria-hidden="true">
    {Array.from({ length: 18 }, (_, index) => {
      const style = { left: `${(index * 37) % 97}%`, animationDelay: `${(index * 53) % 400}ms` };
      return <i style={style} />;
    })}
  </div>
);

/** A `note` stands in for the points. */
type Placed = Leader & { note?: string | null };

/** With what the match's mode says of each, where points did not decide the places. */
export function withNotes(room: Room, { settings }: Finished, leaders: Leader[]): Placed[] {
  const played = { ...room, settings };
  return leaders.map((one) => ({ ...one, note: modeOf(played).podiumNote?.(played, one) }));
}

export const leaderList = (leaders: Placed[], you: string | null, names?: TeamNames) => (
  <ol class="ranking">
    {leaders.map(({ id, name, face, score, note, place, team }) => (
      <li key={id} class={classes(id === you && "you")}>
        <span class="place-number">{place}</span>
        {teamMark(team, names)}
        {player({ id, face }, shownName(name))}
        {id === you && <small>{t("you")}</small>}
        {note ? <small>{note}</small> : <b>{score}</b>}
      </li>
    ))}
  </ol>
);

export const teamPoints = (score: number) =>
  score.toLocaleString(language(), { maximumFractionDigits: 2 });

/** A team with nobody in it did not play. */
export function teamList(teams: TeamScore[], most?: number, names?: TeamNames) {
  const rows = teams.filter(({ place }) => place !== null).slice(0, most);
  if (!rows.length) return null;
  return (
    <ol class="ranking teams">
      {rows.map(({ team, score, place }) => (
        <li key={team}>
          <span class="place-number">{score > 0 && place}</span>
          <span class="name">{teamLabel(team, names)}</span>
          <b>{teamPoints(score)}</b>
        </li>
      ))}
    </ol>
  );
}

export function teamBox(teams: TeamScore[], { settings, traits }: Room | Finished, most?: number) {
  const list = teamList(teams, most, settings.team_names);
  return list && box(t(waitsForHost(traits) ? "teams" : "team.scores"), list);
}

export const placesByPoints = (match: Room | Finished) => modeOf(match).placesByPoints ?? true;

/** Those whose place was earned. Where points do not decide, a place can be had with none. */
export function deserving(leaders: Leader[], match: Room | Finished) {
  const byLasting = !placesByPoints(match) && leaders.some(({ score }) => score > 0);
  const isAlone = (place: number) => leaders.filter((one) => one.place === place).length === 1;
  return leaders.filter(({ score, place }) => score > 0 || (byLasting && isAlone(place)));
}

/**
 * A few friends want the whole score line, once there is one. In a class, nobody is listed with
 * nothing.
 * @param finished If they are its.
 */
export function worthListing(room: Room, leaders: Leader[], finished?: Finished) {
  const match = finished ?? room;
  const own = finished ? room.me?.finish : room.mine.result;
  const isFew = (finished?.players ?? room.crowd.present) <= FEW;
  const open = !room.is_class && (isFew || room.settings.all_places) && !own?.low;
  const scorers = deserving(leaders, match);
  return scorers.length && match.traits.first_wins && open ? leaders : scorers;
}

/** The leaders, and the player too if they are further down but not low. */
export function withYou(
  room: Room,
  leaders: Leader[],
  you?: OwnResult | OwnFinish | null,
): Leader[] {
  const { you: id, me } = room;
  if (!you?.place || !me?.score || you.low || !id || leaders.some((one) => one.id === id))
    return leaders;
  const team = "team" in you ? you.team : me.team;
  return [...leaders, { ...ownSeat(room), score: me.score, place: you.place, team }];
}

export const margin = ({ margin_ms: ms }: Result) =>
  typeof ms === "number" && <p class="margin">{t("result.margin", { time: seconds(ms, 3) })}</p>;

export const tieNote = ({ tied }: Result) =>
  Boolean(tied) && <p class="margin tie">{t("result.tied.why")}</p>;

/** A long word gets smaller type, so that a name is not broken. */
export function fitted(name: string) {
  const longest = Math.max(...name.split(/[\s-]/).map((word) => word.length));
  return { fontSize: `${Math.max(0.65, Math.min(1, 7.5 / longest))}em` };
}

export const onPodium = (leaders: Leader[], finished: Finished) =>
  deserving(leaders, finished)
    .filter(({ place }) => place <= 3)
    .slice(0, 3);

const takenStep = ({ id, name, face, score, note, place, team }: Placed, names: TeamNames) => (
  <li key={id} class={`step-${place}`}>
    {portrait({ id, face })}
    <p style={fitted(shownName(name))}>
      {teamMark(team, names)}
      {person(shownName(name))}
    </p>
    <div>
      <b>{place}</b>
      <span>{note ?? `${score} ${t("points", { n: score })}`}</span>
    </div>
  </li>
);

const emptyStep = ({ place }: Leader) => (
  <li class={`step-${place} awaited`}>
    <span role="img" aria-label={t("suspense.hidden")}>
      ?
    </span>
    <div>
      <b>{place}</b>
    </div>
  </li>
);

/**
 * The height of a step goes by the place, so that equals stand level.
 * @param leaders From `onPodium`.
 * @param shown The best place to show.
 */
export const podium = (leaders: Placed[], names: TeamNames, shown = 1) => (
  <ol class="podium">
    {leaders.map((one) => (one.place < shown ? emptyStep(one) : takenStep(one, names)))}
  </ol>
);

export const hasWinner = ({ champion, winning_teams: teams }: Finished) =>
  champion !== null || teams.length > 0;

/**
 * Equal points in different places would look like a mistake.
 * @param leaders Those who are shown.
 */
export function whyNote(finished: Finished, leaders: Leader[]) {
  const own = modeOf(finished).whyNote?.(finished) ?? null;
  if (own !== null) return leaders.length > 0 && own;
  const tied =
    finished.decided_by === "time" ||
    leaders.some(({ score, place }, index) => {
      const above = leaders[index - 1];
      return above?.score === score && above.place !== place;
    });
  return tied && <p class="why">{t("finish.tie")}</p>;
}
