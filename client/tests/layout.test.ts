// Holds the client's source to its layout: which folder may import which, who reads the shared
// state, and where a mode is named.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { test } from "vitest";

const SOURCE = `${import.meta.dirname}/../src/`;

/** Each file's text, by its path. */
const FILES: Record<string, string> = Object.fromEntries(
  readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => /\.(tsx?|css)$/.test(path))
    .map((path) => [path, readFileSync(SOURCE + path, "utf8")]),
);
const SOURCES = Object.fromEntries(Object.entries(FILES).filter(([path]) => path.includes(".ts")));

const BASE = ["lang", "net", "ui", "board", "state", "rules", "room"];
const FOR_PLAYERS =
  "coach door friends home lobby modes preferences progress race results sets sharing solo tools".split(
    " ",
  );
const FOR_HOSTS = ["classroom", "console", "reports", "setup", "wall"];
const ALL = [...BASE, ...FOR_PLAYERS, ...FOR_HOSTS, "later", "app"];

/** What each folder may import, besides itself. */
const ALLOWED: Record<string, string[]> = {
  lang: [],
  net: [],
  ui: ["lang"],
  board: ["lang", "ui"],
  state: ["lang", "net", "ui"],
  rules: ["lang", "ui", "board", "state"],
  room: ["lang", "net", "ui", "board", "state"],
  ...Object.fromEntries(FOR_PLAYERS.map((name) => [name, [...BASE, ...FOR_PLAYERS, "later"]])),
  ...Object.fromEntries([...FOR_HOSTS, "later"].map((name) => [name, ALL.slice(0, -1)])),
  app: ALL,
  "main.ts": ALL,
  "boot.ts": [],
};

/** Files with no effects, and all that each may import. */
const PURE: Record<string, string[]> = {
  "room/view.ts": [],
  "board/arithmetic.ts": ["lang/decimal-mark.ts"],
  "board/dead-ends.ts": ["board/arithmetic.ts"],
  "board/model.ts": ["board/arithmetic.ts", "board/dead-ends.ts"],
};
const IMPURE =
  /\b(window|document|navigator|location|performance|Date|setTimeout|fetch|\w+Storage|Math\.random)\b/;

const withoutComments = (source: string) => source.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, "");

const AT_ONCE = /^(?:import|export) (?!type )(?:[^;"]*from )?"(\.[^"]+)/gm;
const OF_ANY_KIND = /\b(?:from|import)\s*\(?"(\.[^"]+)/g;

/** As paths from the top folder. Types and what is fetched later count only if asked for. */
const importsOf = (path: string, source: string, kind = AT_ONCE) =>
  [...withoutComments(source).matchAll(kind)].map(([, target]) =>
    posix.join(posix.dirname(path), target),
  );

const folderOf = (path: string) => path.split("/")[0];

const forbiddenImports = (sources: Record<string, string>) =>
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
    "board/a.ts": 'import {\n  send,\n} from "../net/connection.ts";',
    "ui/b.ts": 'import { Lobby } from "../lobby/screen.tsx";',
    "misc/c.ts": "",
  });
  assert.deepEqual(faults, [
    "board/a.ts imports net/connection.ts",
    "ui/b.ts imports lobby/screen.tsx",
    "misc is an unknown folder",
  ]);
});

test("no files import each other in a circle", () => {
  const cleared: Set<string> = new Set();
  function visit(path: string, chain: string[]) {
    assert.ok(!chain.includes(path), [...chain, path].join(" imports "));
    if (cleared.has(path)) return;
    for (const target of importsOf(path, SOURCES[path] ?? "")) visit(target, [...chain, path]);
    cleared.add(path);
  }
  for (const path of Object.keys(SOURCES)) visit(path, []);
});

test("every file is imported", () => {
  const imported = Object.entries(FILES).flatMap(([path, text]) =>
    importsOf(path, text, OF_ANY_KIND),
  );
  const isFoundByName = (path: string) => /^(main|boot|lang\/\w{2,3})\.ts$/.test(path);
  const unused = Object.keys(FILES).filter(
    (path) => !imported.includes(path) && !isFoundByName(path),
  );
  assert.deepEqual(unused, []);
});

test("the board knows no room, not even its types", () => {
  const imported = Object.entries(SOURCES).flatMap(([path, source]) =>
    folderOf(path) === "board" ? importsOf(path, source, OF_ANY_KIND) : [],
  );
  assert.deepEqual(
    imported.filter((path) => /^(room|state)\//.test(path)),
    [],
  );
});

test("of all that is drawn, only screens read the shared state", () => {
  const readers = Object.keys(SOURCES).filter(
    (path) =>
      path.endsWith(".tsx") &&
      /import \{[^}]*\b(state|dealtBoard|inPlay)\b[^}]*\} from/.test(SOURCES[path]),
  );
  assert.ok(readers.includes("race/screen.tsx"));
  assert.deepEqual(
    readers.filter((path) => !/^app\/|screen\.tsx$/.test(path)),
    [],
  );
});

test("no style needs what Safari 15 or Chrome 90 lacks, and the build cannot rewrite", () => {
  const tooNew =
    /:has\(|@container|@layer|\dcq[whib]|subgrid|color-mix|overflow[-xy]*: clip|wrap: anywhere/;
  assert.deepEqual(
    Object.keys(FILES).filter((path) => tooNew.test(FILES[path])),
    [],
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
  .map((path) => posix.parse(path).name)
  .filter((name) => !["registry", "games", "occasions"].includes(name));

/** What comes before a storage key or a CSS class. */
const NAMESAKES = /Storage\.[gs]et\(|classes\(\s*/.source;

/** A mode's name as a string, unless it names something else, or any comparison of a `mode`. */
const NAMES_A_MODE = new RegExp(
  `(?<!${NAMESAKES})["'\`](${MODES.join("|")})["'\`]|\\bmode\\s*[!=]==?|[!=]==?\\s*[\\w.?]*\\bmode\\b|switch \\([\\w.?]*\\bmode\\)`,
);

test("nothing outside modes/ and solo/ names or compares a mode", () => {
  const naming = Object.keys(SOURCES).filter(
    (path) =>
      !["modes", "solo"].includes(folderOf(path)) &&
      NAMES_A_MODE.test(withoutComments(SOURCES[path])),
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

test("the registry lists every mode's file, but that of the first load", () => {
  const listed = importsOf("modes/registry.ts", SOURCES["modes/registry.ts"]);
  assert.deepEqual(
    MODES.filter((name) => !listed.some((path) => posix.parse(path).name === name)),
    ["solo"],
  );
});

test("sizes of type, corners and gaps come from the one scale", () => {
  const offScale = /^ +(font-size|border-radius|gap): (0\.[2-9]|[12][.r])[\d.]*r?em;/m;
  const inRem = (text: string) => text.replace(/[\d.]+em;/g, "");
  // The board's rows are fitted to the smallest phone, to the pixel.
  const sheets = Object.keys(FILES).filter((path) => /^(?!board).*\.css$/.test(path));
  assert.match(inRem("  gap: 0.7rem;"), offScale);
  assert.deepEqual(
    sheets.filter((path) => offScale.test(inRem(FILES[path]))),
    [],
  );
});
