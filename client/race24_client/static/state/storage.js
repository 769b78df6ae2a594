// What the browser remembers. A browser that refuses storage still plays, and forgets on reload.

const MAX_SEATS = 60;
const MAX_BOARDS = 8;
/** How long a tab in the background may take to say that it is still open. */
const ANSWER_MS = 1500;

/** @param {() => Storage} open */
function jsonStorage(open) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /** @type {<T>(key: string, fallback: T) => T} */
    get(key, fallback) {
      try {
        return (
          unsaved.get(key) ?? JSON.parse(open().getItem(`race24.${key}`) ?? "null") ?? fallback
        );
      } catch {
        return fallback;
      }
    },
    /** @param {string} key @param {unknown} value Null forgets the key. */
    set(key, value) {
      unsaved.delete(key);
      try {
        if (value === null) open().removeItem(`race24.${key}`);
        else open().setItem(`race24.${key}`, JSON.stringify(value));
      } catch {
        unsaved.set(key, value);
      }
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

/** @returns {KeptSeat[]} The seats that this browser has held, latest first. */
export const keptSeats = () => deviceStorage.get("seats", []);

/**
 * A pupil who has a card has two tokens, and only the card's opens their sets.
 * @param {Omit<KeptSeat, "at">} seat
 */
export function keepSeat(seat) {
  const isSame = (/** @type {KeptSeat} */ { token, room, name, host }) =>
    token === seat.token || (!host && !seat.host && room === seat.room && name === seat.name);
  const card = keptSeats().find((kept) => kept.card && isSame(kept));
  const best = card && !seat.card ? { ...seat, token: card.token, card: true } : seat;
  const others = keptSeats().filter((kept) => !isSame(kept));
  // A host's token is the only way back to a class's reports, so it never makes room for others.
  const kept = others.filter(({ host }, index) => host || index < MAX_SEATS);
  deviceStorage.set("seats", [{ ...best, at: Date.now() }, ...kept]);
}

/** @param {(seat: KeptSeat) => boolean} isDead */
export function forgetSeats(isDead) {
  deviceStorage.set(
    "seats",
    keptSeats().filter((seat) => !isDead(seat)),
  );
}

/** @param {string} room @returns {OpenSet | null} The set that this tab is playing. */
export const keptSet = (room) => tabStorage.get(`set.${room}`, null);

/** @param {string} room @returns {Sharing | null} Null unless pupils share this tab. */
export const keptSharing = (room) => tabStorage.get(`sharing.${room}`, null);

/** @returns {KeptBoard[]} Each seat's latest hand, which outlasts its tab. */
export const keptBoards = () => deviceStorage.get("boards", []);

/** @param {KeptBoard} board */
export function keepBoard(board) {
  const others = keptBoards().filter(
    ({ room, seat }) => room !== board.room || seat !== board.seat,
  );
  deviceStorage.set("boards", [board, ...others].slice(0, MAX_BOARDS));
}

// Which tab has a seat open. Web Locks would tell, but they are missing over plain HTTP.

const thisTab = randomKey();
let [heldRoom, heldNote] = ["", ""];

/** @param {string} room */
const holdOn = (room) => deviceStorage.get(`held.${room}`, /** @type {Hold | null} */ (null));

/** @param {string} room @param {string} [note] For a tab that finds the seat taken. */
export function holdSeat(room, note = "") {
  heldRoom = room;
  heldNote = note;
  deviceStorage.set(`held.${room}`, { tab: thisTab, note });
}

export function releaseSeat() {
  if (holdOn(heldRoom)?.tab === thisTab) deviceStorage.set(`held.${heldRoom}`, null);
  heldRoom = "";
}

addEventListener("pagehide", releaseSeat);
addEventListener("storage", () => {
  const hold = holdOn(heldRoom);
  // The tab that lost the seat may have let go just after this one took hold.
  const isLost = heldRoom && !hold;
  if (isLost || (hold?.asked && hold.tab === thisTab)) holdSeat(heldRoom, heldNote);
});

/**
 * A tab that crashed leaves its hold behind, so the holder has to answer.
 * @param {string} room @returns {Promise<Hold | null>}
 */
export async function heldByAnotherTab(room) {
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
