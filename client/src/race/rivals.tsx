// The strip above the cards.

import { t } from "../lang/i18n.ts";
import type { Named, Racer } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
import { icon } from "../ui/icons.tsx";
import type { View } from "../ui/parts.tsx";
import { player } from "../ui/people.tsx";
import { extraTime } from "./handicap.tsx";

type StripParts = {
  /** The first item. */
  clock?: View;
  /** What the item before the rivals says. */
  label?: View;
  /** Those of the few who race against this player. */
  field?: Racer[];
};

/**
 * The strip above the cards: up to four rivals, with the cards that each has left. Among a few
 * friends everybody shows from the start, with their score.
 */
export function rivalStrip(
  room: Room,
  { clock, label, field = room.crowd.field }: StripParts = {},
) {
  const { crowd, you, settings, traits } = room;
  // Where a hand goes on after an answer, somebody who is not under way may well have finished.
  const leftOf = (id: string) =>
    crowd.rivals.find((rival) => rival.id === id)?.left ?? (traits.first_wins ? settings.cards : 0);
  const others = (field.length ? field : crowd.rivals).filter(({ id }) => id !== you).slice(0, 4);
  const pips = (left: number) => (
    <span class="pips" role="img" aria-label={t("hand.cardsLeft", { n: left })}>
      {left > 1 ? Array.from({ length: left }, () => <i />) : icon("check")}
    </span>
  );
  const rival = ({ id, name, face, score, handicap }: Named & Partial<Racer>) => (
    <li key={id}>
      {player({ id, name, face })}
      {extraTime(handicap)}
      {score !== undefined && <b>{score}</b>}
      {leftOf(id) > 0 && pips(leftOf(id))}
    </li>
  );
  const own = extraTime(room.me?.handicap);
  const items = [clock, label, own, ...others].filter(Boolean).length;
  return (
    <ul class="rivals" aria-label={t("hand.rivals")} style={{ "--rivals": String(items) }}>
      {clock}
      {label && <li>{label}</li>}
      {own && (
        <li>
          {t("you")}
          {own}
        </li>
      )}
      {others.map(rival)}
    </ul>
  );
}
