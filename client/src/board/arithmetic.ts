// Exact arithmetic on the cards. The edges are those of the Python solver, and a test compares them.

import { reader } from "../lang/decimal-mark.ts";
import type { Merge, Op } from "../net/protocol.ts";
import type { BoardRules, Card, Fraction, Hand, Slot, Step } from "./types.ts";

const LIMIT = 10n ** 9n;
/** Two to any higher power is beyond the limit. */
const LARGEST_EXPONENT = 30n;

type Flaw = "division_by_zero" | "undefined" | "not_exact" | "too_big" | "not_whole" | "negative";

const abs = (x: bigint) => (x < 0n ? -x : x);

const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? a : gcd(b, a % b));

function fraction(n: bigint, d = 1n): Fraction {
  const divisor = gcd(abs(n), abs(d)) * (d < 0n ? -1n : 1n);
  return { n: n / divisor, d: d / divisor };
}

/** @returns The root, if it is whole. */
function root(x: bigint, degree: bigint): bigint | null {
  if (degree === 1n || x === 1n) return x;
  if (x < 0n || degree > LARGEST_EXPONENT) return null;
  const guess = BigInt(Math.round(Number(x) ** (1 / Number(degree))));
  return guess ** degree === x ? guess : null;
}

function power(base: Fraction, exponent: Fraction): Fraction | Flaw {
  if (base.n === 0n) {
    if (exponent.n === 0n) return "undefined";
    return exponent.n < 0n ? "division_by_zero" : base;
  }
  const [n, d] = [root(base.n, exponent.d), root(base.d, exponent.d)];
  if (n === null || d === null) return "not_exact";
  const times = abs(exponent.n);
  if (abs(n) === 1n && d === 1n) return fraction(n ** (times % 2n));
  if (times > LARGEST_EXPONENT) return "too_big";
  return exponent.n < 0n ? fraction(d ** times, n ** times) : fraction(n ** times, d ** times);
}

const OPERATIONS: Record<Op, (a: Fraction, b: Fraction) => Fraction | Flaw> = {
  "+": (a, b) => fraction(a.n * b.d + b.n * a.d, a.d * b.d),
  "-": (a, b) => fraction(a.n * b.d - b.n * a.d, a.d * b.d),
  "*": (a, b) => fraction(a.n * b.n, a.d * b.d),
  "/": (a, b) => (b.n === 0n ? "division_by_zero" : fraction(a.n * b.d, a.d * b.n)),
  "^": power,
  "%": (a, b) => {
    if (b.n === 0n) return "division_by_zero";
    return a.d === 1n && b.d === 1n && a.n >= 0n && b.n > 0n ? fraction(a.n % b.n) : "undefined";
  },
};

/** Every operation, in the order of the buttons. */
export const OPS = Object.keys(OPERATIONS) as Op[];

export function combine(
  first: Fraction,
  op: Op,
  second: Fraction,
  { whole, no_negatives }: Partial<BoardRules>,
): Fraction | Flaw {
  const value = OPERATIONS[op](first, second);
  if (typeof value === "string") return value;
  if (abs(value.n) > LIMIT || value.d > LIMIT) return "too_big";
  if (whole && value.d !== 1n) return "not_whole";
  return no_negatives && value.n < 0n ? "negative" : value;
}

const replayed = new WeakMap<Merge[], ReturnType<typeof play>>();

/**
 * The cards after some merges that are known to be legal. One tap asks a dozen times, so the
 * answer is kept with the list of merges: change neither.
 */
export function replay(cards: Hand, merges: Merge[]) {
  let after = replayed.get(merges);
  if (after?.cards !== cards) {
    after = play(cards, merges);
    replayed.set(merges, after);
  }
  return after;
}

export const hasDecimals = (cards: Hand) => String(cards).includes(".");

function play(cards: Hand, merges: Merge[]) {
  const marked = (value: Fraction) => (hasDecimals(cards) ? { ...value, decimal: true } : value);
  const slots: Slot[] = cards.map((card) => ({
    value: marked(numberOf(card)),
    madeBy: null,
    into: null,
  }));
  const steps: Step[] = merges.map(([from, op, to]) => {
    const [first, second] = [slots[from].value, slots[to].value];
    const value = marked(OPERATIONS[op](first, second) as Fraction);
    slots[from].into = to;
    const step = { first, op, second, value };
    slots[to] = { value, madeBy: step, into: null };
    return step;
  });
  return { cards, slots, steps };
}

// How sums are written, which is the same in every language.

export const SIGNS: Record<string, string> = {
  "+": "+",
  "-": "−",
  "*": "×",
  "/": "÷",
  "^": "^",
  "%": "mod",
};

/**
 * An ASCII expression as a person would write it.
 * @param cards A fraction among them is a number, and no division.
 */
export const written = (infix: string, cards: Hand | null = []) =>
  infix.replace(/\((-?[\d./]+)\)|\s*([-+*/^%])\s*|\./g, (all, inside, op): string => {
    if (!inside) return op ? ` ${SIGNS[op]} ` : reader.decimalMark;
    const isNumber = inside[0] === "-" || cards?.includes(inside);
    return isNumber ? `(${cardText(inside)})` : `(${written(all.slice(1, -1))})`;
  });

/** @returns Null unless the number is to be shown as a decimal, and ends within four places. */
export const asDecimal = ({ n, d, decimal }: Fraction) =>
  decimal && 10_000n % d === 0n ? cardText(Number(n) / Number(d)) : null;

export const cardText = (card: Card) =>
  String(card).replace("-", "−").replace(".", reader.decimalMark);

/** A number within a line of text. */
export const plain = (value: Fraction) =>
  asDecimal(value) ?? cardText(value.d === 1n ? `${value.n}` : `${value.n}/${value.d}`);

/** A merge within a line of text. Without brackets, 8 ÷ 1/3 would read as (8 ÷ 1) / 3. */
export function sumText({ first, op, second }: Omit<Step, "value">) {
  const bracketed = (value: Fraction, ambiguous: boolean) =>
    ambiguous ? `(${plain(value)})` : plain(value);
  const left = bracketed(first, op === "^" && (first.n < 0n || first.d > 1n));
  const right = bracketed(
    second,
    second.n < 0n || (plain(second).includes("/") && "/^".includes(op)),
  );
  return `${left} ${SIGNS[op]} ${right}`;
}

/** A number as the server writes it, such as 8, "8/3" or "0.75". */
export function numberOf(value: number | string): Fraction {
  const [top, bottom = "1"] = String(value).split("/");
  const [whole, places = ""] = top.split(".");
  return fraction(BigInt(whole + places), BigInt(bottom) * 10n ** BigInt(places.length));
}
