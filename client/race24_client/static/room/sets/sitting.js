// Opening a set, following it, and leaving it for the room.

import { t } from "../../lang/i18n.js";
import { send } from "../../net/connection.js";
import { tabStorage } from "../../state/storage.js";
import { state, update } from "../../state/store.js";
import { announce, cue } from "../../ui/feedback.js";
import { afterEachMessage } from "../effects.js";
import { takeSeat } from "../entry.js";
import { isOfSet, isRunning } from "../view.js";
import { keepSets } from "./kept.js";
import { sittingAfter } from "./run.js";

/** @param {Room} room @param {OpenSet} kept It may be out of date, or another sharer's. */
export function openSet(room, kept) {
  const set = room.sets.find((open) => open.set === kept.set) ?? { ...kept, needs_card: false };
  tabStorage.set(`set.${room.code}`, set);
  sit({ set, over: null, hasPlayed: false });
  begin(set);
}

/** Straight to its end, as `begin` would be refused. @param {Room} room @param {OpenSet} set */
export function reviewSet(room, set) {
  tabStorage.set(`set.${room.code}`, set);
  sit({ set, over: "closed", hasPlayed: false });
  update({ panel: null });
}

/** The recap that the page has may be another set's. @param {Sitting} sitting */
function sit(sitting) {
  update({ sitting, board: null, room: state.room && { ...state.room, recap: undefined } });
}

/** @param {OpenSet} set */
function begin({ set, needs_card: needsCard }) {
  if (!needsCard) send({ type: "begin", set });
}

/** Only a new socket brings the seat back into matches, and says what it has missed of them.
 * @param {Room} room */
export function leaveSet({ code }) {
  tabStorage.set(`set.${code}`, null);
  takeSeat(code);
}

/** With no hand to play the seat is among the room's players, and a match would wait for it.
 * @param {Sitting} sitting */
const isResting = ({ over, set }) => Boolean(over) || set.needs_card;

/** @param {Room} before @param {Room} room @param {Incoming} message */
const isCalledToMatch = (before, room, message) =>
  message.type === "deal" ? !isOfSet(message) : room.match !== before.match && isRunning(room);

// This file is fetched only after the first news of a set.
if (state.room) keepSets(state.room);

afterEachMessage((before, room, message) => {
  if (room.sets !== before?.sets) keepSets(room);
  const old = state.sitting;
  if (!old || !before) return;
  const isNotOurs = message.type === "error" && message.code === "no_such_set";
  if (isNotOurs || (isResting(old) && isCalledToMatch(before, room, message)))
    return leaveSet(room);

  const sitting = sittingAfter(old, room, message);
  if (sitting !== old) update({ sitting });
  // The teacher may have withdrawn the cards.
  const isLetIn = old.set.needs_card && !sitting.set.needs_card;
  if (!sitting.over && (message.type === "welcome" || isLetIn)) begin(sitting.set);
  if (sitting.over && !old.over) {
    update({ board: null });
    if (sitting.over === "finished" && sitting.hasPlayed) cue("podium");
  }
  if (room.match !== before.match && isRunning(room)) announce(t("homework.match"));
});
