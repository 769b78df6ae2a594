// The game that both baselines serve: deal, check exactly, give a verdict, add the point, tell.

import { readFileSync } from "node:fs";

/** Every hand that makes 24, from the benchmark, so that dealing needs no solver. */
const HANDS = JSON.parse(readFileSync(process.env.HANDS_FILE, "utf8"));

// Fractions of four cards up to 13 stay far inside the integers that a double holds exactly.
const OPERATIONS = new Map([
  ["+", ([a, b], [c, d]) => [a * d + c * b, b * d]],
  ["-", ([a, b], [c, d]) => [a * d - c * b, b * d]],
  ["*", ([a, b], [c, d]) => [a * c, b * d]],
  ["/", ([a, b], [c, d]) => [a * d, b * c]],
]);

function makes24(cards, merges) {
  if (!Array.isArray(merges) || merges.length !== cards.length - 1) return false;
  const position = cards.map((card) => [card, 1]);
  let value;
  for (const merge of merges) {
    if (!Array.isArray(merge)) return false;
    const [first, op, second] = merge;
    if (!Number.isInteger(first) || !Number.isInteger(second) || first === second) return false;
    if (!OPERATIONS.has(op) || !position[first] || !position[second]) return false;
    value = OPERATIONS.get(op)(position[first], position[second]);
    if (value[1] === 0) return false;
    position[first] = null;
    position[second] = value;
  }
  return value[0] === 24 * value[1];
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
    this.#moveOn();
  }

  async submit(seat, { round, merges }, reply) {
    const hand = [this.#open, this.#closed].find((dealt) => dealt?.round === round);
    if (!hand || !makes24(hand.cards, merges)) return reply({ round, status: "wrong" });
    if (hand === this.#closed) return reply({ round, status: "late" });
    this.#closed = hand;
    this.#open = null;
    reply({ round, status: "accepted" });
    this.#scores.set(seat, await this.addPoint(`scores:${this.code}:${this.#match}`, seat));
    this.broadcast("result", {
      ...hand,
      winner: seat,
      winner_name: this.names.get(seat),
      merges,
      leaders: this.#leaders(),
    });
    const pause = this.settings.reveal_seconds * 1000;
    if (pause) setTimeout(() => this.#moveOn(), pause);
    else this.#moveOn();
  }

  #moveOn() {
    if (this.#number === this.settings.rounds) {
      this.broadcast("finished", { match: this.#match, leaders: this.#leaders() });
      return;
    }
    const cards = HANDS[Math.floor(Math.random() * HANDS.length)];
    this.#open = { round: ++this.#round, number: ++this.#number, cards };
    this.broadcast("deal", { ...this.#open, target: 24 });
  }

  #leaders() {
    return [...this.#scores]
      .sort((one, other) => other[1] - one[1])
      .slice(0, 5)
      .map(([id, score]) => ({ id, name: this.names.get(id), score }));
  }
}
