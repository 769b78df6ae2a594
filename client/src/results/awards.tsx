// A few true things about a match, each about somebody else. The server picks them.

import { written } from "../board/arithmetic.ts";
import { seconds, t } from "../lang/i18n.ts";
import type { Award, Finished } from "../net/protocol.ts";
import { useQuery } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { person, portrait } from "../ui/people.tsx";
import "./awards.css";

const DRAWINGS: Record<Award["kind"], string> = {
  fastest: "M13.5 2.5 5 13.5h6l-1 8 9-11.5h-6.5z",
  comeback: "m3 18 6-6 4 3.5 8-9.5m-5.5 0H21v5.5",
  own_way: "M12 21v-7L5.5 6m0 4.5V6H10m2 8 6.5-8m0 4.5V6H14",
  only_solver: "m12 3 2.7 5.9 6.3.7-4.7 4.3 1.3 6.3-5.6-3.2-5.6 3.2 1.3-6.3L3 9.6l6.3-.7z",
  streak:
    "M12 2.5c1 4.5 6.5 6.5 6.5 12a6.5 6.5 0 0 1-13 0c0-2 .9-3.6 2.3-5 .4 1.5 1.2 2.3 2.2 2.5-.6-3.5 0-6.5 2-9.5",
  hardest: "M2.5 20 10 8l3.5 5.5L16 10l5.5 10zM10 8V2.5h4.5V5H10",
};

export const awardIcon = (kind: Award["kind"]) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={DRAWINGS[kind]} />
  </svg>
);

const unbroken = (text: string) => text.replaceAll(" ", "\xa0");

function card({ kind, value, cards, way, ...seat }: Award) {
  const facts = {
    n: value,
    time: unbroken(seconds(value, 2)),
    cards: cards?.join("\xa0"),
    way: way && written(way, cards),
  };
  return (
    <li key={kind}>
      <p class="award-title">
        {awardIcon(kind)}
        {t(`award.${kind}`)}
      </p>
      <p class="award-holder">
        {portrait(seat)}
        {person(seat.name || t("player.removed"))}
      </p>
      <p class="award-reason">{t(`award.${kind}.text`, facts)}</p>
    </li>
  );
}

export const awardsOf = ({ awards }: Room, { match }: Finished) =>
  awards?.match === match ? awards.awards : [];

export function AwardList({ room, finished }: { room: Room; finished: Finished }) {
  useQuery({ type: "awards" }, room.finished);
  const awards = awardsOf(room, finished);
  if (!awards.length) return null;
  return (
    <ul class="awards" aria-label={t("awards")}>
      {awards.map(card)}
    </ul>
  );
}
