import assert from "node:assert/strict";
import { signal } from "@preact/signals";
import { test } from "vitest";
import { explain, quoteLimits } from "../src/lang/refusals.ts";
import { GAMES } from "../src/modes/games.ts";
import type { ServerInfo, Settings } from "../src/net/protocol.ts";
import { applyRuleSet } from "../src/rules/rule-sets.ts";
import { startingSettings } from "../src/setup/games.ts";
import { mainSettings, moreSettings } from "../src/setup/settings-form.tsx";
import { server, serverInfo } from "../src/state/server.ts";
import { draw, field, fill, tick } from "./drawing.ts";
import info from "./info.json";

server.value = info as unknown as ServerInfo;
quoteLimits(serverInfo().limits);

test("a lesson brings its rules and takes them away, but spares the host's own", () => {
  const settings = signal(startingSettings(GAMES.levelled));
  const change = (more: Partial<Settings>) => (settings.value = { ...settings.value, ...more });
  const Fields = () => [mainSettings(settings.value, change), moreSettings(settings.value, change)];
  draw(<Fields />);
  tick("game.lesson");
  assert.equal(field("set.max_value")?.value, "9");
  assert.equal(settings.value.reveal_seconds, null);
  tick("mode.sprint");
  assert.equal(field("set.whole")?.checked, false);
  assert.equal(field("set.handicap"), null);
  fill("set.max_value", "11");
  tick("mode.first");
  const { mode, max_value, whole, reveal_seconds } = settings.value;
  assert.deepEqual([mode, max_value, whole, reveal_seconds], ["first", 11, false, 20]);
});

test("choosing fractions leaves the other rules, and deals no list", () => {
  const change = applyRuleSet("fractions", { target: 36, cards: 5, whole: true }, "any");
  assert.deepEqual(change, { difficulty: "fractions", whole: false });
});

test("a refusal quotes the server's limit", () => {
  assert.match(explain({ code: "bad_name" }), /1 to 24/);
});
