// The coming match: its settings, its players, and the button that starts it.

import { SIGNS } from "../board/arithmetic.js";
import { t } from "../lang/i18n.js";
import { state } from "../state/store.js";
import { icon, player, teamLabel, teamMark } from "../ui/parts.js";
import { useTicks } from "../ui/redraw.js";
import { html } from "../vendor/preact.js";
import { rematchCall } from "./circle/series.js";
import { command } from "./commands.js";
import { extraTime } from "./handicap.js";
import { handicapEffect } from "./handicap-notes.js";
import { modeTitle } from "./labels.js";
import { NextGame } from "./night.js";
import { mayActForHost, until } from "./view.js";

/** @param {ShownSettings} settings */
const sprintLength = ({ sprint_seconds: n }) =>
  n % 60 ? t("seconds", { n }) : t("summary.minutes", { n: n / 60 });

/** @param {ShownSettings} settings */
export function matchSummary(settings) {
  const { mode, minutes, rounds, target, cards, ops, whole, teams, own_hands: own } = settings;
  const traits = state.info?.modes[mode] ?? state.room?.traits;
  const levelled = Boolean(traits?.own_pace && settings.levelled);
  const effect = settings.handicap && handicapEffect(traits ?? {}, levelled);
  const facts = [
    levelled ? t("game.levelled") : modeTitle(mode),
    teams && t("summary.teams", { n: teams }),
    minutes && t("summary.minutes", { n: minutes }),
    traits?.own_pace && sprintLength(settings),
    own && t("summary.own", { n: own }),
    !own && !minutes && traits?.counted !== false && rounds && t("summary.hands", { n: rounds }),
    t("hand.make", { target }),
    cards !== 4 && t("summary.cards", { n: cards }),
    ops !== "+-*/" && [...ops].map((op) => SIGNS[op]).join(" "),
    whole && t("summary.whole"),
    !own && !levelled && settings.difficulty === "fractions" && t("difficulty.fractions"),
    effect && t(effect === "points" ? "summary.samePoints" : "summary.handicap"),
  ];
  const unbroken = facts.filter(Boolean).map((fact) => String(fact).replaceAll(" ", "\xa0"));
  return html`<p class="muted summary">${unbroken.join(" · ")}</p>`;
}

/** A queue that has no clock yet follows the room's own game. @param {Room} room */
export const comingSummary = ({ next_game_at: due, queue, settings }) =>
  matchSummary((due !== null && queue[0]) || settings);

/** In a class the names may come seconds after a match ends. @param {Player[]} players @param {number} present */
export const playerChips = (players, present) =>
  html`<ul class="chips">
    ${players.map((one) => html`<li key=${one.id}>${teamMark(one.team)}${player(one)}${extraTime(one.handicap)}</li>`)}
    ${present > players.length && html`<li class="more">${players.length ? `+${present - players.length}` : t("lobby.players", { n: present })}</li>`}
  </ul>`;

/** @param {Room} room */
function teamPicker({ me, settings }) {
  if (!me || !settings.teams) return null;
  if (!settings.pick_teams) {
    return (
      typeof me.team === "number" && html`<p>${t("team.yours")} <b>${teamLabel(me.team)}</b></p>`
    );
  }
  return html`<div class="row centred" role="group" aria-label=${t("team.pick")}>
    ${Array.from(
      { length: settings.teams },
      (_, team) =>
        html`<button aria-pressed=${me.team === team} onClick=${() => command({ type: "team", team })}>
          ${teamLabel(team)}
        </button>`,
    )}
  </div>`;
}

/** @param {Room} room @param {number} now */
function whoStarts(room, now) {
  const standIn = room.stand_in;
  if (!standIn) return t("start.waiting");
  if (standIn.start_at === null) return t("start.hostOnly");
  const wait = Math.ceil(until(room, standIn.start_at, now) / 1000);
  return wait > 0 ? t("start.soon", { n: wait }) : t("start.anybody");
}

/** After a one-sided match, a rematch with the handicap. @param {Room} room */
export function handicapOffer({ finished, host, phase, queue, settings, traits }) {
  const helps = traits.timed && !settings.handicap && handicapEffect(traits, settings.levelled);
  if (!host || phase !== "finished" || !finished?.one_sided || !helps || queue?.length) return null;
  const start = async () =>
    (await command({ type: "configure", settings: { handicap: true } })) &&
    command({ type: "start" });
  return html`<button key="offer" onClick=${start}>${icon("timer")}${t("handicap.offer")}</button>`;
}

/** Start, for whoever may, and what everybody else is waiting for.
 * @param {{room: Room, again?: boolean}} props */
export function StartButton({ room, again }) {
  useTicks(1000);
  const now = performance.now();
  const label = t(again && !room.queue?.length ? "start.again" : "start");
  // A queued game starts by itself, and only the host may cut the wait short.
  const isDue = room.next_game_at !== null;
  const allowed = room.host || (!isDue && mayActForHost(room, "start", now));
  return html`<div class="onward">
    <${NextGame} room=${room} />${teamPicker(room)}
    ${
      allowed &&
      html`<button class="primary" onClick=${() => command({ type: "start" })}>${icon("play")}${label}</button>`
    }
    ${handicapOffer(room)}${!isDue && rematchCall(room, allowed)}
    ${!room.host && !isDue && html`<p class=${allowed ? null : "pulse"}>${whoStarts(room, now)}</p>`}
  </div>`;
}
