// The page's ways to the server: HTTP routes, and a socket that comes back by itself.

import { takeSocket } from "./socket.js";

const CONNECT_MS = 6000;
const BEAT_MS = 4000;
/** Beats with nothing heard, after which the socket is taken for dead. */
const MISSED_BEATS = 2;
/** A gap this long between beats means that the device slept. */
const SLEEP_MS = 15000;
const FIRST_RETRY_MS = 400;
const LAST_RETRY_MS = 8000;

/** @type {Record<number, Ending>} */
const ENDINGS = { 4000: "replaced", 4001: "removed", 4002: "banned", 4003: "gone" };

/**
 * Fetches one of the server's routes. It rejects with a `Refusal`.
 * @param {string} path @param {string | null} [token]
 */
export async function request(path, token) {
  const headers = token ? { "X-Race24-Token": token } : undefined;
  const response = await fetch(path, { headers, cache: "no-store" }).catch(() => {
    throw { code: "offline" };
  });
  if (response.ok) return response;
  throw await response.json().catch(() => ({ code: "offline" }));
}

/** @param {string} path @param {string | null} [token] */
export const getJson = async (path, token) => (await request(path, token)).json();

/** The server closes a socket that sends more at once. @param {Outgoing} message */
export const fitsInFrame = (message) => new Blob([JSON.stringify(message)]).size <= 16 * 1024;

/**
 * @typedef {object} Owner
 * @property {() => Outgoing[]} greeting The first messages on each new socket.
 * @property {(message: Incoming) => void} onMessage
 * @property {(status: LinkStatus) => void} onStatus
 * @property {(ending: Ending) => void} onEnd The server has said not to come back.
 */

export class Link {
  /** @param {Owner} owner */
  constructor(owner) {
    this.owner = owner;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.everOpened = false;
    this.welcomed = false;
    this.closed = false;
    this.failures = 0;
    this.missed = 0;
    this.timer = 0;
    this.slept = false;
    this.lastBeat = Date.now();
    this.heart = setInterval(() => this.beat(), BEAT_MS);
    this.wake = () => {
      if (document.hidden) return;
      if (this.socket) this.beat();
      else this.connect();
    };
    addEventListener("online", this.wake);
    document.addEventListener("visibilitychange", this.wake);
    owner.onStatus("connecting");
    this.connect();
  }

  /** @param {Outgoing} message @returns {boolean} Whether it went out. */
  send(message) {
    if (!this.welcomed || this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  close() {
    this.closed = true;
    this.drop();
    clearInterval(this.heart);
    removeEventListener("online", this.wake);
    document.removeEventListener("visibilitychange", this.wake);
  }

  /** Gives up on this socket, and opens another after a random and growing delay. */
  retry() {
    this.drop();
    const ceiling = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    this.timer = setTimeout(() => this.connect(), ceiling * (0.5 + Math.random() / 2));
    if (this.everOpened) this.owner.onStatus("reconnecting");
    else if (this.failures > 1) this.diagnose();
  }

  /** @private */
  connect() {
    this.drop();
    const socket = takeSocket();
    this.socket = socket;
    this.timer = setTimeout(() => this.retry(), CONNECT_MS);
    const greet = () => {
      clearTimeout(this.timer);
      this.everOpened = true;
      for (const message of this.owner.greeting()) socket.send(JSON.stringify(message));
    };
    if (socket.readyState === WebSocket.OPEN) greet();
    else socket.onopen = greet;
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (!(code in ENDINGS)) return this.retry();
      this.close();
      this.owner.onEnd(ENDINGS[code]);
    };
  }

  /** @private @param {Incoming} message */
  receive(message) {
    this.missed = 0;
    if (message.type === "welcome") {
      this.welcomed = true;
      this.failures = 0;
      this.owner.onStatus("open");
    }
    this.owner.onMessage(message);
  }

  /** @private */
  drop() {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = null;
    this.welcomed = false;
    this.missed = 0;
  }

  /** @private A page that loads beside a socket that never opens points at a proxy. */
  async diagnose() {
    const reachable = await request("api/info").then(Boolean, () => false);
    if (!this.closed && !this.everOpened) this.owner.onStatus(reachable ? "blocked" : "offline");
  }

  /** @private */
  beat() {
    // The wall clock, because `performance.now()` stops while some phones sleep.
    this.slept ||= Date.now() - this.lastBeat > SLEEP_MS;
    this.lastBeat = Date.now();
    if (this.slept && !document.hidden) {
      // Whatever waited in the old socket has stale durations, so start afresh.
      this.slept = false;
      this.connect();
    } else if (this.socket?.readyState === WebSocket.OPEN) {
      if (this.missed++ >= MISSED_BEATS) this.retry();
      else this.socket.send('{"type":"ping"}');
    }
  }
}

/** The page is in one room at a time. @type {Link | null} */
export let roomLink = null;

/** @param {Owner | null} owner Null leaves the room. */
export function setRoomLink(owner) {
  roomLink?.close();
  roomLink = owner && new Link(owner);
}

/** Sends a message to the room, if the page is in touch with it. @param {Outgoing} message */
export const send = (message) => roomLink?.send(message) ?? false;
