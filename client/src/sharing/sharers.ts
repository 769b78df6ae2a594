// The pupils who share this tab. Each has a seat of their own, and one at a time has the socket.

import { t } from "../lang/i18n.ts";
import { connect, leaveRoom, sitDown, takeSeat } from "../room/entry.ts";
import type { Room } from "../room/types.ts";
import { isRunning } from "../room/view.ts";
import { server } from "../state/server.ts";
import {
  type KeptSeat,
  keptSeats,
  keptSet,
  keptSharing,
  type Sharing,
  tabStorage,
} from "../state/storage.ts";
import { state, update } from "../state/store.ts";
import { announce } from "../ui/feedback.tsx";

/** As many seats as the server gives one device. */
export const MOST_SHARERS = 6;

/** A seat that has ended is forgotten by the browser, and so drops out of these. */
export function sharers(code: string): KeptSeat[] {
  const seats = keptSeats();
  const tokens = keptSharing(code)?.tokens ?? [];
  return tokens.flatMap((token) => seats.find((seat) => seat.token === token) ?? []);
}

export const activeToken = (code: string) => tabStorage.get(`seat.${code}`, "");

/** The server hears who shares a device as a seat comes in, so a change takes a new socket. */
export function changeSharing(code: string, change: Partial<Sharing>) {
  const asTold = () => String([keptSharing(code)?.tokens, keptSharing(code)?.turns]);
  const before = asTold();
  const sharing = { tokens: [], turns: false, ...keptSharing(code), ...change };
  tabStorage.set(`sharing.${code}`, sharing.tokens.length > 1 ? sharing : null);
  const token = state.room?.token;
  if (token && asTold() !== before) connect({ type: "resume", room: code, token });
}

/** Whether a game is on in which each player needs a device, so that this one stays with its own. */
export const mustStay = (room: Room) =>
  room.traits.head_to_head && isRunning(room) && !keptSet(room.code);

export function addSharers(code: string, ...added: (string | null)[]) {
  const tokens = [...sharers(code).map(({ token }) => token), ...added];
  const alive = (token: string | null) =>
    keptSeats().find((seat) => seat.token === token)?.token ?? [];
  changeSharing(code, { tokens: [...new Set(tokens.flatMap(alive))] });
}

/** @returns The first, if the active seat has ended. */
export function nextSharer(code: string): KeptSeat | undefined {
  const all = sharers(code);
  return all[(all.findIndex(({ token }) => token === activeToken(code)) + 1) % all.length];
}

export function takeOff({ room, token }: KeptSeat) {
  const next = token === activeToken(room) && nextSharer(room);
  changeSharing(room, {
    tokens: sharers(room).flatMap((seat) => (seat.token === token ? [] : seat.token)),
  });
  if (next) switchTo(next);
}

let timer = 0;

/** In a set, the other pupil goes to their own hand of the same set. */
export function switchTo(
  { room, token, name }: KeptSeat,
  { solved = false, waitMs = 0 }: { solved?: boolean; waitMs?: number } = {},
) {
  const [set, { route }] = [keptSet(room), state];
  leaveRoom();
  sitDown(room, token);
  tabStorage.set(`set.${room}`, set);
  announce(t("share.turn", { name }));
  update({ handover: { name, solved }, ending: null, refusal: null });
  clearTimeout(timer);
  timer = setTimeout(() => state.route === route && takeSeat(room), waitMs);
}

/** Whether a queued game is one in which each player needs a device. */
export const needsOwnDevicesNext = ({ queue }: Room) =>
  queue.some(({ mode }) => server.value?.modes[mode]?.head_to_head);
