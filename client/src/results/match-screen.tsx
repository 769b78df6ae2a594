// What a player sees after a match: its standings, or the lobby of the next one.

import { isCoached } from "../coach/solo-screen.tsx";
import { SeriesBox } from "../friends/series.tsx";
import { t } from "../lang/i18n.ts";
import { inLobby } from "../lobby/between.ts";
import { wholeRoom, wholeStandings } from "../lobby/everybody.tsx";
import { comingSummary, isNewGame, matchSummary, StartButton } from "../lobby/next-match.tsx";
import { Lobby } from "../lobby/screen.tsx";
import type { Finished } from "../net/protocol.ts";
import { reactions } from "../race/reactions.tsx";
import { command, useQuery } from "../room/commands.ts";
import { finishDetail, finishTitle } from "../room/finish-wording.ts";
import { modeOf } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { ownRounds } from "../room/view.ts";
import { state } from "../state/store.ts";
import type { Route } from "../state/types.ts";
import { fold } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { box, classes } from "../ui/parts.tsx";
import { useRedraw } from "../ui/redraw.ts";
import { teamLabel } from "../ui/teams.tsx";
import { AwardList } from "./awards.tsx";
import { nightBox } from "./night.tsx";
import {
  confetti,
  hasWinner,
  leaderList,
  onPodium,
  podium,
  teamBox,
  whyNote,
  withNotes,
  withYou,
  worthListing,
} from "./rankings.tsx";
import { praise, recapList, replayButton } from "./recap.tsx";
import { useReveal } from "./reveal.ts";
import { goalNote, runSummary } from "./run-summary.tsx";
import { Suspense } from "./suspense.tsx";

function nextMatch(room: Room, toLobby: () => void) {
  const change = () => (inLobby(room) ? toLobby() : command({ type: "lobby" }));
  return (
    <section class="stack next-match">
      {isNewGame(room) && room.next_game_at === null && (
        <div>
          <h2>{t("lobby.next")}</h2>
          {comingSummary(room)}
        </div>
      )}
      <StartButton room={room} again />
      {room.host && <button onClick={change}>{t("lobby.change")}</button>}
    </section>
  );
}

function hasWon(room: Room, { champion, winning_teams: teams }: Finished) {
  const you = room.me?.finish;
  if (!you?.score) return false;
  return champion?.id === room.you || (you.team !== null && teams.includes(you.team));
}

/** All that it says of the match comes from `finished`: the room's settings may have moved on. */
function LastMatch({
  room,
  finished,
  toLobby,
}: {
  room: Room;
  finished: Finished;
  toLobby: () => void;
}) {
  const { match, players, settings, traits } = finished;
  const you = room.me?.finish;
  const names = settings.team_names;
  const played = { ...room, settings };
  useQuery(you ? { type: "recap" } : null, match);
  const rounds = you ? ownRounds(room) : [];
  const leaders = traits.ranked ? worthListing(room, finished.leaders, finished) : [];
  const top = onPodium(leaders, finished);
  const listed = traits.ranked ? withYou(room, leaders, you) : [];
  const rest = listed.slice(top.length);
  const solved = you && you.solved > 0 && t("finish.solved", { n: you.solved });
  const ownEnding = modeOf(room).afterMatch?.(room) ?? null;
  const outcome = [
    traits.ranked && you?.run && runSummary(you, you.run),
    top.length > 0 && podium(withNotes(room, finished, top), names),
    rest.length > 0 && leaderList(withNotes(room, finished, rest), room.you, names),
    modeOf(played).afterPodium?.(played, finished),
    goalNote(finished),
    teamBox(finished.teams, finished),
    ownEnding,
  ];
  const recap = rounds.length > 0 && box(t("recap.title"), recapList(rounds, traits));
  const more = (
    <>
      {traits.ranked && matchSummary(settings, traits)}
      {traits.ranked && <AwardList room={room} finished={finished} />}
      {top.length > 0 && players > listed.length && wholeStandings(room, finished)}
      {room.settings.teams > 0 && wholeRoom(room)}
      {recap}
      {!room.host && <button onClick={toLobby}>{t("lobby.open")}</button>}
    </>
  );
  const onward = [
    ownEnding === null && nextMatch(room, toLobby),
    !isCoached() && replayButton(rounds, finished),
    nightBox(room, finished),
    traits.ranked && <SeriesBox room={room} />,
    traits.private ? recap : fold(t("finish.more"), more),
    reactions(room, true),
  ];
  const trophy = traits.ranked ? hasWinner(finished) : solved;
  // On a phone, the way on lies in a tray over the foot of the page.
  const tray =
    ownEnding === null && classes("over-tray", room.host && room.queue.length && "over-tall-tray");
  return (
    <section class={classes("reveal", tray)}>
      {hasWon(room, finished) && (traits.private || !inLobby(room)) && confetti()}
      <header class="headline">
        <h1>
          {trophy && icon("trophy")}
          {finishTitle(room, finished)}
        </h1>
        <p>{traits.ranked ? finishDetail(room, finished) : solved}</p>
        {whyNote(finished, leaders)}
        {settings.handicap && !traits.own_pace && <p class="why">{t("handicap.match")}</p>}
        {traits.ranked && you && (
          <p class="praise">{room.recap && rounds.length > 0 && praise(room.recap)}</p>
        )}
        {you && you.team !== null && (
          <p class="played-for">
            {t("team.played")} <b>{teamLabel(you.team, names)}</b>
          </p>
        )}
      </header>
      <div class="columns">
        {[outcome, onward].map((parts) => parts.some(Boolean) && <div class="stack">{parts}</div>)}
      </div>
    </section>
  );
}

/** It outlives the component, which makes way for a replayed or a guided hand. */
let chosen: { route: Route; subject: string; lobby: boolean } | null = null;

/** The screen is picked on arrival, so that no timer takes the standings from a reader. */
export function Standings({ room, finished }: { room: Room; finished: Finished }) {
  const redraw = useRedraw();
  const shown = useReveal(room, finished);
  // A host who takes the result down goes along to the lobby.
  const subject = `${room.you} ${finished.match} ${room.host && !finished.lobby_at}`;
  if (chosen?.route !== state.route || chosen.subject !== subject) {
    const lobby = !room.traits.private && (!room.me?.finish || inLobby(room));
    chosen = { route: state.route, subject, lobby };
  }
  const choice = chosen;
  const flip = () => {
    choice.lobby = !choice.lobby;
    redraw();
  };
  if (choice.lobby) return <Lobby room={room} toResult={flip} />;
  if (shown > 1) return <Suspense room={room} finished={finished} shown={shown} />;
  return <LastMatch room={room} finished={finished} toLobby={flip} />;
}
