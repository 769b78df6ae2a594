// A socket that reconnects by itself, and tells each command's sender how it went.

import { request } from "./http.ts";
import type { Incoming, Outgoing } from "./protocol.ts";
import { takeSocket } from "./socket.ts";
import type { Command, CommandReply, ConnectionStatus, Ending } from "./types.ts";

const CONNECT_MS = 6000;
const BEAT_MS = 4000;
/** Beats with nothing heard, after which the socket is taken for dead. */
const MISSED_BEATS = 2;
/** A gap this long between beats means that the device slept. */
const SLEEP_MS = 15000;
const FIRST_RETRY_MS = 400;
const LAST_RETRY_MS = 8000;

const ENDINGS: Record<number, Ending> = {
  4000: "replaced",
  4001: "removed",
  4002: "banned",
  4003: "gone",
};

type Owner = {
  /** The first messages on each new socket. */
  greeting: () => Outgoing[];
  onMessage: (message: Incoming) => void;
  onStatus: (status: ConnectionStatus) => void;
  /** The server has said not to come back. */
  onEnd: (ending: Ending) => void;
};

type Unanswered = {
  ref: string;
  /** The command, to know it again by. */
  text: string;
  waiting: ((reply: CommandReply) => void)[];
};

const OFFLINE: CommandReply = { ok: false, refusal: { code: "offline" } };
const UNCONFIRMED: CommandReply = { ok: false, refusal: { code: "unconfirmed" } };

let pageIsReady: Promise<unknown> = Promise.resolve();

/** Whatever a socket says waits for this, in its order. */
export function holdMessagesUntil(ready: Promise<unknown>) {
  pageIsReady = ready;
}

export class Connection {
  /** Whether the server has let this socket into a room. */
  welcomed = false;
  private readonly owner: Owner;
  private readonly heartbeat: number;
  private readonly unanswered: Unanswered[] = [];
  private socket: WebSocket | null = null;
  private everOpened = false;
  private closed = false;
  private failures = 0;
  private missed = 0;
  private timer = 0;
  private lastRef = 0;
  private slept = false;
  private lastBeat = Date.now();

  private readonly wake = () => {
    if (document.hidden) return;
    if (this.socket) this.beat();
    else this.connect();
  };

  constructor(owner: Owner) {
    this.owner = owner;
    this.heartbeat = setInterval(() => this.beat(), BEAT_MS);
    addEventListener("online", this.wake);
    document.addEventListener("visibilitychange", this.wake);
    owner.onStatus("connecting");
    this.connect();
  }

  /** @returns Whether it went out. */
  send(message: Outgoing): boolean {
    if (!this.welcomed || this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  /**
   * Sends a command. The promise always resolves: with `offline` if the command did not go out,
   * and with `unconfirmed` if the socket dropped first, when it may or may not have been stored.
   * A repeat of the command that is still on its way is impatience, and shares its reply.
   */
  command(message: Command): Promise<CommandReply> {
    const [text, latest] = [JSON.stringify(message), this.unanswered[this.unanswered.length - 1]];
    if (latest?.text === text) return new Promise((settle) => latest.waiting.push(settle));
    const ref = message.ref ?? String(++this.lastRef);
    if (!this.send({ ...message, ref })) return Promise.resolve(OFFLINE);
    return new Promise((settle) => this.unanswered.push({ ref, text, waiting: [settle] }));
  }

  close() {
    this.closed = true;
    this.drop();
    clearInterval(this.heartbeat);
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

  private connect() {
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
    const inTurn = (heed: () => void) => pageIsReady.then(() => this.socket === socket && heed());
    socket.onmessage = ({ data }) => inTurn(() => this.receive(JSON.parse(data)));
    socket.onclose = ({ code }) => inTurn(() => this.end(code));
  }

  private end(code: number) {
    if (!(code in ENDINGS)) return this.retry();
    this.close();
    this.owner.onEnd(ENDINGS[code]);
  }

  private receive(message: Incoming) {
    this.missed = 0;
    if (message.type === "welcome") {
      this.welcomed = true;
      this.failures = 0;
      this.owner.onStatus("open");
    }
    if (message.type === "done") this.settle(message.ref, { ok: true });
    if (message.type === "list_plan") this.settle(message.ref, { ok: true, plan: message });
    if (message.type === "assigned") this.settle(message.ref, { ok: true, set: message.set });
    if (message.type === "seat_cards") this.settle(message.ref, { ok: true, cards: message.cards });
    if (message.type === "error") this.settle(message.ref, { ok: false, refusal: message });
    this.owner.onMessage(message);
  }

  private settle(ref: string | null | undefined, reply: CommandReply) {
    const index = this.unanswered.findIndex((command) => command.ref === ref);
    if (index < 0) return;
    for (const settle of this.unanswered.splice(index, 1)[0].waiting) settle(reply);
  }

  private drop() {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    for (const { ref } of [...this.unanswered]) this.settle(ref, UNCONFIRMED);
    this.socket = null;
    this.welcomed = false;
    this.missed = 0;
  }

  /** A page that loads beside a socket that never opens points at a proxy. */
  private async diagnose() {
    const reachable = await request("api/info").then(Boolean, () => false);
    if (!this.closed && !this.everOpened) this.owner.onStatus(reachable ? "blocked" : "offline");
  }

  private beat() {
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

/** The page is in one room at a time. */
export let roomConnection: Connection | null = null;

/** @param owner Null leaves the room. */
export function setRoomConnection(owner: Owner | null) {
  roomConnection?.close();
  roomConnection = owner && new Connection(owner);
}

/** Sends a message to the room, if the page is in touch with it. */
export const send = (message: Outgoing) => roomConnection?.send(message) ?? false;

/** As `send`, with the command's reply. */
export const sendCommand = (message: Command) =>
  roomConnection?.command(message) ?? Promise.resolve(OFFLINE);
