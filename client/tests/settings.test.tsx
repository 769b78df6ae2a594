import assert from "node:assert/strict";
import { signal } from "@preact/signals";
import { test } from "vitest";
import { explain, quoteLimits } from "../src/lang/refusals.ts";
import { GAMES } from "../src/modes/games.ts";
import type { ServerInfo, Settings } from "../src/net/protocol.ts";
import { applyDeck } from "../src/rules/rule-sets.ts";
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
  assert.equal(settings.value.deck, "single_digits");
  assert.equal(settings.value.reveal_seconds, null);
  tick("mode.sprint");
  assert.equal(field("set.whole")?.checked, false);
  assert.equal(field("set.handicap"), null);
  fill("set.max_value", "11");
  tick("mode.first");
  const { mode, max_value, whole, reveal_seconds } = settings.value;
  assert.deepEqual([mode, max_value, whole, reveal_seconds], ["first", 11, false, 20]);
});

test("a deck brings its rules, and ends a level that it may not have", () => {
  const { target, whole, difficulty } = applyDeck("starter", { difficulty: "fractions" }, "any");
  assert.deepEqual([target, whole, difficulty], [10, false, "any"]);
});

test("a refusal quotes the server's limit", () => {
  assert.match(explain({ code: "bad_name" }), /1 to 24/);
});
