// Draws components with no browser, and finds their fields as a person would.

import { render } from "preact";
import { act } from "preact/test-utils";
import { t } from "../src/lang/i18n.ts";
import type { Phrase } from "../src/lang/phrases.ts";
import type { View } from "../src/ui/parts.tsx";

export function draw(view: View) {
  const root = document.createElement("div");
  document.body.replaceChildren(root);
  act(() => render(view, root));
  return root;
}

/** @returns Null if the page has no field with this label. */
export function field(key: Phrase) {
  const isNamed = (label: Element) =>
    [...label.querySelectorAll("span, b")].some((words) => words.textContent === t(key));
  const label = [...document.querySelectorAll("label")].find(isNamed);
  return label?.querySelector<HTMLInputElement>("input, select, textarea") ?? null;
}

export const tick = (key: Phrase) => act(() => field(key)?.click());

export const fill = (key: Phrase, value: string) =>
  act(
    () =>
      void Object.assign(field(key) ?? new EventTarget(), { value }).dispatchEvent(
        new Event("input"),
      ),
  );
