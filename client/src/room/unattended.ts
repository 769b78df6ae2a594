// Takes a tab back to its room's door when its pupil's seat lapses, or is signed out in another tab.

import { tabStorage } from "../state/storage.ts";
import { state } from "../state/store.ts";
import { backToDoor } from "./entry.ts";
import { hasLapsed, noteTouch } from "./lapse.ts";
import { isRunning } from "./view.ts";

const LOOK_MS = 5000;

function look(isInUse: unknown) {
  const { code } = state.route;
  if (!code) return;
  if (hasLapsed(code)) backToDoor(code);
  else if (isInUse) noteTouch(code);
}

/** A pupil may follow a long match with no touch, and must not be asked in the middle of it. */
const followsMatch = ({ room, sitting, connection } = state) =>
  room && isRunning(room) && !sitting && connection === "open" && !document.hidden;

setInterval(() => look(followsMatch()), LOOK_MS);
document.addEventListener("visibilitychange", () => look(false));
for (const use of ["pointerdown", "keydown", "click"])
  addEventListener(use, () => look(true), true);

addEventListener("storage", ({ key, newValue }) => {
  if (key !== "race24.signedOut" || !newValue) return;
  const { code } = state.route;
  if (JSON.parse(newValue).includes(tabStorage.get(`seat.${code}`, ""))) backToDoor(code);
});
