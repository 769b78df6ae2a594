// What a player sees after a match: its standings, or the lobby of the next one.

import { t } from "../lang/i18n.js";
import { modeOf, state } from "../state/store.js";
import { icon, teamLabel } from "../ui/parts.js";
import { useRedraw } from "../ui/redraw.js";
import { html } from "../vendor/preact.js";
import { Awards } from "./awards.js";
import { inLobby } from "./between.js";
import { SeriesBox } from "./circle/series.js";
import { command, useQuery } from "./commands.js";
import { wholeRoom, wholeStandings } from "./everybody.js";
import { Lobby } from "./lobby.js";
import { comingSummary, matchSummary, playerChips, StartButton } from "./next-match.js";
import { nightBox } from "./night.js";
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
} from "./rankings.js";
import { reactions } from "./reactions.js";
import { praise, recapBox } from "./recap.js";
import { useReveal } from "./reveal.js";
import { goalNote, runSummary } from "./run-summary.js";
import { Suspense } from "./suspense.js";
import { ownRounds } from "./view.js";
import { finishDetail, finishTitle } from "./wording.js";

/** @param {Room} room @param {() => void} toLobby */
function nextMatch(room, toLobby) {
  const { crowd, host } = room;
  const onClick = () => (host && !inLobby(room) ? command({ type: "lobby" }) : toLobby());
  return html`<section class="box stack next-match">
    <div><h2>${t("lobby.next")}</h2>${comingSummary(room)}</div>
    <${StartButton} room=${room} again />
    ${playerChips(crowd.players, crowd.present)}
    <button onClick=${onClick}>${t("lobby.open")}</button>
  </section>`;
}

/** @param {Room} room @param {Finished} finished */
function hasWon(room, { champion, winning_teams: teams }) {
  const you = room.me?.finish;
  if (!you?.score) return false;
  return champion?.id === room.you || (you.team !== null && teams.includes(you.team));
}

/** All that it says of the match comes from `finished`: the room's settings may have moved on.
 * @param {{room: Room, finished: Finished, toLobby: () => void}} props */
function LastMatch({ room, finished, toLobby }) {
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
    whyNote(finished, leaders),
    modeOf(played).afterPodium?.(played, finished),
    goalNote(finished),
    teamBox(finished.teams, finished),
    top.length > 0 && players > listed.length && wholeStandings(room, finished),
    reactions(room),
    traits.ranked && !traits.private && html`<${Awards} room=${room} finished=${finished} />`,
    ownEnding,
  ];
  const onward = [
    ownEnding === null && nextMatch(room, toLobby),
    nightBox(room, finished),
    traits.ranked && html`<${SeriesBox} room=${room} />`,
    room.settings.teams > 0 && wholeRoom(room),
    rounds.length > 0 && recapBox(rounds, finished),
  ];
  const trophy = traits.ranked ? hasWinner(finished) : solved;
  return html`<section class="reveal">
    ${hasWon(room, finished) && (traits.private || !inLobby(room)) && confetti()}
    <header class="headline">
      ${traits.ranked && matchSummary(settings)}
      <h1>${trophy && icon("trophy")}${finishTitle(room, finished)}</h1>
      <p>${solved} ${traits.ranked && finishDetail(room, finished)}</p>
      ${traits.ranked && you && html`<p class="praise">${room.recap && rounds.length > 0 && praise(room.recap)}</p>`}
      ${you && you.team !== null && html`<p class="played-for">${t("team.played")} <b>${teamLabel(you.team, names)}</b></p>`}
    </header>
    <div class="columns">
      ${[outcome, onward].map((parts) => parts.some(Boolean) && html`<div class="stack">${parts}</div>`)}
    </div>
  </section>`;
}

/** It outlives the component, which makes way for a replayed or a guided hand.
 * @type {{route: Route, subject: string, lobby: boolean} | null} */
let chosen = null;

/** The screen is picked on arrival, so that no timer takes the standings from a reader.
 * @param {{room: Room, finished: Finished}} props */
export function Standings({ room, finished }) {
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
  if (choice.lobby) return html`<${Lobby} room=${room} toResult=${flip} />`;
  if (shown > 1) return html`<${Suspense} room=${room} finished=${finished} shown=${shown} />`;
  return html`<${LastMatch} room=${room} finished=${finished} toLobby=${flip} />`;
}
