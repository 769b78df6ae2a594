// A solo run as a link, and racing the times in one.

import { seconds, t } from "../../lang/i18n.js";
import { shareButtons, tunnelNote } from "../../room/circle/sharing.js";
import { command } from "../../room/commands.js";
import { ownRounds, until } from "../../room/view.js";
import { baseAddress, prefer, state, update } from "../../state/store.js";
import { icon, notice, person, textField } from "../../ui/parts.js";
import { useTicks } from "../../ui/redraw.js";
import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { handAddress, timesIn } from "./address.js";

const MOST_HANDS = 20;
const LONGEST_NAME = 24;

/** @typedef {{cards: number[], ms: number | null, hints: number}} Played */

/** @param {Played} hand @returns {number | null} Null unless it was solved unaided. */
const timeOf = ({ ms, hints }) => (hints ? null : ms);

/** Somebody who has never given a name is asked for one first, and may leave it out.
 * @param {{room: Room, hands: Played[], reply?: string}} props `reply` is a line for the challenger. */
export function SendChallenge({ room, hands, reply }) {
  const [step, setStep] = useState(state.prefs.name ? "named" : "folded");
  const field = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => field.current?.focus(), [step]);
  const sent = hands.slice(-MOST_HANDS);
  const solved = sent.map(timeOf).filter((ms) => ms !== null);
  if (!solved.length) return null;
  const extra = {
    times: sent.map((hand) => timeOf(hand) ?? "x").join("-"),
    from: state.prefs.name.trim(),
  };
  const cards = sent.map((hand) => hand.cards);
  const total = solved.reduce((sum, ms) => sum + ms, 0);
  const lines = [
    reply,
    t("challenge.text", { solved: solved.length, n: sent.length, time: seconds(total) }),
    sent.map((hand) => (timeOf(hand) === null ? "⬜" : "🟩")).join(""),
    baseAddress() + handAddress(cards, room.settings, extra),
  ];
  const text = lines.filter(Boolean).join("\n");
  const label = t(reply ? "challenge.answer" : "challenge.send");
  if (step === "named") return html`${shareButtons(text, label)}${tunnelNote()}`;
  if (step === "folded") {
    return html`<div class="row centred"><button onClick=${() => setStep("naming")}>${label}</button></div>`;
  }
  const attributes = { ref: field, maxlength: LONGEST_NAME, autocomplete: "nickname" };
  return html`<div class="paper stack">
    ${textField(t("join.name"), state.prefs.name, (name) => prefer({ name }), attributes)}
    ${shareButtons(text, t("invite.copy"))}${tunnelNote()}
  </div>`;
}

const rival = () =>
  [...(state.route.query.get("from") ?? "")].slice(0, LONGEST_NAME).join("") ||
  t("challenge.friend");

/** @param {number} number The hand's, from 1. @returns {number | null} */
const timeToBeat = (number) => timesIn(state.route)?.[number - 1] ?? null;

/** No clock runs until the friend is ready. */
export const Opening = () =>
  notice(
    t("challenge.from", { name: rival() }),
    html`<p>${t("challenge.rule", { n: timesIn(state.route)?.length })}</p>
      <button class="primary" onClick=${() => command({ type: "start" })}>${icon("play")}${t("start")}</button>
      <button onClick=${() => update({ panel: "help" })}>${t("help.title")}</button>`,
  );

/** The sender's clock, running down. It steps once a second, as nothing may hold up a tap.
 * @param {{room: Room}} props */
export function Ghost({ room }) {
  useTicks(1000);
  const ms = timeToBeat(room.number);
  const left = ms && until(room, (room.deal?.started_at ?? 0) + ms, performance.now());
  const words =
    ms === null
      ? t("challenge.missed")
      : left && left > 0
        ? t("challenge.left", { n: Math.ceil(left / 1000) })
        : html`${icon("check")}${seconds(ms)}`;
  return html`<ul class="rivals ghost"><li>${person(rival())}<b>${words}</b></li></ul>`;
}

/** @param {number | null} own @param {number | null} theirs @returns {number} 1 for a win. */
const compare = (own, theirs) => Math.sign((theirs ?? Infinity) - (own ?? Infinity)) || 0;

/** @param {{number: number, hand: Played}} props */
export function HandVerdict({ number, hand }) {
  const theirs = timeToBeat(number);
  const outcome = /** @type {const} */ (["lost", "level", "won"])[
    compare(timeOf(hand), theirs) + 1
  ];
  const time = theirs === null ? t("challenge.missed") : seconds(theirs);
  return html`<p class="praise challenge">${t(`challenge.${outcome}`, { name: rival(), time })}</p>`;
}

/** @param {{room: Room}} props */
export function FinalScore({ room }) {
  const rounds = ownRounds(room);
  const outcomes = rounds.map((hand) => compare(timeOf(hand), timeToBeat(hand.number)));
  const [won, lost] = [1, -1].map((sign) => outcomes.filter((one) => one === sign).length);
  if (!rounds.length) return null;
  const score = { won, lost, name: rival() };
  const verdict = won > lost ? "victory" : won < lost ? "defeat" : "draw";
  return html`<h2 class="challenge challenge-score">${t(`challenge.${verdict}`, score)}</h2>
    ${
      room.match > 1
        ? html`<p class="muted challenge">${t("challenge.seen")}</p>`
        : html`<${SendChallenge} room=${room} hands=${rounds} reply=${t("challenge.reply", score)} />`
    }`;
}
