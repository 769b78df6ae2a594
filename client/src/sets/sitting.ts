// Opening a set, following it, and leaving it for the room.

import { t } from "../lang/i18n.ts";
import { send } from "../net/connection.ts";
import type { Incoming, OpenSet } from "../net/protocol.ts";
import { afterEachMessage } from "../room/effects.ts";
import { takeSeat } from "../room/entry.ts";
import type { Room, Sitting } from "../room/types.ts";
import { isOfSet, isRunning } from "../room/view.ts";
import { tabStorage } from "../state/storage.ts";
import { showPanel, state, update } from "../state/store.ts";
import { announce, toast } from "../ui/feedback.tsx";
import { cue } from "../ui/sound.ts";
import { keepSets } from "./kept.ts";
import { isThrough, sittingAfter } from "./run.ts";

/** @param kept It may be out of date, or another sharer's. */
export function openSet(room: Room, kept: OpenSet) {
  const set = room.sets.find((open) => open.set === kept.set) ?? { ...kept, needs_card: false };
  tabStorage.set(`set.${room.code}`, set);
  sit({ set, over: null, hasPlayed: false });
  begin(set);
}

/** Straight to its end, as `begin` would be refused. */
export function reviewSet(room: Room, set: OpenSet) {
  tabStorage.set(`set.${room.code}`, set);
  sit({ set, over: "closed", hasPlayed: false });
  showPanel(null);
}

/** The recap that the page has may be another set's. */
function sit(sitting: Sitting) {
  update({ sitting, board: null, room: state.room && { ...state.room, recap: undefined } });
}

function begin({ set, needs_card: needsCard }: OpenSet) {
  if (!needsCard) send({ type: "begin", set });
}

/** Only a new socket brings the seat back into matches, and says what it has missed of them. */
export function leaveSet({ code }: Room) {
  tabStorage.set(`set.${code}`, null);
  takeSeat(code);
}

/** With no hand to play the seat is among the room's players, and a match would wait for it. */
const isResting = ({ over, set }: Sitting) => Boolean(over) || set.needs_card;

const isToDo = ({ sets }: Room, { set }: OpenSet) =>
  sets.some((open) => open.set === set && !isThrough(open));

const isCalledToMatch = (before: Room, room: Room, message: Incoming) =>
  message.type === "deal" ? !isOfSet(message) : room.match !== before.match && isRunning(room);

// A room may have come before this file.
if (state.room) keepSets(state.room);

afterEachMessage((before, room, message) => {
  if (room.sets !== before?.sets) keepSets(room);
  const old = state.sitting;
  if (!old || !before) return;
  const isNotOurs = message.type === "error" && message.code === "no_such_set";
  if (isNotOurs || (isResting(old) && isCalledToMatch(before, room, message)))
    return leaveSet(room);

  if (old.over && !isToDo(before, old.set) && isToDo(room, old.set)) {
    toast(t("homework.again"));
    return leaveSet(room);
  }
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
