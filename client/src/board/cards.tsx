// Cards, numbers and the steps of a solution, as they are drawn everywhere.

import { createContext } from "preact";
import { useContext, useRef } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Merge } from "../net/protocol.ts";
import { classes, quickTap, screenReaderText } from "../ui/parts.tsx";
import { reused } from "../ui/redraw.ts";
import { asDecimal, plain, replay, sumText } from "./arithmetic.ts";
import { spoken } from "./spoken.ts";
import type { Card, Faces, Fraction, Hand, Step } from "./types.ts";
import "./cards.css";

/** The selector after each keeps phones from drawing it as an emoji. */
const SUITS = ["♠", "♥", "♦", "♣", "♠"].map((suit) => `${suit}\uFE0E`);
const RANKS: Record<Card, string> = { 1: "A", 11: "J", 12: "Q", 13: "K" };

const MOST_DOTS = 15n;

type Look = Faces | "dots";

export function number(value: Fraction) {
  const { n, d } = value;
  const sign = n < 0n ? "−" : "";
  const top = String(n).replace("-", "");
  if (d === 1n || asDecimal(value)) return <span class="number">{plain(value)}</span>;
  return (
    <span class="number">
      {sign}
      <span class="fraction">
        <span>{top}</span>
        <span>{String(d)}</span>
      </span>
    </span>
  );
}

/** How many digits wide a number is drawn, so that its type can shrink to fit the card. */
function widthOf(value: Fraction) {
  const { n, d } = value;
  if (d > 1n && asDecimal(value)) return Math.max(2.9, plain(value).length - 0.3);
  const digits = Math.max(String(n).length, String(d).length);
  return d === 1n ? Math.max(2.4, digits) : Math.max(4.4, digits + 0.6);
}

/** The sum that made a card, if it is short enough to help. */
function origin(step: Step) {
  const sum = sumText(step);
  return sum.length <= 11 ? sum : "";
}

/** A merge hides these and leaves them in place, since suits are slow to lay out again. */
const markings = reused((dealt: Card, position: number, playing: boolean) => {
  const corner = (
    <>
      {playing && <b>{dealt}</b>}
      {SUITS[position]}
    </>
  );
  return (
    <>
      <i class="corner">{corner}</i>
      <i class="corner">{corner}</i>
    </>
  );
});

const face = reused(
  /** @param sum Null until it has been merged. */
  (
    dealt: Card,
    position: number,
    look: Look,
    n: bigint,
    d: bigint,
    decimal: boolean,
    sum: string | null,
  ) => {
    const [value, asPlayingCard] = [{ n, d, decimal }, look === "playing"];
    const dots = look === "dots" && d === 1n && n > 0n && n <= MOST_DOTS ? Number(n) : 0;
    const playing = asPlayingCard && sum === null;
    // The key makes a new element for each new value, which replays its animation.
    return (
      <>
        <span
          class={classes("face", playing && "playing", dots > 0 && "dotted")}
          aria-hidden="true"
        >
          {markings(dealt, position, asPlayingCard)}
          <span class="origin">{sum}</span>
          <span
            class="value"
            translate={false}
            key={`${n}/${d}`}
            style={{ "--digits": String(widthOf(value)) }}
          >
            {(playing && RANKS[dealt]) || number(value)}
          </span>
          {dots > 0 && (
            <span class="dots">
              {Array.from({ length: dots }, () => (
                <i />
              ))}
            </span>
          )}
          {playing && <i class="suit">{SUITS[position]}</i>}
        </span>
        {screenReaderText(t("say.card", { position: position + 1, value: spoken(value) }))}
      </>
    );
  },
);

/** Whether cards are drawn as numerals, as playing cards, or with dots to count. */
export const CardFaces = createContext<Look>("numerals");

type CardsProps = {
  cards: Hand;
  merges: Merge[];
  /** Without it, the cards are only shown. */
  onPick?: (position: number) => void;
  picked?: number | null;
  /** Whether the card is part of a lit merge. */
  isLit?: (position: number) => boolean;
  mood?: "resting" | "solved" | "stuck" | false;
};

/** A hand, laid out. One that has been merged slides onto its partner and fades. */
export function Cards({ cards, merges, onPick, picked, isLit, mood }: CardsProps) {
  const faces = useContext(CardFaces);
  const area = useRef<HTMLDivElement>(null);
  const { slots } = replay(cards, merges);

  /** @param to Null is the middle. */
  const slide = (from: number, to: number | null) => {
    if (!area.current) return "";
    const places = area.current.children as HTMLCollectionOf<HTMLElement>;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = places[from];
    const x = to === null ? (area.current.offsetWidth - offsetWidth) / 2 : places[to].offsetLeft;
    const y = to === null ? (area.current.offsetHeight - offsetHeight) / 2 : places[to].offsetTop;
    return `translate(${x - offsetLeft}px, ${y - offsetTop}px)`;
  };

  const places = slots.map(({ value, madeBy, into }, position) => {
    const gone = into !== null;
    const lit = isLit?.(position);
    const red = !madeBy && (position === 1 || position === 2);
    const pose = gone ? "rotate(8deg) scale(0.9)" : mood === "solved" && "scale(1.15)";
    const look = {
      class: classes("card", red && "red", madeBy && "merged", gone && "gone", lit && "lit"),
      "aria-hidden": gone || undefined,
      style: { transform: pose ? `${slide(position, into)} ${pose}` : "" },
    };
    const dealt = cards[position];
    const hasRank = typeof dealt === "number" && dealt > 0 && dealt <= 13;
    const drawn = faces === "playing" && !hasRank ? "numerals" : faces;
    const { n, d, decimal = false } = value;
    const front = face(dealt, position, drawn, n, d, decimal, madeBy && origin(madeBy));
    if (!onPick)
      return (
        <div class="place">
          <div {...look}>{front}</div>
        </div>
      );
    return (
      <div class="place">
        <button
          {...look}
          disabled={gone}
          aria-pressed={picked === position}
          {...quickTap(() => onPick(position))}
        >
          {front}
          <kbd aria-hidden="true">{position + 1}</kbd>
        </button>
      </div>
    );
  });
  return (
    <div class={classes("cards", `of-${cards.length}`, mood)} ref={area}>
      {places}
    </div>
  );
}

export const faceDown = (count: number) => (
  <div class={`cards of-${count}`}>
    {Array.from({ length: count }, () => (
      <div class="place">
        <div class="card back" />
      </div>
    ))}
  </div>
);
