// Solo play: a private room with no clock, and a record that stays on the device.

import { t } from "../lang/i18n.ts";
import { forPlayers } from "../later/lazy.tsx";
import type { Settings } from "../net/protocol.ts";
import { countWays } from "../room/commands.ts";
import type { ModeHooks } from "../room/mode.ts";
import { noteHand, openHands, recordHand, setOpenHand } from "../solo/records.ts";
import { isChallenge } from "../solo/start.ts";
import { startClock, stopClock } from "../solo/stopping.ts";
import { tabStorage } from "../state/storage.ts";
import { showPanel } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { reused } from "../ui/redraw.ts";
import "../solo/solo.css";

const soloBar = reused((difficulty: Settings["difficulty"] | null) => (
  <div class="solo-bar">
    <button class="quiet" onClick={countWays}>
      {t("ways.ask")}
    </button>
    <button class="quiet" onClick={() => showPanel("practice")}>
      {t(difficulty ? `difficulty.${difficulty}` : "rules")}
      {icon("down")}
    </button>
  </div>
));

const AfterSoloHand = forPlayers.component((part) => part.AfterSoloHand);
const AfterSoloMatch = forPlayers.component((part) => part.AfterSoloMatch);
const Opening = forPlayers.component((part) => part.Opening);
const Ghost = forPlayers.component((part) => part.Ghost);
export default {
  resultTitle: (_room, { winner }) => t(winner ? "result.solved" : "result.shown"),
  finishTitle: (room) =>
    t(forPlayers.ready()?.hasFailedLesson(room) ? "coach.notYet" : "finish.solo"),
  header: ({ settings }) => soloBar(settings.own_hands ? null : settings.difficulty),
  strip: (room) =>
    isChallenge() ? (
      <Ghost room={room} />
    ) : (
      <ul class="rivals">{forPlayers.ready()?.coachItems()}</ul>
    ),
  playerScreen: ({ phase }) => (phase === "lobby" && isChallenge() ? <Opening /> : null),
  afterResult: (room, result) => <AfterSoloHand room={room} result={result} />,

  afterMatch: (room) => <AfterSoloMatch room={room} />,
  // In a challenge, a stopped clock would be time to think.
  onLeave: (room) => isChallenge() || stopClock(room),

  onMessage(_before, room, message) {
    const { code, round, result } = room;
    if (message.type === "welcome") startClock(room);
    if (message.type === "deal") {
      setOpenHand(code, {
        room: code,
        round,
        ...tabStorage.get("solo", { settings: "", key: "" }),
      });
    } else if (message.type === "result") {
      recordHand(room, message);
      noteHand(room, message);
    } else if (message.type === "welcome" && result?.round === round) {
      // Every reload brings the last result again. It is news only if its hand is still open here.
      const isNews = openHands().some((hand) => hand.room === code && hand.round === round);
      if (isNews) recordHand(room, result);
    }
  },
} satisfies ModeHooks;
