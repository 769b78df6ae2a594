// What the browser remembers. A browser that refuses storage still plays, and forgets on reload.

import { type Signal, signal } from "@preact/signals";
import type { Hand } from "../board/types.ts";
import type { Merge, OpenSet } from "../net/protocol.ts";

export type KeptSeat = {
  room: string;
  token: string;
  name: string | null;
  host: boolean;
  at: number;
  /** Whether the token came from the pupil's card. */
  card?: boolean;
  /** Whether the room is a class, whose devices change hands. */
  pupil?: boolean;
};

/** The seats that share a tab, by their tokens. `played` had the latest hand in rounds. */
export type Sharing = { tokens: string[]; turns: boolean; played?: string };

/** What a player has done with a hand of a race or of solo play. */
export type HandProgress = { round: number; cards: Hand; merges: Merge[]; hint?: Merge };

type KeptBoard = HandProgress & { room: string; seat: string | null };

/** Something that one tab of a browser has at a time. `note` is for the other tabs to read. */
type Hold = { tab: string; note: string; asked?: string };

const MAX_SEATS = 60;
const MAX_BOARDS = 8;
/** How long a tab in the background may take to say that it is still open. */
const ANSWER_MS = 1500;

/** A screen that reads a key is drawn again when that key is written. */
function jsonStorage(open: () => Storage) {
  const unsaved = new Map<string, unknown>();
  const written = new Map<string, Signal<string>>();
  function lastWritten(key: string) {
    const text = written.get(key) ?? signal("");
    written.set(key, text);
    return text;
  }
  return {
    get<T>(key: string, fallback: T): T {
      void lastWritten(key).value;
      try {
        return (
          unsaved.get(key) ?? JSON.parse(open().getItem(`race24.${key}`) ?? "null") ?? fallback
        );
      } catch {
        return fallback;
      }
    },
    /** @param value Null forgets the key. */
    set(key: string, value: unknown) {
      const text = JSON.stringify(value);
      unsaved.delete(key);
      try {
        if (value === null) open().removeItem(`race24.${key}`);
        else open().setItem(`race24.${key}`, text);
      } catch {
        unsaved.set(key, value);
      }
      lastWritten(key).value = text;
    },
    /** Tells the screens of a write by another tab. */
    heard({ key, newValue }: StorageEvent) {
      const text = written.get(key?.replace("race24.", "") ?? "");
      if (text) text.value = newValue ?? "null";
    },
  };
}

/** Shared by this browser's tabs, and lasting. */
export const deviceStorage = jsonStorage(() => localStorage);

/** This tab's alone, so that two tabs can be two players. */
export const tabStorage = jsonStorage(() => sessionStorage);

/** `crypto.randomUUID` is missing over plain HTTP. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(18));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function deviceId() {
  const id = deviceStorage.get("id", "") || randomKey();
  deviceStorage.set("id", id);
  return id;
}

/** From the link that race24 opens as it starts. Empty in every other browser. */
export const ownerSecret = () => deviceStorage.get("owner", "");

/** @returns The seats that this browser has held, latest first. */
export const keptSeats = (): KeptSeat[] => deviceStorage.get("seats", []);

/** A pupil who has a card has two tokens, and only the card's opens their sets. */
export function keepSeat(seat: Omit<KeptSeat, "at">) {
  const isSame = ({ token, room, name, host }: KeptSeat) =>
    token === seat.token || (!host && !seat.host && room === seat.room && name === seat.name);
  const card = keptSeats().find((kept) => kept.card && isSame(kept));
  const best = card && !seat.card ? { ...seat, token: card.token, card: true } : seat;
  const others = keptSeats().filter((kept) => !isSame(kept));
  // A host's token is the only way back to a class's reports, so it never makes room for others.
  const kept = others.filter(({ host }, index) => host || index < MAX_SEATS);
  deviceStorage.set("seats", [{ ...best, at: Date.now() }, ...kept]);
}

/** @returns By the room's code. */
export const keptTitles = (): Record<string, string> => deviceStorage.get("titles", {});

export function forgetSeats(isDead: (seat: KeptSeat) => boolean) {
  deviceStorage.set(
    "seats",
    keptSeats().filter((seat) => !isDead(seat)),
  );
}

/** @returns The set that this tab is playing. */
export const keptSet = (room: string): OpenSet | null => tabStorage.get(`set.${room}`, null);

/** @returns Null unless pupils share this tab. */
export const keptSharing = (room: string): Sharing | null =>
  tabStorage.get(`sharing.${room}`, null);

/** @returns Each seat's latest hand, which outlasts its tab. */
export const keptBoards = (): KeptBoard[] => deviceStorage.get("boards", []);

export function keepBoard(board: KeptBoard) {
  const others = keptBoards().filter(
    ({ room, seat }) => room !== board.room || seat !== board.seat,
  );
  deviceStorage.set("boards", [board, ...others].slice(0, MAX_BOARDS));
}

// Which tab has a seat open. Web Locks would tell, but they are missing over plain HTTP.

const thisTab = randomKey();
let [heldRoom, heldNote] = ["", ""];

const holdOn = (room: string) => deviceStorage.get(`held.${room}`, null as Hold | null);

/** @param note For a tab that finds the seat taken. */
export function holdSeat(room: string, note: string = "") {
  heldRoom = room;
  heldNote = note;
  deviceStorage.set(`held.${room}`, { tab: thisTab, note });
}

export function releaseSeat() {
  if (holdOn(heldRoom)?.tab === thisTab) deviceStorage.set(`held.${heldRoom}`, null);
  heldRoom = "";
}

addEventListener("storage", deviceStorage.heard);
addEventListener("pagehide", releaseSeat);
addEventListener("storage", () => {
  const hold = holdOn(heldRoom);
  // The tab that lost the seat may have let go just after this one took hold.
  const isLost = heldRoom && !hold;
  if (isLost || (hold?.asked && hold.tab === thisTab)) holdSeat(heldRoom, heldNote);
});

/** A tab that crashed leaves its hold behind, so the holder has to answer. */
export async function heldByAnotherTab(room: string): Promise<Hold | null> {
  const hold = holdOn(room);
  if (!hold || hold.tab === thisTab) return null;
  deviceStorage.set(`held.${room}`, { ...hold, asked: randomKey() });
  return new Promise((resolve) => {
    const settle = () => {
      clearTimeout(timer);
      removeEventListener("storage", listen);
      resolve(holdOn(room)?.asked ? null : holdOn(room));
    };
    const listen = () => holdOn(room)?.asked || settle();
    const timer = setTimeout(settle, ANSWER_MS);
    addEventListener("storage", listen);
  });
}
