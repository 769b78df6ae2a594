// Starts the page for a visitor who comes through the tunnel. A free tunnel refuses requests
// beyond 200 at once, and a browser never asks again for a module that has failed. So the modules
// are first fetched into the browser's cache, a few at a time, and asked for again if refused.

const AT_ONCE = 4;
const TRIES = 8;
const waiting = MODULES;

async function fetchIntoCache(name) {
  for (let tries = 1; tries <= TRIES; tries++) {
    try {
      const response = await fetch(new URL(name, import.meta.url));
      await response.arrayBuffer();
      if (response.ok) return;
    } catch {
      // A lost connection is tried again like a refusal.
    }
    await new Promise((resolve) => setTimeout(resolve, Math.random() * 400 * tries));
  }
}

async function fetchInTurn() {
  while (waiting.length) await fetchIntoCache(waiting.shift());
}

Promise.all(Array.from({ length: AT_ONCE }, fetchInTurn)).then(() => import("./main.js"));
