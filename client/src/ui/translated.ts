// Keeps the page alive when a browser translates it.
//
// A translator swaps the page's text nodes for its own, and Preact would go on changing the ones
// that are gone. So once that is seen, each text gets an element of its own, and a new text gets a
// new element.

import { Fragment, h, options } from "preact";
import { redrawPhrases } from "../lang/i18n.ts";
import type { View } from "./parts.tsx";

let translated = false;

export const isTranslated = () => translated;

/** These can hold only bare text. */
const BARE = ["font", "option", "textarea", "text", "title"];

function wrapped(child: View): View {
  if (Array.isArray(child)) return child.map(wrapped);
  const isText = typeof child === "number" || (typeof child === "string" && child.trim());
  return isText ? h("font", { key: child }, child) : child;
}

function wrapAllText() {
  const usual = options.vnode;
  options.vnode = (node) => {
    const { type, props } = node;
    const holdsText = type === Fragment || (typeof type === "string" && !BARE.includes(type));
    if (holdsText) props.children = wrapped(props.children);
    if (type === "option") node.key ??= props.children;
    usual?.(node);
  };
}

const takesText = ({ removedNodes }: MutationRecord) =>
  [...removedNodes].some((node) => node.nodeType === Node.TEXT_NODE);

function undo({ target, addedNodes, removedNodes, nextSibling }: MutationRecord) {
  for (const node of addedNodes) node.parentNode?.removeChild(node);
  const next = nextSibling?.parentNode === target ? nextSibling : null;
  for (const node of removedNodes) target.insertBefore(node, next);
}

/** @returns Runs a drawing of the page's own, which is not to be taken for a translator's. */
export function watchForTranslation(root: Element) {
  const notice = (changes: MutationRecord[]) => {
    if (translated || !changes.some(takesText)) return;
    translated = true;
    observer.disconnect();
    changes.reverse().forEach(undo);
    wrapAllText();
    redrawPhrases();
  };
  const observer = new MutationObserver(notice);
  observer.observe(root, { childList: true, subtree: true });
  return (draw: () => void) => {
    notice(observer.takeRecords());
    draw();
    observer.takeRecords();
  };
}
