// The screens of a set: its hands, its end, and the card that it may ask for first.

import { t } from "../../lang/i18n.js";
import { inSet } from "../../state/in-set.js";
import { keptSet } from "../../state/storage.js";
import { state } from "../../state/store.js";
import { box, icon, notice, screenReaderText } from "../../ui/parts.js";
import { html, useEffect } from "../../vendor/preact.js";
import { CardForm } from "../card.js";
import { DayTableBox, dayResult, nextHands } from "../circle/daily.js";
import { useQuery } from "../commands.js";
import { loading } from "../lazy.js";
import { useOtherSeat } from "../other-seat.js";
import { confetti } from "../rankings.js";
import { praise, recapList } from "../recap.js";
import { cheer, RunBoard } from "../run-board.js";
import { isRunning } from "../view.js";
import { handTitle } from "../wording.js";
import { progressBar, setsToDo, setTitle } from "./list.js";
import { leaveSet, openSet } from "./sitting.js";

/** @typedef {{room: Room, sitting: Sitting}} Props */

/** @param {Room} room */
const matchOffer = (room) =>
  isRunning(room) &&
  html`<p class="set-offer">
    <span>${t("homework.match")}</span><button onClick=${() => leaveSet(room)}>${t("join")}</button>
  </p>`;

/** @param {Room} room */
const backButton = (room) =>
  html`<button onClick=${() => leaveSet(room)}>${icon("back")}${t("backToRoom")}</button>`;

/** Each hand has a new heading, so that a second tap is not taken for the next. @param {Props} props */
function Hands({ room, sitting: { set } }) {
  const run = inSet(room, set);
  const goal = run.round ? t("hand.make", { target: run.settings.target }) : t("hand.getReady");
  return html`<section class="play run">
    <div class="play-head">
      <h1 key=${run.round}><small>${handTitle(run)}${screenReaderText(". ")}</small>${goal}</h1>
      ${progressBar(set.played, set.count)}
      <button class="quiet" onClick=${() => leaveSet(room)}>${t("homework.stop")}</button>
    </div>
    <div class="set-strip">${matchOffer(room) || html`<bdi class="name">${setTitle(set)}</bdi>`}</div>
    <${RunBoard} room=${run} />
    ${cheer()}
  </section>`;
}

/** @param {Props} props */
function End({ room, sitting: { set, over, hasPlayed } }) {
  const recapped = room.recap && !room.recap.match ? room.recap : null;
  const isOpen = room.sets.some((open) => open.set === set.set);
  // Once the set closes, its solutions are told.
  useQuery({ type: "recap", set: set.set }, isOpen);
  const rounds = recapped?.rounds ?? [];
  const next = setsToDo(room).find((other) => other.set !== set.set);
  const finished = over === "finished";
  const heldBack = rounds.some(({ solution }) => !solution);
  const recap = html`${heldBack && html`<p class="muted">${t(set.day ? "daily.heldBack" : "homework.heldBack")}</p>`}
    ${recapList(rounds, inSet(room, set).traits)}`;
  return html`<section class="reveal set-end">
    ${finished && set.solved > 0 && hasPlayed && confetti()}
    ${matchOffer(room)}
    <header class="headline">
      <p class="muted"><bdi>${setTitle(set)}</bdi></p>
      <h1>${finished && icon("flag")}${t(finished ? "finish.solo" : "homework.closed")}</h1>
      <p class="set-score">${(finished || recapped) && t("homework.solved", { solved: set.solved, count: set.count })}</p>
      <p class="praise">${recapped?.rounds.some(({ solved }) => solved) && praise(recapped)}</p>
    </header>
    <div class="stack">
      ${
        next &&
        html`<button class="primary" onClick=${() => openSet(room, next)}>
          <span>${t("homework.next", { title: setTitle(next) })}</span>${icon("next")}
        </button>`
      }
      ${set.day && html`<${DayTableBox} room=${room} set=${set} />${dayResult(room, set, rounds)}`}
      ${set.day && html`<p class="muted next-hands">${nextHands(room, set)}</p>`}
      ${backButton(room)} ${rounds.length > 0 && box(t("recap.title"), recap)}
    </div>
  </section>`;
}

/** @param {Props} props */
function CardNeeded({ room, sitting: { set } }) {
  const { refusal, enter } = useOtherSeat(room, (seated) => openSet(seated, set));
  return notice(
    t("mycard.needed"),
    html`${matchOffer(room)}
      <div class="paper stack">
        <p>${t("mycard.forSet", { title: setTitle(set) })}</p>
        <${CardForm} refusal=${refusal} onCode=${(/** @type {string} */ card) => enter({ card })} leads />
      </div>
      ${backButton(room)}`,
  );
}

/** @param {{room: Room}} props */
export function SetScreen({ room }) {
  const { sitting } = state;
  useEffect(() => {
    const kept = keptSet(room.code);
    if (kept && !state.sitting && state.room) openSet(state.room, kept);
  }, [sitting === null, room.token]);
  if (!sitting) return loading();
  const Screen = sitting.over ? End : sitting.set.needs_card ? CardNeeded : Hands;
  return html`<${Screen} key=${sitting.set.set} room=${room} sitting=${sitting} />`;
}
