import assert from "node:assert/strict";
import { test } from "vitest";
import { qualifiers } from "../src/classroom/qualifiers.ts";

const standings = (...totals: number[]) => totals.map((total) => ({ total })) as any;

test("all who tie for a championship's last place qualify, unless they have no points", () => {
  assert.equal(qualifiers(standings(9, 7, 5, 5, 5, 2), 3), 5);
  assert.equal(qualifiers(standings(9, 7, 5, 4), 3), 3);
  assert.equal(qualifiers(standings(9, 0, 0, 0), 2), 2);
});
