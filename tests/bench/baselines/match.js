// The game that both baselines serve: deal, check exactly, give a verdict, add the point, tell.

import { readFileSync } from "node:fs";

/** Every hand that makes 24, with its solutions, from the benchmark. */
const HANDS = JSON.parse(readFileSync(process.env.HANDS_FILE, "utf8"));

// Fractions of four cards up to 13 stay far inside the integers that a double holds exactly.
const OPERATIONS = new Map([
  ["+", ([a, b], [c, d]) => [a * d + c * b, b * d]],
  ["-", ([a, b], [c, d]) => [a * d - c * b, b * d]],
  ["*", ([a, b], [c, d]) => [a * c, b * d]],
  ["/", ([a, b], [c, d]) => [a * d, b * c]],
]);

/** The cards that are left, or null if a merge is not allowed. */
function replay(cards, merges) {
  if (!Array.isArray(merges)) return null;
  const position = cards.map((card) => [card, 1]);
  for (const merge of merges) {
    if (!Array.isArray(merge)) return null;
    const [first, op, second] = merge;
    if (!Number.isInteger(first) || !Number.isInteger(second) || first === second) return null;
    if (!OPERATIONS.has(op) || !position[first] || !position[second]) return null;
    position[second] = OPERATIONS.get(op)(position[first], position[second]);
    position[first] = null;
    if (position[second][1] === 0) return null;
  }
  return position.filter(Boolean);
}

function makes24(cards, merges) {
  const left = replay(cards, merges);
  return left?.length === 1 && left[0][0] === 24 * left[0][1];
}

export class Match {
  names = new Map();
  settings = { rounds: 10, reveal_seconds: 0 };
  #scores = new Map();
  #match = 0;
  #number = 0;
  #round = 0;
  #open = null;
  #closed = null;
  #played = [];
  #wins = new Map();
  #cardsLeft = new Map();

  /** What a page asks by itself. Each gives the reply's type and its body, if it has one. */
  static QUESTIONS = {
    ping: () => ["pong", {}],
    progress(match, seat, { round, merges }) {
      if (match.#open?.round === round) match.#cardsLeft.set(seat, 4 - merges.length);
    },
    recap(match, seat) {
      const own = ({ round, cards, ways, winner }) => ({
        ...{ round, cards, solution: ways[0] },
        solved: winner === seat,
      });
      return ["recap", { rounds: match.#played.map(own) }];
    },
    awards: (match) => ["awards", { awards: match.#leaders().slice(0, 1) }],
    series: (match) => ["series", { friends: [...match.#wins] }],
  };

  /** `addPoint(key, seat)` resolves to the seat's score, once Redis has it. */
  constructor(code, broadcast, addPoint) {
    Object.assign(this, { code, broadcast, addPoint });
  }

  configure(settings) {
    Object.assign(this.settings, settings);
  }

  start() {
    this.#match += 1;
    this.#number = 0;
    this.#scores.clear();
    this.#played = [];
    this.#moveOn();
  }

  async submit(seat, { round, merges }, reply) {
    const hand = [this.#open, this.#closed].find((dealt) => dealt?.round === round);
    if (!hand || !makes24(hand.cards, merges)) return reply({ round, status: "wrong" });
    if (hand === this.#closed) return reply({ round, status: "late" });
    this.#closed = hand;
    const played = this.#played.at(-1);
    played.winner = seat;
    this.#open = null;
    reply({ round, status: "accepted" });
    this.#scores.set(seat, await this.addPoint(`scores:${this.code}:${this.#match}`, seat));
    this.broadcast("result", {
      ...hand,
      winner: seat,
      winner_name: this.names.get(seat),
      merges,
      leaders: this.#leaders(),
      ways: played.ways.length,
      others: played.ways.slice(1, 13),
    });
    const pause = this.settings.reveal_seconds * 1000;
    if (pause) setTimeout(() => this.#moveOn(), pause);
    else this.#moveOn();
  }

  #moveOn() {
    if (this.#number === this.settings.rounds) {
      const champion = this.#leaders()[0]?.id;
      this.#wins.set(champion, (this.#wins.get(champion) ?? 0) + 1);
      this.broadcast("finished", { match: this.#match, leaders: this.#leaders() });
      return;
    }
    const { cards, ways } = HANDS[Math.floor(Math.random() * HANDS.length)];
    this.#open = { round: ++this.#round, number: ++this.#number, cards };
    this.#played.push({ round: this.#round, cards, ways });
    this.broadcast("deal", { ...this.#open, target: 24 });
  }

  #leaders() {
    return [...this.#scores]
      .sort((one, other) => other[1] - one[1])
      .slice(0, 5)
      .map(([id, score]) => ({ id, name: this.names.get(id), score }));
  }
}
