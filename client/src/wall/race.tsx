// An open hand: its cards, and the race beside them.

import { Cards, faceDown } from "../board/cards.tsx";
import { t } from "../lang/i18n.ts";
import type { Deal } from "../net/protocol.ts";
import { claimLine } from "../race/buzzer.tsx";
import { Clock } from "../race/clock.tsx";
import { modeOf } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { handTitle } from "../room/wording.ts";
import { RaceTrack } from "./track.tsx";

/**
 * In step with the lanes: a watcher hears of the crowd later, and it includes those who are out.
 */
function finishedCount(room: Room) {
  const [{ done, racing }, track] = [room.crowd, room.track];
  const solved = track?.solved ?? 0;
  if (track && room.stage) {
    return t("hand.done", {
      done: solved,
      total: track.by_cards.reduce((sum, n) => sum + n, solved),
    });
  }
  return t("hand.done", { done: Math.max(done, solved), total: Math.max(done + racing, solved) });
}

export function race(room: Room, deal: Deal) {
  const line = modeOf(room).projectorLine?.(room);
  const news = claimLine(room) || (!room.traits.first_wins && finishedCount(room));
  return (
    <div class="wall-race">
      <header>
        <h1>
          <small>{handTitle(room)} </small>
          {t("hand.make", { target: deal.target })}
        </h1>
        <Clock room={room} />
        <p class="wall-done">
          {room.paused ? t("status.paused") : news}
          {line && <small>{line}</small>}
        </p>
      </header>
      {room.paused ? (
        faceDown(deal.cards.length)
      ) : (
        <Cards key={deal.round} cards={deal.cards} merges={[]} />
      )}
      <RaceTrack room={room} />
    </div>
  );
}
