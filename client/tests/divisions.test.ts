import assert from "node:assert/strict";
import { test } from "vitest";
import { classNames, divisionsFor } from "../src/classroom/divisions.ts";

test("classes whose titles are alike once cut are told apart", () => {
  const long = "Year 5 mathematics, Wednesday";
  assert.deepEqual(classNames(["5A", `${long} morning`, `${long} afternoon`]), [
    "5A",
    "Year 5 mathematics, W 2",
    "Year 5 mathematics, W 3",
  ]);
});

test("an empty division is left out, and an unnamed one goes by its classes", () => {
  const chosen = [{}, {}, { name: " Seniors ", deck: "integers" as const }];
  assert.deepEqual(divisionsFor(["5A", "6A", "5B"], [0, 2, 0], chosen), [
    { number: 0, name: "5A, 5B", deck: "classic", classes: ["5A", "5B"] },
    { number: 2, name: "Seniors", deck: "integers", classes: ["6A"] },
  ]);
});
