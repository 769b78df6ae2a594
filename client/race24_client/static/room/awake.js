// The screen stays on during a match. Browsers allow that only over HTTPS, or on localhost.

import { state } from "../state/store.js";
import { afterEachMessage } from "./effects.js";
import { isRunning } from "./view.js";

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

function follow() {
  const { room } = state;
  // A browser drops the lock when its page is hidden.
  const isWanted = room && isRunning(room) && room.traits.ranked && !document.hidden;
  if (isWanted) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

afterEachMessage(follow);
document.addEventListener("visibilitychange", follow);
addEventListener("hashchange", follow);
