// Starts the page, and draws it after each change of state.

import { followAddress } from "./game/entry.js";
import { loadLanguage } from "./i18n.js";
import { onKey } from "./keys.js";
import { getJson } from "./net/link.js";
import { onUpdate, state, update } from "./state.js";
import { html, render } from "./vendor/preact.js";
import { App, prefetchRoomScreens } from "./views/app.js";

const PREFETCH_MS = 700;

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @type {HTMLElement | null} */
let heading = null;

function draw() {
  const { theme } = state.prefs;
  const dark = theme === "auto" ? prefersDark.matches : theme === "dark";
  document.documentElement.classList.toggle("dark", dark);
  render(html`<${App} />`, root);

  const [before, now] = [heading, root.querySelector("h1")];
  const title = now && state.route.page !== "home" ? `${now.textContent} · race24` : "race24";
  if (document.title !== title) document.title = title;
  heading = now ?? before;
  // A new heading is a new screen. The focus left with the old one, so it needs somewhere to be.
  if (!now || !before || now === before) return;
  scrollTo(0, 0);
  if (document.activeElement?.matches("main :not([hidden] *)")) return;
  now.tabIndex = -1;
  now.focus({ preventScroll: true });
}

async function start() {
  getJson("api/info").then(
    (info) => update({ info }),
    () => {}, // The page works without it, and the socket reports a lost connection.
  );
  followAddress();
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", onKey);
  prefersDark.addEventListener("change", () => update());
  await loadLanguage(state.prefs.language).catch(() => loadLanguage("en"));
  // In a task of its own, so that the greeting is on its way while the first screen is drawn.
  setTimeout(() => {
    onUpdate(draw);
    update();
    setTimeout(prefetchRoomScreens, PREFETCH_MS);
  });
}

start();
