// The host link, and the ways to keep it. It is never shown: the screen may be on the wall.

import { language, t } from "../lang/i18n.js";
import { deviceStorage } from "../state/storage.js";
import { baseAddress } from "../state/store.js";
import { toast } from "../ui/feedback.js";
import { copy, icon } from "../ui/parts.js";
import { useRedraw } from "../ui/redraw.js";
import { html } from "../vendor/preact.js";

const DOWNLOAD_MS = 60000;

/** @param {Room} room */
export const hostLink = ({ code, token }, base = baseAddress()) => `${base}#${code}/host/${token}`;

/** A page that opens with a double click. @param {Room} room */
export function saveHostLink(room) {
  const name = ["race24", room.settings.title, room.code].filter(Boolean).join(" ");
  const page = document.implementation.createHTMLDocument(name);
  page.documentElement.lang = language;
  /** @param {string} tag @param {object} fields */
  const add = (tag, fields, parent = page.body) =>
    parent.appendChild(Object.assign(page.createElement(tag), fields));
  add("h1", { textContent: name });
  add("p", { textContent: t("setup.hostLink.text") });
  // This computer's address on the network may have changed by then, and its own has not.
  for (const base of new Set([location.origin + location.pathname, baseAddress()])) {
    const href = hostLink(room, base);
    add("a", { href, textContent: href }, add("p", {}));
  }
  const parts = ["\ufeff<!doctype html>", page.documentElement.outerHTML];
  const href = URL.createObjectURL(new Blob(parts, { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @returns {string[]} The rooms whose host has answered the prompt. */
const prompted = () => deviceStorage.get("prompted", []);

/** Friends' rooms are for one evening. @param {Room} room */
const isMeantToLast = ({ you, is_class: isClass, settings, sets }) =>
  !you || isClass || settings.title || sets.length > 0;

/** @param {{room: Room}} props */
export function KeepLinkPrompt({ room }) {
  const redraw = useRedraw();
  if (!isMeantToLast(room) || prompted().includes(room.code)) return null;
  const close = () => {
    deviceStorage.set("prompted", [...prompted(), room.code]);
    // The focus would leave with the button.
    const heading = /** @type {HTMLElement} */ (document.querySelector("h1"));
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    redraw();
  };
  const copyLink = async () => {
    const copied = await copy(hostLink(room));
    toast(t(copied ? "copy.done" : "keep.notCopied"));
    if (copied) close();
  };
  const save = () => {
    saveHostLink(room);
    close();
  };
  return html`<section class="box stack keep-link">
    <h2>${t("keep.title")}</h2>
    <p>${t("keep.text")}</p>
    <div class="row">
      <button onClick=${copyLink}>${icon("copy")}${t("setup.hostLink")}</button>
      <button onClick=${save}>${icon("download")}${t("keep.save")}</button>
      <button class="quiet" onClick=${close}>${t("keep.dismiss")}</button>
    </div>
  </section>`;
}
