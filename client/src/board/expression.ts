// Reads a typed expression, and turns it into the merges that taps would have made.

import type { Phrase } from "../lang/phrases.ts";
import type { Op } from "../net/protocol.ts";
import { numberOf, plain, replay, SIGNS } from "./arithmetic.ts";
import { clearSelection, isSolved, pickCard, pickOp, restart, total, withNotice } from "./model.ts";
import type { Board, Fraction, Status } from "./types.ts";

export const LONGEST_EXPRESSION = 100;

type Sum = { card: string } | { first: Sum; op: Op; second: Sum };

const SPELLINGS: [RegExp, string][] = [
  [/[−–—]/g, "-"],
  [/[x×·∙]/g, "*"],
  [/[:÷⁄]/g, "/"],
  [/\*\*/g, "^"],
  [/mod/g, "%"],
  [/[[{【]/g, "("],
  [/[\]}】]/g, ")"],
];
export const FACE_VALUES: Record<string, string> = { a: "1", j: "11", q: "12", k: "13" };

/** What is wrong with an expression. It never leaves this file. */
class Fault {
  status: Status;
  constructor(key: Phrase, values?: Status["values"]) {
    this.status = { tone: "bad", key, values };
  }
}

/** A total after the sum, as in "= 24", is left out. */
function wordsOf(text: string) {
  const typed = text
    .replace(/(\d)([¼-¾⅐-⅞])/g, "$1 $2")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/=[\s\d]*$/, "");
  const spelled = SPELLINGS.reduce((sum, [from, to]) => sum.replace(from, to), typed);
  const words =
    spelled.replace(/(\d*)[.,](?=\d)/g, (_, whole) => `${whole || 0}.`).match(/\d+(\.\d+)?|\S/gu) ??
    [];
  const strange = words.find((word) => !/^[-+*/^%()\dajqk]/.test(word));
  if (strange) throw new Fault("typed.strange", { word: strange });
  return words.map((word) => FACE_VALUES[word] ?? word.replace(/^0+(?=\d)/, ""));
}

function isWorth({ n, d }: Fraction, word: string) {
  const typed = numberOf(word);
  return typed.n === n && typed.d === d;
}

/** Each way to read the words, where 1/2 may be a card on the table or a division. Cards come first. */
function* readings(words: string[], fractions: Fraction[]): Generator<string[]> {
  const isCard = (at: number) => {
    const word = words.slice(at, at + 3).join("");
    return (
      /^\d+\/[1-9]\d*$/.test(word) &&
      words[at + 1] === "/" &&
      fractions.some(({ n, d }) => word === `${n < 0n ? -n : n}/${d}`)
    );
  };
  const at = fractions.length ? words.findIndex((_, index) => isCard(index)) : -1;
  if (at < 0) return yield words;
  const [before, three] = [words.slice(0, at), words.slice(at, at + 3)];
  for (const rest of readings(words.slice(at + 3), fractions))
    yield [...before, three.join(""), ...rest];
  for (const rest of readings(words.slice(at + 1), fractions)) yield [...before, three[0], ...rest];
}

function parse(words: string[]): Sum {
  const rest = [...words];
  const take = (signs: string) => (rest[0] && signs.includes(rest[0]) ? rest.shift() : undefined);

  function operand(): Sum {
    if (take("(")) {
      const inner = terms();
      if (!take(")"))
        throw rest.length
          ? new Fault("typed.noSign", { word: rest[0] })
          : new Fault("typed.brackets");
      return inner;
    }
    // A minus where a card belongs is the card's own.
    const card = rest[0] === "-" && /\d/.test(rest[1]) ? rest.splice(0, 2).join("") : rest.shift();
    if (!card) throw new Fault("typed.unfinished");
    if (!/\d/.test(card)) throw new Fault("typed.noCard", { word: SIGNS[card] ?? card });
    return { card };
  }
  function power(): Sum {
    const first = operand();
    return take("^") ? { first, op: "^", second: power() } : first;
  }
  function factors(): Sum {
    let first = power();
    // A bracket right after a card or another bracket multiplies, as at school.
    for (let op = take("*/%"); op || rest[0] === "("; op = take("*/%")) {
      first = { first, op: (op ?? "*") as Op, second: power() };
    }
    return first;
  }
  function terms(): Sum {
    let first = factors();
    for (let op = take("+-"); op; op = take("+-"))
      first = { first, op: op as Op, second: factors() };
    return first;
  }

  const sum = terms();
  if (rest[0] === ")") throw new Fault("typed.brackets");
  if (rest.length) throw new Fault("typed.noSign", { word: rest[0] });
  return sum;
}

/** Makes the sum's merges on the cards as they lie, through the moves that a tap makes. */
function playOut(sum: Sum, start: Board): Board {
  let board = clearSelection(start);
  const { slots } = replay(start.cards, start.merges);
  const unused = new Set(slots.flatMap(({ into }, position) => (into === null ? position : [])));
  const valueAt = (position: number) => plain(slots[position].value);

  function positionOf(part: Sum): number {
    if ("card" in part) {
      const position = [...unused].find((at) => isWorth(slots[at].value, part.card));
      if (position !== undefined && unused.delete(position)) return position;
      const isDealt = start.cards.some((card) => isWorth(numberOf(card), part.card));
      throw new Fault(isDealt ? "typed.tooOften" : "typed.noSuchCard", part);
    }
    const [from, to] = [positionOf(part.first), positionOf(part.second)];
    if (!board.rules.ops.includes(part.op))
      throw new Fault("typed.noSuchOp", { word: SIGNS[part.op] });
    board = pickCard(pickOp(pickCard(clearSelection(board), from), part.op), to);
    if (board.notice) throw new Fault(board.notice.key, board.notice.values);
    return to;
  }

  positionOf(sum);
  if (unused.size) throw new Fault("typed.unused", { cards: [...unused].map(valueAt).join(", ") });
  return board;
}

function caught(move: () => Board | Fault): Board | Fault {
  try {
    return move();
  } catch (fault) {
    if (fault instanceof Fault) return fault;
    throw fault;
  }
}

const MOST_READINGS = 32;

/** @returns The board after the first reading that can be played, or else the first one's fault. */
function attempt(text: string, board: Board): Board | Fault {
  const lying = replay(board.cards, board.merges).slots.filter(({ into }) => into === null);
  const fractions = lying.map(({ value }) => value).filter(({ d }) => d > 1n);
  return caught(() => {
    const tried: (Board | Fault)[] = [];
    for (const words of readings(wordsOf(text), fractions)) {
      if (tried.push(caught(() => playOut(parse(words), board))) === MOST_READINGS) break;
    }
    const played = tried.filter((one): one is Board => !(one instanceof Fault));
    return played.find(isSolved) ?? played[0] ?? tried[0];
  });
}

/**
 * The expression may go on from the cards as they lie, or begin again from those that were dealt.
 * @returns The board after its merges, or else as it was, with a notice of what is wrong.
 */
export function withExpression(board: Board, text: string): Board {
  const typed = text.slice(0, LONGEST_EXPRESSION);
  const onward = attempt(typed, board);
  const played = onward instanceof Fault ? attempt(typed, restart(board)) : onward;
  return played instanceof Fault ? withNotice(board, played.status) : played;
}

/** As `withExpression`, but a wrong total leaves the cards where they are, for the next try. */
export function withTypedAnswer(board: Board, text: string): Board {
  const played = withExpression(board, text);
  const made = played.notice || isSolved(played) ? null : total(played);
  const values = made && { total: plain(made), target: board.rules.target };
  return values ? withNotice(board, { tone: "bad", key: "typed.wrongTotal", values }) : played;
}
