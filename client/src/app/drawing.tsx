// Draws the page, and after each drawing sees to its title, its focus and its history.

import { effect } from "@preact/signals";
import { options, render } from "preact";
import { state } from "../state/store.ts";
import { watchForTranslation } from "../ui/translated.ts";
import { App } from "./frame.tsx";
import { screenChanged } from "./guard.ts";
import { keepPanelInHistory } from "./history.ts";

const root = document.getElementById("app") as HTMLElement;

let heading: HTMLElement | null = null;
let situation = "";

/** All that changes what a button does, even where the heading stays. */
function currentSituation() {
  const { room, board, panel, hostScreen } = state;
  const hand = board?.kind === "replay" ? board.missed.length : board?.kind;
  return String([panel, hostScreen, room?.phase, room?.round, room?.paused, hand]);
}

function followDrawing() {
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

function followTheme() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const { theme } = state.prefs;
    const dark = theme === "auto" ? prefersDark.matches : theme === "dark";
    document.documentElement.classList.toggle("dark", dark);
  };
  effect(apply);
  prefersDark.addEventListener("change", apply);
}

export function startDrawing() {
  followTheme();
  root.replaceChildren();
  render(<App />, root);
  followDrawing();
  const asOwn = watchForTranslation(root);
  options.debounceRendering = (draw) =>
    queueMicrotask(() => {
      asOwn(draw);
      followDrawing();
    });
}
