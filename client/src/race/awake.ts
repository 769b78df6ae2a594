// The screen stays on during a match. Browsers allow that only over HTTPS, or on localhost.

import { afterEachMessage } from "../room/effects.ts";
import { isRunning } from "../room/view.ts";
import { state } from "../state/store.ts";

let lock: Promise<WakeLockSentinel | null> | null = null;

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
