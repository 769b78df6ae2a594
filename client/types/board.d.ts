// The board.

type Fraction = { n: bigint; d: bigint };
type Step = { first: Fraction; op: Op; second: Fraction; value: Fraction };
/** A position of the hand. Once its card has folded `into` another, it is empty. */
type Slot = { value: Fraction; madeBy: Step | null; into: number | null };

type BoardRules = Pick<Rules, "target" | "ops" | "whole"> & { dead_ends?: boolean };
type MissedHand = { round: number; cards: number[]; solution: string };

/** Only a race is judged by the server. */
type BoardKind =
  | { kind: "race"; round: number }
  /** A different solution, to a hand that the player has solved and that is still open. */
  | { kind: "another"; round: number }
  | { kind: "guided" }
  /** `missed` holds the hands still to replay, this one first. */
  | { kind: "replay"; missed: MissedHand[] };

type Board = Readonly<
  BoardKind & {
    cards: number[];
    rules: BoardRules;
    merges: Merge[];
    picked: number | null;
    /** Whether the picked card is the last merge's result, which the player did not pick. */
    carried: boolean;
    op: Op | null;
    hint: Merge | null;
    /** The merges that led to a dead end, while the board is still in it. */
    deadEnd: Merge[] | null;
    notice: Status | null;
    /** Whether the next press of Sit out is the second. */
    confirming: boolean;
  }
>;

type Tone = "plain" | "good" | "bad" | "hint";
/** A status line, before it is put into the player's language. */
type Status = { tone: Tone; key: Phrase; values?: Record<string, unknown> };
type HintSupply = { left: number; nextInMs: number | null };

type BoardActions = Record<
  "clear" | "undo" | "restart" | "hint" | "sitOut" | "next",
  () => void
> & {
  pickCard(position: number): void;
  pickOp(op: Op): void;
};
