// What the page makes of the protocol's messages.

import type { ListPlan, Outgoing, Refused, SeatCard } from "./protocol.ts";
/** A refusal by the server, or one that the page makes up, such as `offline`. */
export type Refusal = Pick<Refused, "code"> & Partial<Refused>;

/** A message that asks to come into a room. */
export type Greeting = Extract<Outgoing, { type: "create" | "join" | "resume" | "watch" }>;

/** A message with no answer of its own, which the server confirms with `done`. */
export type Command = Exclude<
  Outgoing,
  | Greeting
  | { type: "submit" | "progress" | "hint" | "sit_out" | "ways" | "recap" | "ping" | "read_hands" }
  | { type: "another_way" | "everybody" | "reissue" | "read_names" }
>;

export type CommandReply =
  { ok: true; plan?: ListPlan; set?: number; cards?: SeatCard[] } | { ok: false; refusal: Refusal };

export type ConnectionStatus =
  "idle" | "connecting" | "open" | "reconnecting" | "offline" | "blocked";

export type Ending = "replaced" | "removed" | "banned" | "gone" | "racing" | "card" | "cut";
