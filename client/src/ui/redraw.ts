// When a view is drawn again, and when it is reused so that a tap shows soon on a slow phone.

import { useEffect, useState } from "preact/hooks";
import { language } from "../lang/i18n.ts";
import type { View } from "./parts.tsx";
import { isTranslated } from "./translated.ts";

const MOST_KEPT = 200;

/**
 * Makes a view once for each set of arguments. Preact skips a view that it has drawn before.
 * All that it shows must follow from its arguments and the language.
 */
export function reused<Arguments extends (string | number | bigint | boolean | null)[]>(
  view: (...args: Arguments) => View,
): (...args: Arguments) => View {
  const made = new Map<string, View>();
  return (...args) => {
    const key = `${language()} ${isTranslated()}\n${args.map(String).join("\n")}`;
    if (!made.has(key)) {
      if (made.size >= MOST_KEPT) made.clear();
      made.set(key, view(...args));
    }
    return made.get(key);
  };
}

/** @returns Draws the component again. */
export function useRedraw(): () => void {
  const [, setCount] = useState(0);
  return () => setCount((count) => count + 1);
}

/** Draws the component again and again, for one that shows the time. */
export function useTicks(ms = 250) {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = setInterval(redraw, ms);
    return () => clearInterval(timer);
  }, [ms]);
}

/** Draws the component again just as `ms` reaches its next whole second. */
export function useSecondsOf(ms: number) {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = ms && setTimeout(redraw, (ms % 1000) + 1);
    return () => clearTimeout(timer);
  });
}
