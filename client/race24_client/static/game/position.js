// Exact arithmetic on the cards. The edges are those of the Python solver, and a test compares them.

const LIMIT = 10n ** 9n;
/** Two to any higher power is beyond the limit. */
const LARGEST_EXPONENT = 30n;

/** @typedef {"division_by_zero" | "undefined" | "not_exact" | "too_big" | "not_whole"} Flaw */

/** @param {bigint} x */
const abs = (x) => (x < 0n ? -x : x);

/** @param {bigint} a @param {bigint} b @returns {bigint} */
const gcd = (a, b) => (b === 0n ? a : gcd(b, a % b));

/** @param {bigint} n @param {bigint} [d] @returns {Fraction} */
function fraction(n, d = 1n) {
  const divisor = gcd(abs(n), abs(d)) * (d < 0n ? -1n : 1n);
  return { n: n / divisor, d: d / divisor };
}

/** @param {bigint} x @param {bigint} degree @returns {bigint | null} The root, if it is whole. */
function root(x, degree) {
  if (degree === 1n || x === 1n) return x;
  if (x < 0n || degree > LARGEST_EXPONENT) return null;
  const guess = BigInt(Math.round(Number(x) ** (1 / Number(degree))));
  return guess ** degree === x ? guess : null;
}

/** @param {Fraction} base @param {Fraction} exponent @returns {Fraction | Flaw} */
function power(base, exponent) {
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

/** @type {Record<Op, (a: Fraction, b: Fraction) => Fraction | Flaw>} */
const OPERATIONS = {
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
export const OPS = /** @type {Op[]} */ (Object.keys(OPERATIONS));

/**
 * @param {Fraction} first @param {Op} op @param {Fraction} second @param {boolean} whole
 * @returns {Fraction | Flaw}
 */
export function combine(first, op, second, whole) {
  const value = OPERATIONS[op](first, second);
  if (typeof value === "string") return value;
  if (abs(value.n) > LIMIT || value.d > LIMIT) return "too_big";
  return whole && value.d !== 1n ? "not_whole" : value;
}

/** @type {WeakMap<Merge[], ReturnType<typeof play>>} */
const replayed = new WeakMap();

/**
 * The table after some merges that are known to be legal. One tap asks a dozen times, so the
 * answer is kept with the list of merges: change neither.
 * @param {number[]} cards @param {Merge[]} merges
 */
export function replay(cards, merges) {
  let table = replayed.get(merges);
  if (table?.cards !== cards) {
    table = play(cards, merges);
    replayed.set(merges, table);
  }
  return table;
}

/** @param {number[]} cards @param {Merge[]} merges */
function play(cards, merges) {
  /** @type {Slot[]} */
  const slots = cards.map((card) => ({ value: fraction(BigInt(card)), madeBy: null, into: null }));
  /** @type {Step[]} */
  const steps = merges.map(([from, op, to]) => {
    const [first, second] = [slots[from].value, slots[to].value];
    const value = /** @type {Fraction} */ (OPERATIONS[op](first, second));
    slots[from].into = to;
    const step = { first, op, second, value };
    slots[to] = { value, madeBy: step, into: null };
    return step;
  });
  return { cards, slots, steps };
}

/** @param {Board} board @returns {Fraction | null} The last card, once only one is left. */
export function total({ cards, merges }) {
  if (merges.length < cards.length - 1) return null;
  return replay(cards, merges).steps[merges.length - 1].value;
}

/** @param {Board} board @param {Fraction | null} [value] */
export const isTarget = ({ rules }, value) => value?.d === 1n && value.n === BigInt(rules.target);

/** @param {Board} board */
export const isSolved = (board) => isTarget(board, total(board));

/** @param {Merge[]} merges @param {Merge[]} start */
export const startsWith = (merges, start) =>
  String(merges.slice(0, start.length)) === String(start);
