// Leaving a form saves it. What cannot be saved is named, and is still in the form on return.

import { causeOf, explain, t } from "../lang/i18n.js";
import { sendCommand } from "../net/connection.js";
import { CLASSIC } from "../rules/rule-sets.js";
import { serverInfo } from "../state/store.js";
import { toast } from "../ui/feedback.js";
import { useEffect, useRef, useState } from "../vendor/preact.js";

/** @type {Map<string, unknown>} */
const leftOver = new Map();

/**
 * As `useState`, for what a form has changed.
 * @template T
 * @param {string} name @param {T} empty
 * @param {(draft: T) => Promise<T>} saveOnLeaving Returns what it could not save.
 */
export function useDraft(name, empty, saveOnLeaving) {
  const pair = useState(/** @type {T} */ (leftOver.get(name) ?? empty));
  const leave = useRef(() => {});
  leave.current = async () => {
    leftOver.delete(name);
    leftOver.set(name, await saveOnLeaving(pair[0]));
  };
  useEffect(() => () => void leave.current(), []);
  return pair;
}

/** @param {string} why */
const reportUnsaved = (why) => toast(t("setup.unsaved", { why }));

/** Whether a hand can be dealt depends on all of these, whichever one the server names. */
const DEALING = [...Object.keys(CLASSIC), "difficulty", "hands"];

/** @param {string} name @param {unknown} value */
function isOutOfRange(name, value) {
  const [min, max] = serverInfo().limits.settings[name] ?? [];
  // An emptied field is NaN, which JSON would turn into a null with a meaning of its own.
  return typeof value === "number" && !(value >= min && value <= max);
}

/**
 * Saves all changes but those at fault.
 * @param {Partial<Settings>} changes @returns {Promise<Partial<Settings>>} Those that are left.
 */
export async function saveWhatCanBe(changes) {
  const entries = Object.entries(changes);
  const bad = entries.filter((entry) => isOutOfRange(...entry)).map(([name]) => name);
  /** @type {Refusal | null} */
  let refusal = bad.length ? { code: "bad_settings", setting: bad[0] } : null;
  for (;;) {
    const good = Object.fromEntries(entries.filter(([name]) => !bad.includes(name)));
    const names = Object.keys(good);
    const reply = names.length ? await sendCommand({ type: "configure", settings: good }) : null;
    if (!reply || reply.ok) break;
    refusal = reply.refusal;
    const setting = refusal.setting ?? "";
    const undealt = refusal.code === "too_slow" || ["difficulty", "hands"].includes(setting);
    const blamed = names.filter((name) => (undealt ? DEALING.includes(name) : name === setting));
    bad.push(...(blamed.length ? blamed : names));
  }
  if (refusal) reportUnsaved(causeOf(refusal) ?? explain(refusal));
  return Object.fromEntries(entries.filter(([name]) => bad.includes(name)));
}
