// Leaving a form saves it. What cannot be saved is named, and is still in the form on return.

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { causeOf, explain } from "../lang/refusals.ts";
import { sendCommand } from "../net/connection.ts";
import type { Settings } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { CLASSIC } from "../rules/rule-sets.ts";
import { serverInfo } from "../state/server.ts";
import { toast } from "../ui/feedback.tsx";

const leftOver = new Map<string, unknown>();

/**
 * As `useState`, for what a form has changed.
 * @param saveOnLeaving Returns what it could not save.
 */
export function useDraft<T>(name: string, empty: T, saveOnLeaving: (draft: T) => Promise<T>) {
  const pair = useState((leftOver.get(name) ?? empty) as T);
  const leave = useRef(() => {});
  leave.current = async () => {
    leftOver.delete(name);
    leftOver.set(name, await saveOnLeaving(pair[0]));
  };
  useEffect(() => () => void leave.current(), []);
  return pair;
}

const reportUnsaved = (why: string) => toast(t("setup.unsaved", { why }));

/** Whether a hand can be dealt depends on all of these, whichever one the server names. */
const DEALING = [...Object.keys(CLASSIC), "difficulty", "hands"];

function isOutOfRange(name: string, value: unknown) {
  const [min, max] = serverInfo().limits.settings[name] ?? [];
  // An emptied field is NaN, which JSON would turn into a null with a meaning of its own.
  return typeof value === "number" && !(value >= min && value <= max);
}

/**
 * Saves all changes but those at fault.
 * @returns Those that are left.
 */
export async function saveWhatCanBe(changes: Partial<Settings>): Promise<Partial<Settings>> {
  const entries = Object.entries(changes);
  const bad = entries.filter((entry) => isOutOfRange(...entry)).map(([name]) => name);
  let refusal: Refusal | null = bad.length ? { code: "bad_settings", setting: bad[0] } : null;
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
