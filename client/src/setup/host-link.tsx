// The host link, and the ways to keep it. It is never shown: the screen may be on the wall.

import { language, t } from "../lang/i18n.ts";
import type { Room } from "../room/types.ts";
import { baseAddress } from "../state/server.ts";
import { deviceStorage } from "../state/storage.ts";
import { copy } from "../ui/copy.tsx";
import { toast } from "../ui/feedback.tsx";
import { icon } from "../ui/icons.tsx";
import { useRedraw } from "../ui/redraw.ts";

const DOWNLOAD_MS = 60000;

export const hostLink = ({ code, token }: Room, base = baseAddress()) =>
  `${base}#${code}/host/${token}`;

/** A page that opens with a double click. */
export function saveHostLink(room: Room) {
  const name = ["race24", room.settings.title, room.code].filter(Boolean).join(" ");
  const page = document.implementation.createHTMLDocument(name);
  page.documentElement.lang = language();
  const add = (tag: string, fields: object, parent = page.body) =>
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

/** @returns The rooms whose host has answered the prompt. */
const prompted = (): string[] => deviceStorage.get("prompted", []);

/** Friends' rooms are for one evening. */
const isMeantToLast = ({ you, is_class: isClass, settings, sets }: Room) =>
  !you || isClass || settings.title || sets.length > 0;

export function KeepLinkPrompt({ room }: { room: Room }) {
  const redraw = useRedraw();
  if (!isMeantToLast(room) || prompted().includes(room.code)) return null;
  const close = () => {
    deviceStorage.set("prompted", [...prompted(), room.code]);
    // The focus would leave with the button.
    const heading = document.querySelector("h1") as HTMLElement;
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
  return (
    <section class="box stack keep-link">
      <h2>{t("keep.title")}</h2>
      <p>{t("keep.text")}</p>
      <div class="row">
        <button onClick={copyLink}>
          {icon("copy")}
          {t("setup.hostLink")}
        </button>
        <button onClick={save}>
          {icon("download")}
          {t("keep.save")}
        </button>
        <button class="quiet" onClick={close}>
          {t("keep.dismiss")}
        </button>
      </div>
    </section>
  );
}
