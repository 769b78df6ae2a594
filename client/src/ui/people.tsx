// Players' names and faces.

import { botName, t } from "../lang/i18n.ts";
import FACES from "./faces.svg";
import { icon } from "./icons.tsx";
import { screenReaderText } from "./parts.tsx";
/** Somebody's name, which may run from right to left. */
export function person(name: string | null) {
  const bot = botName(name);
  if (bot === null) return <bdi class="name">{name}</bdi>;
  return (
    <bdi class="name bot">
      {icon("robot")}
      {bot}
      {screenReaderText(` ${t("bot.mark")}`)}
    </bdi>
  );
}

export const [CHARACTERS, COLOURS] = [12, 10];

/**
 * A player's character and colour. Until they choose, neighbours in the order of joining differ in
 * both.
 */
export function faceOf({
  id,
  face,
}: {
  id: string;
  face?: [number, number] | null;
}): [number, number] {
  const n = Number(id.slice(1));
  return face ?? [(n * 5) % CHARACTERS, (n * 3 + Math.floor(n / 60)) % COLOURS];
}

/** It always stands beside a name, so it is silent. */
export function portrait(seat: { id: string; name?: string; face?: [number, number] | null }) {
  if (!seat.id) return null;
  const [character, colour] = faceOf(seat);
  const symbol = seat.id.startsWith("b") ? "robot" : `c${character}`;
  return (
    <svg class={`portrait colour-${colour}`} viewBox="0 0 64 64" aria-hidden="true">
      <use href={`${FACES}#${symbol}`} />
    </svg>
  );
}

/** A face and its name. */
export const player = (seat: Parameters<typeof portrait>[0], name = seat.name) => (
  <>
    {portrait(seat)}
    {person(name ?? null)}
  </>
);
