// Drawing less for each tap, so that it shows soon on a slow phone.

import { language } from "../i18n.js";

const MOST_KEPT = 200;

/**
 * Makes a view once for each set of arguments. Preact skips a view that it has drawn before.
 * All that it shows must follow from its arguments and the language.
 * @template {(string | number | bigint | boolean | null)[]} Arguments
 * @param {(...args: Arguments) => View} view
 * @returns {(...args: Arguments) => View}
 */
export function reused(view) {
  /** @type {Map<string, View>} */
  const made = new Map();
  return (...args) => {
    const key = `${language}\n${args.map(String).join("\n")}`;
    if (!made.has(key)) {
      if (made.size >= MOST_KEPT) made.clear();
      made.set(key, view(...args));
    }
    return made.get(key);
  };
}
