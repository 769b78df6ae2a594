// Telling the player something in passing: aloud to a screen reader, or as a toast.

import { signal } from "@preact/signals";

const TOAST_MS = 6000;
const KEPT_ANNOUNCEMENTS = 4;
/** The picture goes first, as an announcement costs a frame of its own. */
const ANNOUNCEMENT_DELAY_MS = 100;

export function announce(text: string) {
  setTimeout(appendToLog, ANNOUNCEMENT_DELAY_MS, text);
}

function appendToLog(text: string) {
  const log = document.getElementById("announcer") as HTMLElement;
  // A new line each time, so that the same words twice running are read twice.
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > KEPT_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

const toastText = signal<string | null>(null);
let toastTimer = 0;

/** The place on the page where toasts appear. */
export function Toast() {
  const text = toastText.value;
  return (
    text && (
      <p class="toast" key={text}>
        {text}
      </p>
    )
  );
}

export function toast(text: string) {
  announce(text);
  toastText.value = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastText.value = null), TOAST_MS);
}
