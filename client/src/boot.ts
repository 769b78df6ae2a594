// Runs first, from within the page itself, so that it works when no other file arrives. It imports
// nothing, and the build puts it into index.html.

/** Reloads that are further apart than this count as the first again. */
const CALM_MS = 60_000;
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [400, 15_000];

function stored(storage: () => Storage, key: string) {
  try {
    return JSON.parse(storage().getItem(`race24.${key}`) ?? "null") ?? {};
  } catch {
    return null;
  }
}

/** The build fills this in, for each language. */
declare const LOADING: Record<string, { tag: string; file: string; unloaded: string }>;

function ownLanguage() {
  const chosen = stored(() => localStorage, "prefs")?.language ?? "";
  const codes = [chosen, ...navigator.languages].map((tag: string) => tag.split("-")[0]);
  const known = LOADING;
  return known[codes.find((code) => code in known) ?? "en"];
}

function sayUnloaded() {
  const { tag, unloaded } = ownLanguage();
  const line = Object.assign(document.createElement("p"), { lang: tag, textContent: unloaded });
  line.className = "unloaded";
  line.setAttribute("role", "alert");
  document.querySelector(".splash")?.after(line);
}

const FILES = "script[src], link[href*='/hashed/']";

/** Whether a reload would find a new version, and else whether it would find all of this one. */
async function lookAtServer() {
  const page = await fetch(location.pathname, { cache: "no-store" });
  if (!page.ok) return "away";
  if (!(await page.text()).includes(document.documentElement.dataset.build ?? "")) return "new";
  const named = [...document.querySelectorAll<HTMLScriptElement & HTMLLinkElement>(FILES)];
  const asked = performance.getEntriesByType("resource").map(({ name }) => name);
  const files = new Set([...named.map(({ src, href }) => src ?? href), ...asked]);
  const own = [...files].filter((file) => file.includes("/hashed/"));
  const answers = await Promise.all(own.map((file) => fetch(file)));
  return answers.every(({ ok }) => ok) ? "whole" : "away";
}

let isRetrying = false;

/** A page that reloaded while the server was away would leave only the browser's error. */
async function reloadOnceServed() {
  if (isRetrying) return;
  isRetrying = true;
  if (document.readyState !== "loading") sayUnloaded();
  else addEventListener("DOMContentLoaded", sayUnloaded);
  const earlier = stored(() => sessionStorage, "reloads");
  const isCalm = earlier && !(Date.now() - earlier.at < CALM_MS);
  // A browser that keeps no count waits as if it had tried often.
  const reloads = isCalm ? 0 : (earlier?.count ?? 4);
  for (let tries = reloads; ; tries++) {
    const ms = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** tries) * (0.5 + Math.random());
    await new Promise((resolve) => setTimeout(resolve, ms));
    if ((await lookAtServer().catch(() => "away")) !== "away") break;
  }
  const count = JSON.stringify({ count: reloads + 1, at: Date.now() });
  if (earlier) sessionStorage.setItem("race24.reloads", count);
  location.reload();
}

addEventListener("race24:unloaded", reloadOnceServed);
addEventListener("race24:outdated", async () => {
  if ((await lookAtServer().catch(() => "away")) === "new") location.reload();
});
addEventListener(
  "error",
  ({ target }) =>
    target instanceof Element && target.matches("[data-needed]") && reloadOnceServed(),
  true,
);

// On a slow link, the phrases and a socket's handshake overlap the download of the rest.
const phrases = Object.assign(document.createElement("link"), { href: ownLanguage().file });
phrases.rel = phrases.relList.supports("modulepreload") ? "modulepreload" : "preload";
Object.assign(phrases, { as: "script", crossOrigin: "anonymous" });
document.head.append(phrases);

if (/^#([^/]|\/solo|\/hand)/.test(location.hash)) {
  globalThis.earlySocket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
}
