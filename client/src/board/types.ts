// The board's types.

import type { Phrase } from "../lang/phrases.ts";
import type { Merge, Op, Settings } from "../net/protocol.ts";

export type Faces = "numerals" | "playing";
/** A whole number, or text such as "3/4" or "0.75". */
export type Card = number | string;
export type Hand = Card[];
/** `decimal` marks the numbers of a hand that has a decimal card. */
export type Fraction = { n: bigint; d: bigint; decimal?: boolean };
export type Step = { first: Fraction; op: Op; second: Fraction; value: Fraction };
/** A position of the hand. Once its card has folded `into` another, it is empty. */
export type Slot = { value: Fraction; madeBy: Step | null; into: number | null };

export type BoardRules = Pick<Settings, "target" | "ops" | "whole"> &
  Partial<Pick<Settings, "dead_ends" | "deck" | "no_negatives">>;
export type MissedHand = { round: number; cards: Hand; solution: string };

/** Only a race is judged by the server. */
type BoardKind =
  | { kind: "race"; round: number }
  /** A different solution, to a hand that the player has solved and that is still open. */
  | { kind: "another"; round: number }
  | { kind: "guided" }
  /** `missed` holds the hands still to replay, this one first. */
  | { kind: "replay"; missed: MissedHand[] };

export type Board = Readonly<
  BoardKind & {
    cards: Hand;
    rules: BoardRules;
    merges: Merge[];
    picked: number | null;
    /** Whether the picked card is the last merge's result, which the player did not pick. */
    carried: boolean;
    op: Op | null;
    hint: Merge | null;
    /** The last step of the solution that the hint begins. */
    aim?: string;
    /** The coach's words for the cards as they lie, until they change. */
    nudge: Status | null;
    /** The merges that led to a dead end, while the board is still in it. */
    deadEnd: Merge[] | null;
    notice: Status | null;
    /** Whether the next press of Sit out is the second. */
    confirming: boolean;
  }
>;

export type Tone = "plain" | "good" | "bad" | "hint";
/** A status line, before it is put into the player's language. */
export type Status = { tone: Tone; key: Phrase; values?: Record<string, unknown> };
export type HintSupply = { left: number; nextInMs: number | null };

export type BoardActions = Record<
  "clear" | "undo" | "restart" | "hint" | "sitOut" | "next",
  () => void
> & {
  pickCard(position: number): void;
  pickOp(op: Op): void;
  /** Makes any move of the model's. */
  apply(move: (board: Board) => Board): void;
};
