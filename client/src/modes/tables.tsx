// Tables: players race in small groups, and the best play a final. With stages, it is a competition.

import { listed, t } from "../lang/i18n.ts";
import { finalWays } from "../race/final/phone.tsx";
import { finalScene } from "../race/final/scene.tsx";
import { givesExtraTime } from "../race/handicap.tsx";
import { handicapLine } from "../race/handicap-notes.tsx";
import { clockItem } from "../race/match-clock.tsx";
import { rivalStrip } from "../race/rivals.tsx";
import type { ModeHooks } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { isRunning, revealed } from "../room/view.ts";
import { clockFace } from "../ui/parts.tsx";
import { afterMedals, whereYouStand } from "./tables/phone.tsx";
import { competitionScene, medals } from "./tables/scene.tsx";
import {
  bracketsOf,
  comingStage,
  fieldOf,
  isPlayOff,
  outlook,
  seatOf,
  stageName,
  stageTitle,
  verdict,
} from "./tables/wording.ts";

const HANDS_IN_FINAL = 3;

/** @returns Null for somebody who is at no table. */
function tableName(room: Room): string | null {
  const table = room.me?.table;
  if (typeof table !== "number") return null;
  if (seatOf(room)?.status === "tied") return t("stage.playOff");
  return seatOf(room)?.reached === "final"
    ? t("table.final")
    : t("table.number", { number: table + 1 });
}

function topTable(room: Room) {
  const names = listed(fieldOf(room)?.top_table ?? []);
  return names && t(room.stage ? "table.finalists" : "table.top", { names });
}

/** Without stages, the usual scenes serve for all but a play-off. */
function hasOwnScene(room: Room) {
  const brackets = bracketsOf(room);
  if (!isRunning(room) || !brackets.length) return false;
  return room.settings.stages || isPlayOff(room) || brackets[0].tied > 0;
}

/** One division's final has the whole wall. */
const isOnStage = (room: Room) =>
  !isPlayOff(room) && !bracketsOf(room)[0]?.tied && !revealed(room)?.is_void;

export default {
  handTitle: stageTitle,
  resultTitle: (room, { is_void: isVoid }) => (isVoid || room.last ? null : verdict(room)),

  outcome(room) {
    const status = verdict(room) && seatOf(room)?.status;
    if (status === "tied") return "scored";
    return status === "through" ? "won" : null;
  },

  hasOwnStandings: (room) =>
    room.settings.stages || bracketsOf(room).some((one) => one.is_over || one.stage !== "heats"),

  nextLabel(room) {
    const coming = comingStage(room);
    if (coming) return t(coming === "semis" ? "stage.start.semis" : "stage.start.final");
    const isTied = !room.last && bracketsOf(room).some(({ tied: n }) => n);
    return isTied && !isPlayOff(room) ? t("stage.start.playOff") : null;
  },

  winnerLine(room, name) {
    if (name === null)
      return t(givesExtraTime(room) ? "handicap.youWonTable" : "result.youWonTable");
    const table = room.me?.table ?? null;
    if (room.you && table !== null) {
      return t(givesExtraTime(room) ? "handicap.wonTable" : "result.wonTable", { name });
    }
    // A host who plays is sent their own table's result, and may be showing it on the wall.
    if (table || room.settings.stages)
      return t("result.wonTableNumber", { name, number: (table ?? 0) + 1 });
    return t("result.wonTopTable", { name });
  },

  strip(room) {
    const field = room.crowd.field.filter(({ name }) => seatOf(room)?.mates.includes(name));
    return rivalStrip(room, { clock: clockItem(room), label: tableName(room), field });
  },

  // The clock does not end the match: it brings on the final.
  matchClock(room, left) {
    const { own_hands: own, rounds } = room.settings;
    if ((own || rounds || 0) <= HANDS_IN_FINAL) return null;
    if (fieldOf(room)?.is_last_heat) return false;
    return left ? t("clock.toFinal", { time: clockFace(left) }) : t("clock.lastHands");
  },

  countdownLine(room) {
    if (!room.me) return topTable(room);
    const [table, names] = [tableName(room), listed(seatOf(room)?.mates ?? [])];
    const isTold = room.settings.stages || room.stage || isPlayOff(room);
    return (
      <span>
        {table && names ? t("table.mates", { table, names }) : table}
        {isTold && <small class="outlook">{outlook(room)}</small>}
      </span>
    );
  },

  afterResult(room, result) {
    const parts = [isOnStage(room) && finalWays(room, result), whereYouStand(room)];
    return parts.some(Boolean) ? parts : null;
  },

  projectorScene: (room) =>
    (isOnStage(room) && finalScene(room)) ||
    (hasOwnScene(room) ? competitionScene(room, true) : null),

  consoleStage: (room) =>
    hasOwnScene(room) ? (
      <section class="stage felt">{competitionScene(room, false)}</section>
    ) : null,

  ending: medals,

  podiumNote(room, { id, place }) {
    const [bracket] = bracketsOf(room);
    const final = room.finished?.final ?? [];
    const finalist = final.find((one) => one.id === id);
    if (finalist) return t("stage.finalPoints", { n: finalist.score });
    if (!bracket || bracket.stage === "heats") return null;
    const row = bracket.rows.find((one) => one.id === id);
    if (bracket.stage === "final" && place <= bracket.finalists) {
      // Without stages, a final that was cut short goes by the points of the whole match.
      const counts = room.settings.stages || bracket.is_over;
      return counts && row && row.status !== "out"
        ? t("stage.finalPoints", { n: row.score })
        : null;
    }
    if (row && bracket.stage === "semis") return t("stage.semiPoints", { n: row.score });
    return stageName(place <= bracket.semifinalists ? "semis" : "heats");
  },

  whyNote({ decided_by: decider, final }) {
    if (final.length) return <p class="why">{t("stage.byFinal")}</p>;
    return decider === "play_off" ? <p class="why">{t("stage.playedOff")}</p> : null;
  },

  afterPodium(room) {
    const [seat, brackets] = [seatOf(room), bracketsOf(room)];
    const reached = room.you && seat?.reached;
    return (
      brackets.length === 1 && (
        <>
          {(reached === "semis" || reached === "final") && (
            <p class="praise">{t(`stage.youReached.${reached}`)}</p>
          )}
          {afterMedals(room, brackets[0])}
        </>
      )
    );
  },

  projectorLine: (room) => [topTable(room), handicapLine(room)].filter(Boolean).join(" · "),
} satisfies ModeHooks;
