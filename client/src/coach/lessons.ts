// One lesson for each tactic, in the order of the path. A test holds them to the solver: the tactic
// is the plainest for each hand, and the hands rise in difficulty.

import type { Tactic } from "../net/protocol.ts";

export type Worked = { cards: number[]; solution: string };

/** `alone` is as in the address of given hands. */
export const LESSONS: Record<Tactic, { watch: Worked; finish: Worked; alone: string }> = {
  sum: {
    watch: { cards: [4, 6, 7, 7], solution: "7+7+6+4" },
    finish: { cards: [1, 6, 8, 9], solution: "9+8+6+1" },
    alone: "4-5-7-8,4-4-7-9,2-7-9-10",
  },
  partner: {
    watch: { cards: [1, 5, 7, 8], solution: "(7+1-5)*8" },
    finish: { cards: [4, 4, 5, 7], solution: "(7+4-5)*4" },
    alone: "5-6-9-10,3-5-6-9,3-3-5-10",
  },
  spare: {
    watch: { cards: [3, 8, 9, 9], solution: "8*3*(9/9)" },
    finish: { cards: [3, 3, 4, 6], solution: "6*4*(3/3)" },
    alone: "4-5-6-6,4-6-9-10,3-6-7-8",
  },
  factors: {
    watch: { cards: [2, 4, 6, 10], solution: "(10-4)*(6-2)" },
    finish: { cards: [3, 3, 5, 9], solution: "(9-5)*(3+3)" },
    alone: "4-4-7-10,2-2-5-10,5-7-7-9",
  },
  bridge: {
    watch: { cards: [5, 5, 8, 9], solution: "(8-5)*5+9" },
    finish: { cards: [3, 7, 7, 10], solution: "(10-7)*7+3" },
    alone: "4-6-6-9,2-3-5-7,3-5-8-9",
  },
  halves: {
    watch: { cards: [2, 4, 4, 4], solution: "4*4+4*2" },
    finish: { cards: [5, 5, 6, 7], solution: "5*5-(7-6)" },
    alone: "2-3-3-10,2-2-5-7,2-5-8-8",
  },
  overshoot: {
    watch: { cards: [1, 2, 7, 7], solution: "(7*7-1)/2" },
    finish: { cards: [5, 10, 10, 11], solution: "(11*10+10)/5" },
    alone: "4-4-10-10,3-8-8-10,3-6-6-11",
  },
  fraction: {
    watch: { cards: [1, 6, 6, 8], solution: "6/(1-6/8)" },
    finish: { cards: [1, 5, 5, 5], solution: "(5-1/5)*5" },
    alone: "1-4-5-6,3-3-8-8,1-3-4-6",
  },
};

export const TACTICS = Object.keys(LESSONS) as Tactic[];
