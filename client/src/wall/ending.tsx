// The end of a match: the podium, from third place up, and then the awards.

import { useEffect, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Finished, Leader } from "../net/protocol.ts";
import { AwardList, awardsOf } from "../results/awards.tsx";
import { nightBox } from "../results/night.tsx";
import { confetti, fitted, hasWinner, onPodium, teamBox, whyNote } from "../results/rankings.tsx";
import { useReveal, whatIsComing } from "../results/reveal.ts";
import { goalNote } from "../results/run-summary.tsx";
import { finishTitle } from "../room/finish-wording.ts";
import { modeOf } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { classes } from "../ui/parts.tsx";
import { person, portrait } from "../ui/people.tsx";
import { teamMark } from "../ui/teams.tsx";
import { headline, MAX_TEAMS, topOnly } from "./parts.tsx";

/** How long the champion has the screen to themselves. */
const APPLAUSE_MS = 2500;

const CROWN = (
  <svg class="wall-crown" viewBox="0 0 24 14" aria-hidden="true">
    <path d="M3 13 1 3l6 4 5-6 5 6 6-4-2 10z" />
  </svg>
);

/** The height of a step goes by the place, so that equals stand level. */
function step(room: Room, leader: Leader, shown: boolean) {
  const { id, name, score, place, team } = leader;
  const note = modeOf(room).podiumNote?.(room, leader) ?? `${score} ${t("points", { n: score })}`;
  const who = shown ? (
    <p key="shown" class="wall-placed" style={{ "--fit": fitted(name).fontSize }}>
      {place === 1 && CROWN}
      {portrait(leader)}
      {teamMark(team, room.settings.team_names)}
      {person(name || t("player.removed"))}
    </p>
  ) : (
    <p class="wall-unknown" aria-hidden="true">
      ?
    </p>
  );
  return (
    <li key={id} class={`step-${place}`}>
      {who}
      <div>
        <b>{place}</b>
        {shown && <span>{note}</span>}
      </div>
    </li>
  );
}

export function WallEnding({
  room,
  finished,
  old,
}: {
  room: Room;
  finished: Finished;
  old: boolean;
}) {
  const shown = useReveal(room, finished);
  const known = shown === 1;
  const [after, setAfter] = useState(known);
  useEffect(() => {
    const timer = known ? setTimeout(setAfter, APPLAUSE_MS, true) : undefined;
    return () => clearTimeout(timer);
  }, [known]);
  // The next game may have been picked already.
  const played = { ...room, you: null, settings: finished.settings, traits: finished.traits };
  const leaders = topOnly(onPodium(finished.leaders, finished), finished.players);
  const won = known && hasWinner(finished);
  const teams = Math.max(MAX_TEAMS, finished.winning_teams.length);
  const teamScores = after && teamBox(finished.teams, finished, teams);
  const notes = after ? [whyNote(finished, leaders), goalNote(finished)] : [];
  const prize = after && modeOf(played).afterPodium?.(played, finished);
  const night = after && nightBox(played, finished);
  // The podium takes what room the other parts leave.
  const look = classes(
    "wall-finish",
    won && "won",
    after && "after",
    leaders.length && "with-podium",
    teamScores && "with-teams",
    (teamScores || night) && "with-box",
    notes.some(Boolean) && "with-notes",
    awardsOf(room, finished).length && "with-awards",
    (prize || night) && "with-aside",
  );
  return (
    <div class={look}>
      {won && !old && confetti()}
      {headline(known ? finishTitle(played, finished) : whatIsComing(leaders, shown), won)}
      {leaders.length > 0 && (
        <ol class="wall-podium">{leaders.map((one) => step(played, one, one.place >= shown))}</ol>
      )}
      {after && (
        <>
          {teamScores}
          <div class="wall-notes">{notes}</div>
          <AwardList room={room} finished={finished} />
          <div class="wall-aside">
            {prize}
            {night}
          </div>
        </>
      )}
    </div>
  );
}
