// Starts the page, and draws it after each change of state.

import { App } from "./app/frame.js";
import { guardPresses, screenChanged } from "./app/guard.js";
import { onKey } from "./app/keys.js";
import {
  followAddress,
  followHistory,
  keepPanelInHistory,
  prefetchRoomScreens,
} from "./app/router.js";
import { loadLanguage } from "./lang/i18n.js";
import { FIRST_MODES } from "./modes/registry.js";
import { proveOwnerBy } from "./net/http.js";
import { ownerSecret } from "./state/storage.js";
import { onUpdate, soundIsOn, state, update } from "./state/store.js";
import { playCuesWhen } from "./ui/feedback.js";
import { nameTeamsBy } from "./ui/parts.js";
import { html, render } from "./vendor/preact.js";

const PREFETCH_MS = 700;

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @type {HTMLElement | null} */
let heading = null;
let situation = "";

/** All that changes what a button does, even where the heading stays. */
function currentSituation() {
  const { room, board, panel, hostScreen } = state;
  const hand = board?.kind === "replay" ? board.missed.length : board?.kind;
  return String([panel, hostScreen, room?.phase, room?.round, room?.paused, hand]);
}

function draw() {
  const { theme } = state.prefs;
  const dark = theme === "auto" ? prefersDark.matches : theme === "dark";
  document.documentElement.classList.toggle("dark", dark);
  render(html`<${App} />`, root);
  keepPanelInHistory();

  const [before, now] = [heading, root.querySelector("h1")];
  const title = now && state.route.page !== "home" ? `${now.textContent} · race24` : "race24";
  if (document.title !== title) document.title = title;
  heading = now ?? before;
  const previous = situation;
  situation = currentSituation();
  if (before && (heading !== before || situation !== previous)) screenChanged();
  // A new heading is a new screen. The focus left with the old one, so it needs somewhere to be.
  if (!now || !before || now === before) return;
  scrollTo(0, 0);
  if (document.activeElement?.matches("main :not([hidden] *)")) return;
  now.tabIndex = -1;
  now.focus({ preventScroll: true });
}

async function start() {
  proveOwnerBy(ownerSecret);
  update({ modes: FIRST_MODES });
  playCuesWhen(soundIsOn);
  nameTeamsBy(() => state.room?.settings.team_names);
  followAddress();
  addEventListener("hashchange", followAddress);
  addEventListener("popstate", followHistory);
  guardPresses();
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
