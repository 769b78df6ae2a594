// A drag from a card, through an operation, to another card. It presses the same three buttons as
// taps do, so it works on any board and makes the same merge.

import "./dragging.css";

/** Less than this is a tap by a finger that rolled. */
const DRAG_PX = 14;
/** On its way back up, a finger may cross the next operation. Only the lowest part of its path counts. */
const TURN_PX = 10;

const CARD = ".card-area button.card:enabled";

type Drag = { card: HTMLElement; start: PointerEvent; hasBegun: boolean; lowest: number };

let drag: Drag | null = null;
const trail = Object.assign(document.createElement("div"), { className: "dragged" });
trail.setAttribute("aria-hidden", "true");

const under = ({ clientX, clientY }: PointerEvent, what: string) =>
  document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(what);

const isPressed = (button: Element) => button.getAttribute("aria-pressed") === "true";
const pressedOp = () => document.querySelector('.op[aria-pressed="true"]');

/** A second press on a card would put it down, and one with an operation waiting would merge it. */
const mayBegin = (card: HTMLElement) => isPressed(card) || !pressedOp();

function move(event: PointerEvent) {
  if (event.pointerId !== drag?.start.pointerId) return;
  const { card, start } = drag;
  const { clientX: x, clientY: y } = event;
  if (!drag.hasBegun) {
    if (Math.hypot(x - start.clientX, y - start.clientY) < DRAG_PX || under(event, CARD) === card)
      return;
    drag.hasBegun = true;
    if (!isPressed(card)) card.click();
    document.querySelector(".page")?.append(trail);
  }
  const op = under(event, ".op");
  if (op && y > drag.lowest - TURN_PX) {
    drag.lowest = Math.max(drag.lowest, y);
    if (!isPressed(op)) op.click();
  }
  const parts = [card.querySelector(".value")?.firstChild, pressedOp()?.firstChild];
  trail.replaceChildren(...parts.flatMap((part) => part?.cloneNode(true) ?? []));
  trail.style.transform = `translate(${x}px, ${y}px)`;
}

function end(event: PointerEvent) {
  if (event.pointerId !== drag?.start.pointerId) return;
  const { card, hasBegun } = drag;
  drag = null;
  trail.remove();
  const second = event.type === "pointerup" && under(event, CARD);
  if (hasBegun && second && second !== card && card.isConnected && pressedOp()) second.click();
}

addEventListener("pointerdown", (event) => {
  const card = event.isPrimary && event.button === 0 && under(event, CARD);
  if (card && mayBegin(card)) drag = { card, start: event, hasBegun: false, lowest: 0 };
});
addEventListener("pointermove", move);
addEventListener("pointerup", end);
addEventListener("pointercancel", end);
