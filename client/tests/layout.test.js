// Holds the client's source to its layout: which folder may import which, and where a mode is named.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { test } from "node:test";

const STATIC = new URL("../race24_client/static/", import.meta.url);

/** @type {Record<string, string>} Each script's source, by its path. */
const SOURCES = Object.fromEntries(
  readdirSync(STATIC, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => path.endsWith(".js") && !path.startsWith("vendor/"))
    .map((path) => [path, readFileSync(new URL(path, STATIC), "utf8")]),
);

const BELOW_ROOM = ["vendor", "lang", "net", "ui", "board", "state"];

/** @type {Record<string, string[]>} What each folder may import, besides itself. */
const ALLOWED = {
  lang: [],
  net: [],
  ui: ["vendor", "lang"],
  board: ["vendor", "lang", "ui"],
  state: ["lang", "ui"],
  rules: ["vendor", "lang", "ui", "board", "state"],
  room: BELOW_ROOM,
  modes: [...BELOW_ROOM, "room"],
  pages: [...BELOW_ROOM, "rules", "room", "modes"],
  host: [...BELOW_ROOM, "rules", "room", "modes"],
  app: [...BELOW_ROOM, "room", "modes", "pages", "host"],
  "main.js": [...BELOW_ROOM, "modes", "app"],
};

/** @type {Record<string, string[]>} Files with no effects, and all that each may import. */
const PURE = {
  "room/view.js": [],
  "board/arithmetic.js": [],
  "board/dead-ends.js": ["board/arithmetic.js"],
  "board/model.js": ["board/arithmetic.js", "board/dead-ends.js"],
};
const IMPURE =
  /\b(window|document|navigator|location|performance|Date|setTimeout|fetch|\w+Storage|Math\.random)\b/;

/** @param {string} source */
const withoutComments = (source) => source.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, "");

/**
 * Static and dynamic imports, as paths from the top folder.
 * @param {string} path @param {string} source
 */
const importsOf = (path, source) =>
  [...withoutComments(source).matchAll(/\b(?:from|import)\s*\(?\s*["`](\.[^"`]+)/g)].map(
    ([, target]) => posix.join(posix.dirname(path), target),
  );

/** @param {string} path */
const folderOf = (path) => path.split("/")[0];

/** @param {Record<string, string>} sources */
const forbiddenImports = (sources) =>
  Object.entries(sources).flatMap(([path, source]) => {
    const folder = folderOf(path);
    if (!(folder in ALLOWED)) return `${folder} is an unknown folder`;
    return importsOf(path, source)
      .filter((target) => ![folder, ...ALLOWED[folder]].includes(folderOf(target)))
      .map((target) => `${path} imports ${target}`);
  });

test("each folder imports only the folders below it", () => {
  assert.deepEqual(forbiddenImports(SOURCES), []);
});

test("a forbidden import or an unknown folder would be noticed", () => {
  const faults = forbiddenImports({
    "board/a.js": 'import {\n  send,\n} from "../net/connection.js";',
    "ui/b.js": 'const screen = () => import("../room/lobby.js");',
    "misc/c.js": "",
  });
  assert.deepEqual(faults, [
    "board/a.js imports net/connection.js",
    "ui/b.js imports room/lobby.js",
    "misc is an unknown folder",
  ]);
});

test("no files import each other in a circle", () => {
  /** @type {Set<string>} */
  const cleared = new Set();
  /** @param {string} path @param {string[]} chain */
  function visit(path, chain) {
    assert.ok(!chain.includes(path), [...chain, path].join(" imports "));
    if (cleared.has(path)) return;
    for (const target of importsOf(path, SOURCES[path] ?? "")) visit(target, [...chain, path]);
    cleared.add(path);
  }
  visit("main.js", []);
  assert.deepEqual(
    Object.keys(SOURCES).filter((path) => !cleared.has(path) && !path.startsWith("lang/")),
    [],
    "unused files",
  );
});

test("the view and the board's model reach nothing impure", () => {
  for (const [path, allowed] of Object.entries(PURE)) {
    assert.deepEqual(importsOf(path, SOURCES[path]), allowed, path);
    assert.doesNotMatch(withoutComments(SOURCES[path]), IMPURE, path);
  }
});

/** A mode with many views keeps them in a folder beside its file. */
const MODES = Object.keys(SOURCES)
  .filter((path) => posix.dirname(path) === "modes")
  .map((path) => posix.basename(path, ".js"))
  .filter((name) => name !== "registry" && name !== "games");

/** What comes before a storage key, a pack of phrases or a CSS class. */
const NAMESAKES = /Storage\.[gs]et\(|Phrases\((?:import\([^)]*\), )?|classes\(/.source;

/** A mode's name as a string, unless it names something else, or any comparison of a `mode`. */
const NAMES_A_MODE = new RegExp(
  `(?<!${NAMESAKES})["'\`](${MODES.join("|")})["'\`]|\\bmode\\s*[!=]==?|[!=]==?\\s*[\\w.?]*\\bmode\\b|switch \\([\\w.?]*\\bmode\\)`,
);

test("nothing outside modes/ names or compares a mode", () => {
  const naming = Object.keys(SOURCES).filter(
    (path) => folderOf(path) !== "modes" && NAMES_A_MODE.test(withoutComments(SOURCES[path])),
  );
  assert.deepEqual(naming, []);
});

test("a comparison of a mode's name would be noticed", () => {
  for (const line of [
    '["first"].includes(name)',
    "settings.mode !== other",
    "other === room.settings.mode",
  ]) {
    assert.match(line, NAMES_A_MODE);
  }
});

test("the registry lists every mode's file", () => {
  const listed = importsOf("modes/registry.js", SOURCES["modes/registry.js"]);
  assert.deepEqual(
    MODES.filter((name) => !listed.includes(`modes/${name}.js`)),
    [],
  );
});
