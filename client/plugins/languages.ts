// What the build does with the files of phrases.

import { fileURLToPath } from "node:url";
import { type Plugin, runnerImport } from "vite";

/** After a language's path, this asks for only the phrases of the first load. */
export const FIRST = "?first";

export async function phrasesOf(code: string) {
  const file = fileURLToPath(new URL(`../src/lang/${code}.ts`, import.meta.url));
  return (await runnerImport<{ default: Record<string, unknown> }>(file)).module.default;
}

/** These add advice to a refusal, or are for a later screen. All is drawn again once they have come. */
const CAN_WAIT = ["cause.", "set.", "botName.", "seat.", "wall."];

/** The first load's code names these, but only a later screen shows them. */
const LATER_SCREENS = /^(lead|another|handicap|unfinished|stage)\./;

/** Refusals of what only a later screen can ask. */
const LATER_ERRORS =
  /^error\.(.*(file|list_|_set|hands|host$|match|seat$|players|friend|reactions)|set_|bad_letters|not_a_name|room_exists|shared_|web_|card|cannot_|no_nudge|bad_(method|cards|create)|not_(own|playing|found)|unconfirmed|unknown_)/;

/** The phrases that some source names, in full or by a start such as `error.${code}`. */
export function namedIn(source: string, phrases: Record<string, unknown>) {
  const withoutStorageKeys = source.replace(/Storage\.[gs]et\(\s*`/g, "");
  const starts = [...withoutStorageKeys.matchAll(/`([\w.]+\.)\$\{/g)].map(([, start]) => start);
  const isNamed = (key: string) =>
    (source.includes(`"${key}"`) && !LATER_SCREENS.test(key)) ||
    starts.some(
      (start) => key.startsWith(start) && !CAN_WAIT.includes(start) && !LATER_ERRORS.test(key),
    );
  return Object.fromEntries(Object.entries(phrases).filter(([key]) => isNamed(key)));
}

/** A whole language is a third of the first load, which shows a quarter of its phrases. */
export const firstPhrases = (): Plugin => ({
  name: "race24-first-phrases",
  async renderChunk(_code, { facadeModuleId: id }, _options, { chunks }) {
    const code = id?.endsWith(FIRST) && /(\w+)\.ts\?/.exec(id)?.[1];
    if (!code) return null;
    const first = Object.values(chunks).flatMap((chunk) => (chunk.isEntry ? chunk.moduleIds : []));
    const source = first.map((module) => this.getModuleInfo(module)?.code).join("\n");
    return `export default ${JSON.stringify(namedIn(source, await phrasesOf(code)))};`;
  },
});
