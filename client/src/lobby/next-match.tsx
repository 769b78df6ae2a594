// The coming match: its settings, its players, and the button that starts it.

import { SIGNS } from "../board/arithmetic.ts";
import { offersRematch, rematchCall } from "../friends/series.tsx";
import { t } from "../lang/i18n.ts";
import type { Player, ShownSettings, Traits } from "../net/protocol.ts";
import { extraTime } from "../race/handicap.tsx";
import { handicapEffect } from "../race/handicap-notes.tsx";
import { gamesToCome, gameTitle, NextGame } from "../results/night.tsx";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { mayActForHost, until } from "../room/view.ts";
import { ownCount } from "../rules/fields.tsx";
import type { SettingsDraft } from "../rules/rule-sets.ts";
import { rulesOf } from "../rules/rule-sets.ts";
import { server } from "../state/server.ts";
import { icon } from "../ui/icons.tsx";
import { classes } from "../ui/parts.tsx";
import { player } from "../ui/people.tsx";
import { useTicks } from "../ui/redraw.ts";
import { teamLabel, teamMark } from "../ui/teams.tsx";
import "./lobby.css";

export const sprintLength = (n: number) =>
  n % 60 ? t("seconds", { n }) : t("summary.minutes", { n: n / 60 });

/** Then the room's own deck is only that of the first division. */
const isDivided = ({ stages, divisions }: SettingsDraft) => stages && (divisions?.length ?? 0) > 1;

/** What a match has that the usual one lacks, apart from its game and its length. */
export function unusualFacts(settings: SettingsDraft, traits: Partial<Traits>) {
  const { target, cards, ops, teams } = settings;
  const usual = rulesOf(settings.deck);
  const own = ownCount(settings);
  const effect =
    settings.handicap && handicapEffect(traits, Boolean(traits.own_pace && settings.levelled));
  return [
    teams && t("summary.teams", { n: teams }),
    own && t("summary.own", { n: own }),
    target !== usual.target && t("hand.make", { target }),
    cards !== usual.cards && t("summary.cards", { n: cards }),
    ops !== usual.ops && [...ops].map((op) => SIGNS[op]).join(" "),
    settings.buzzer && t("set.buzzer"),
    effect && t(effect === "points" ? "summary.samePoints" : "summary.handicap"),
  ].filter(Boolean);
}

export function summaryOf(facts: unknown[]) {
  const unbroken = facts.filter(Boolean).map((fact) => String(fact).replaceAll(" ", "\xa0"));
  return <p class="muted summary">{unbroken.join(" · ")}</p>;
}

function factsOf(settings: ShownSettings, known?: Traits) {
  const { mode, minutes, rounds, whole, own_hands: own } = settings;
  const traits = server.value?.modes[mode] ?? known;
  const levelled = Boolean(traits?.own_pace && settings.levelled);
  return [
    levelled ? t("game.levelled") : gameTitle(settings),
    minutes && t("summary.minutes", { n: minutes }),
    traits?.own_pace && sprintLength(settings.sprint_seconds),
    !own && !minutes && traits?.counted !== false && rounds && t("summary.hands", { n: rounds }),
    !own && !isDivided(settings) && settings.deck !== "classic" && t(`deck.${settings.deck}`),
    ...unusualFacts(settings, traits ?? {}),
    whole && !levelled && t("summary.whole"),
    !own && !levelled && settings.difficulty === "fractions" && t("difficulty.fractions"),
  ].filter(Boolean);
}

/** @param known The traits to go by until the server has told of its modes. */
export const matchSummary = (settings: ShownSettings, known?: Traits) =>
  summaryOf(factsOf(settings, known));

/** A queue that has no clock yet follows the room's own game. */
export const comingSettings = ({ next_game_at: due, queue, settings }: Room) =>
  (due !== null && queue[0]) || settings;

/** Before a night of games begins, all of it. */
export const comingSummary = (room: Room) =>
  room.queue.length > 0 && room.next_game_at === null
    ? summaryOf([t("game.night"), ...gamesToCome(room).map(gameTitle)])
    : matchSummary(comingSettings(room), room.traits);

/** Whether the next match is another game than the one that has just ended. */
export const isNewGame = (room: Room) =>
  room.next_game_at !== null ||
  (room.finished !== null &&
    String(factsOf(room.finished.settings)) !== String(factsOf(room.settings)));

/** @param again Whether the button stands under a match's result. */
export function startLabel(room: Room, again?: boolean) {
  if (!again) return t("start");
  return isNewGame(room)
    ? t("start.game", { game: gameTitle(comingSettings(room)) })
    : t("start.again");
}

/** In a class the names may come seconds after a match ends. */
export const playerChips = (players: Player[], present: number) => (
  <ul class="chips">
    {players.map((one) => (
      <li key={one.id}>
        {teamMark(one.team)}
        {player(one)}
        {extraTime(one.handicap)}
      </li>
    ))}
    {present > players.length && (
      <li class="more">
        {players.length ? `+${present - players.length}` : t("lobby.players", { n: present })}
      </li>
    )}
  </ul>
);

function teamPicker({ me, settings }: Room) {
  if (!me || !settings.teams) return null;
  if (!settings.pick_teams) {
    return (
      typeof me.team === "number" && (
        <p>
          {t("team.yours")} <b>{teamLabel(me.team)}</b>
        </p>
      )
    );
  }
  return (
    <div class="row centred" role="group" aria-label={t("team.pick")}>
      {Array.from({ length: settings.teams }, (_, team) => (
        <button aria-pressed={me.team === team} onClick={() => command({ type: "team", team })}>
          {teamLabel(team)}
        </button>
      ))}
    </div>
  );
}

function whoStarts(room: Room, now: number) {
  const standIn = room.stand_in;
  if (!standIn) return t("start.waiting");
  if (standIn.start_at === null) return t("start.hostOnly");
  const wait = Math.ceil(until(room, standIn.start_at, now) / 1000);
  return wait > 0 ? t("start.soon", { n: wait }) : t("start.anybody");
}

/** After a one-sided match, a rematch with the handicap. */
export function handicapOffer({ finished, host, phase, queue, settings, traits }: Room) {
  const helps = traits.timed && !settings.handicap && handicapEffect(traits, settings.levelled);
  if (!host || phase !== "finished" || !finished?.one_sided || !helps || queue?.length) return null;
  const start = async () =>
    (await command({ type: "configure", settings: { handicap: true } })) &&
    command({ type: "start" });
  return (
    <button key="offer" onClick={start}>
      {icon("timer")}
      {t("handicap.offer")}
    </button>
  );
}

/** Start, for whoever may, and what everybody else is waiting for. */
export function StartButton({ room, again }: { room: Room; again?: boolean }) {
  useTicks(1000);
  const now = performance.now();
  // Alone in a new room, the thing to do is to invite somebody.
  const isAlone = room.crowd.present < 2 && !again;
  // A queued game starts by itself, and only the host may cut the wait short.
  const isDue = room.next_game_at !== null;
  const allowed = room.host || (!isDue && mayActForHost(room, "start", now));
  const hasButton = allowed || (!isDue && offersRematch(room));
  return (
    <div class={classes("onward", hasButton && "with-button", isDue && "with-game")}>
      {isDue && <NextGame room={room} />}
      {teamPicker(room)}
      {allowed && (
        <button class={classes(!isAlone && "primary")} onClick={() => command({ type: "start" })}>
          {icon("play")}
          {startLabel(room, again)}
        </button>
      )}
      {handicapOffer(room)}
      {!isDue && rematchCall(room, allowed)}
      {!room.host && !isDue && <p class={allowed ? undefined : "pulse"}>{whoStarts(room, now)}</p>}
    </div>
  );
}
