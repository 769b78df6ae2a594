import assert from "node:assert/strict";
import { render } from "preact";
import { test } from "vitest";
import { loadAllPhrases } from "../src/lang/i18n.ts";
import type { MatchReport } from "../src/net/protocol.ts";
import { certificatesOf } from "../src/reports/certificate-merits.ts";
import { certificatePages } from "../src/reports/certificates.tsx";

/** Players by place, each with a letter for each hand: solved, missed (x) or absent (-). */
function match(lines: Record<string, string>, more?: Partial<MatchReport>): MatchReport {
  const outcomes: Record<string, string> = { s: "solved", x: "missed", "-": "absent" };
  const players = Object.entries(lines).map(([name, line], index) => {
    const answers = [...line].map((letter) => ({ outcome: outcomes[letter] }));
    const score = line.split("s").length - 1;
    const feat = score ? { kind: "solved", value: score } : null;
    return { name, place: index + 1, score, team: index % 2, answers, feat, stayed: true };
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

test("a shared place is called joint, and makes no champion", () => {
  const report = match({ Ann: "ss", Bo: "ss", Cy: "sx" }, { champion: null });
  report.players[1].place = 1;
  assert.deepEqual(
    certificatesOf(report).map((one) => [one.place, one.isJoint, one.champion]),
    [
      [1, true, false],
      [1, true, false],
      [3, false, false],
    ],
  );
});

test("a team's draw is not printed as coming first", async () => {
  await loadAllPhrases();
  const report = match({ Ann: "s", Bo: "s" }, { winning_teams: [0, 1], team_names: [] });
  const page = document.createElement("div");
  render(certificatePages(report, certificatesOf(report)), page);
  assert.equal(page.textContent.match(/in a draw/g)?.length, 2);
  assert.doesNotMatch(page.textContent, /Came first/);
});

test("only a player who was removed before the end gets none", () => {
  const report = match({ Ann: "s", Bo: "s" });
  report.players[0].stayed = false;
  report.players[1].removed = true;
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
