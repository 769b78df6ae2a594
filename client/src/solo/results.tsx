// What solo play offers after a hand, and after the last of a list.

import { AfterCoaching, isCoached } from "../coach/solo-screen.tsx";
import { seconds, t } from "../lang/i18n.ts";
import type { Result } from "../net/protocol.ts";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { type Deck, rulesOf } from "../rules/rule-sets.ts";
import { baseAddress } from "../state/server.ts";
import { showPanel } from "../state/store.ts";
import { CopyButton } from "../ui/copy.tsx";
import { handAddress } from "./address.ts";
import { FinalScore, HandVerdict, SendChallenge } from "./challenge-screen.tsx";
import { latestHands, playedHand, recordUnder, soloStats } from "./records.ts";
import { isChallenge, practise } from "./start.ts";
export function AfterSoloHand({ room, result }: { room: Room; result: Result }) {
  const { cards, grade, number } = result;
  if (isChallenge()) {
    return <HandVerdict number={number} hand={playedHand(room, result)} />;
  }
  if (isCoached()) return null;
  const { streak } = soloStats();
  const best = recordUnder(room.settings)[grade]?.best;
  const address = baseAddress() + handAddress([cards], room.settings);
  return (
    <>
      <div class="row centred">
        <CopyButton text={address} label={t("solo.share")} />
        {!room.settings.own_hands && (
          <button onClick={() => showPanel("practice")}>
            {t("solo.streak", { n: streak })}
            {best !== undefined && ` · ${t("solo.bestTime", { time: seconds(best) })}`}
          </button>
        )}
        <a class="button" href="#/sprint">
          {t("sprint.try")}
        </a>
      </div>
      <SendChallenge room={room} hands={latestHands(room)} />
    </>
  );
}

/** Whoever was sent fractions goes on with fractions. */
function keepDeck(deck: Deck) {
  if (deck !== "classic") practise({ ...rulesOf(deck), difficulty: "easy" });
}

export function AfterSoloMatch({ room }: { room: Room }) {
  if (isCoached()) return <AfterCoaching room={room} />;
  return (
    <>
      {isChallenge() && <FinalScore room={room} />}
      <div class="row centred">
        <a class="button primary" href="#/solo" onClick={() => keepDeck(room.settings.deck)}>
          {t("lesson.play")}
        </a>
        <button onClick={() => command({ type: "start" })}>{t("start.again")}</button>
      </div>
    </>
  );
}
