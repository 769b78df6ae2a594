import assert from "node:assert/strict";
import { test } from "vitest";
import type { MatchReport } from "../src/net/protocol.ts";
import { certificatesOf } from "../src/reports/certificate-merits.ts";

/** Players by place, each with a letter for each hand: solved, missed (x) or absent (-). */
function match(lines: Record<string, string>, more?: Partial<MatchReport>): MatchReport {
  const outcomes: Record<string, string> = { s: "solved", x: "missed", "-": "absent" };
  const players = Object.entries(lines).map(([name, line], index) => {
    const answers = [...line].map((letter) => ({ outcome: outcomes[letter] }));
    const score = line.split("s").length - 1;
    const feat = score ? { kind: "solved", value: score } : null;
    return { name, place: index + 1, score, team: index % 2, answers, feat };
  });
  const usual = { finished: true, champion: players[0]?.name, winning_teams: [] };
  return { ...usual, players, ...more } as any;
}

test("everybody who was there gets one, with their feat or with thanks for taking part", () => {
  const found = certificatesOf(match({ Ann: "ss", Bo: "xx", Cy: "--" }));
  assert.deepEqual(
    found.map(({ name, merit }) => [name, merit?.kind]),
    [
      ["Ann", "solved"],
      ["Bo", "part"],
    ],
  );
});

test("the podium takes a point and a match that is over", () => {
  const honours = (more: Partial<MatchReport>) =>
    certificatesOf(match({ Ann: "ss", Bo: "sx", Cy: "xx" }, more)).map((one) => [
      one.champion,
      one.place,
      one.team,
    ]);
  assert.deepEqual(honours({ winning_teams: [1] }), [
    [true, 1, null],
    [false, 2, 1],
    [false, null, null],
  ]);
  assert.deepEqual(honours({ finished: false })[0], [false, null, null]);
});

test("a removed player gets none", () => {
  const report = match({ Ann: "s", Bo: "s" });
  report.players[0].removed = true;
  assert.deepEqual(
    certificatesOf(report).map(({ name }) => name),
    ["Bo"],
  );
});

test("a team that wins on the wall gets one of its own", () => {
  const found = certificatesOf(match({}, { winning_teams: [1] }));
  assert.deepEqual(
    found.map(({ name, team }) => [name, team]),
    [[null, 1]],
  );
});
