// A press belongs to the screen that it was meant for.
//
// No click is swallowed. For a moment a control cannot be hit by a pointer, so a screen reader's
// press, which names its control, always gets through, and an automated one waits its turn.

/** The usual limit of a double click, and about how long a hand takes to stop. */
const TAP_MS = 500;
const KEY_MS = 350;

/** Cards, operations and the tools that take moves back are pressed in quick runs on purpose. */
const INSTANT = ".card, .op, .instant";

const isGuarded = (target: EventTarget | null) =>
  target instanceof Element && target.closest("button, a, summary")?.matches(INSTANT) === false;

const shield = Object.assign(document.createElement("div"), { className: "shield" });
// Or the second half of a double click would take the focus, and select text.
shield.onmousedown = (event) => event.preventDefault();
let [shieldTimer, settleTimer] = [0, 0];

/** Covers the spot of a tap, whatever comes to lie under it. */
function cover({ clientX, clientY }: MouseEvent | Touch) {
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(shield);
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => shield.remove(), TAP_MS);
}

let lastKey = { key: "", at: 0, onThisScreen: true };

/** A tap that is already on its way was aimed at the screen before. */
export function screenChanged() {
  lastKey.onThisScreen = false;
  document.body.classList.add("settling");
  clearTimeout(settleTimer);
  settleTimer = setTimeout(() => document.body.classList.remove("settling"), TAP_MS);
}

function dropBounce(event: KeyboardEvent) {
  const { key, repeat, target, timeStamp: at } = event;
  const again = repeat || (key === lastKey.key && at - lastKey.at < KEY_MS);
  const pressesControl = (key === "Enter" || key === " ") && isGuarded(target);
  const isLetterShortcut =
    /^\p{L}$/u.test(key) && !(target instanceof Element && target.matches("input, textarea"));
  if (again && (pressesControl || (isLetterShortcut && !lastKey.onThisScreen))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    lastKey = { key, at, onThisScreen: true };
  }
}

export function guardPresses() {
  addEventListener("keydown", dropBounce, true);
  addEventListener("click", (event) => {
    lastKey.key = event.detail ? "" : lastKey.key;
    // A click by a key or a screen reader has no count, and no spot.
    if (event.detail && isGuarded(event.target)) cover(event);
  });
  addEventListener("touchend", (event) => {
    // A button that answers as the finger lifts gets no click.
    if (event.defaultPrevented && isGuarded(event.target)) cover(event.changedTouches[0]);
  });
}
