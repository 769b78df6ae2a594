// Tables: players race in small groups, and the last three hands are a final for the best.

import { listed, t } from "../lang/i18n.ts";
import { finalWays } from "../race/final/phone.tsx";
import { finalScene } from "../race/final/scene.tsx";
import { givesExtraTime } from "../race/handicap.tsx";
import { handicapLine, handicapWinner } from "../race/handicap-notes.tsx";
import { clockItem } from "../race/match-clock.tsx";
import { rivalStrip } from "../race/rivals.tsx";
import type { ModeHooks } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { clockFace } from "../ui/parts.tsx";

const HANDS_IN_FINAL = 3;

const fieldOf = ({ mode }: Room) => (mode?.type === "tables_field" ? mode : null);

const seatOf = ({ me }: Room) => (me?.mode?.type === "tables_seat" ? me.mode : null);

/** @returns Null for somebody who is at no table. */
function tableName(room: Room): string | null {
  const table = room.me?.table;
  if (typeof table !== "number") return null;
  const isFinalist = typeof seatOf(room)?.before_final === "number";
  return isFinalist ? t("table.final") : t("table.number", { number: table + 1 });
}

function topTable(room: Room) {
  const names = listed(fieldOf(room)?.top_table ?? []);
  return names && t(room.stage ? "table.finalists" : "table.top", { names });
}

export default {
  winnerLine(room, name) {
    if (name === null) return handicapWinner(room, null) ?? t("result.youWonTable");
    const table = room.me?.table ?? null;
    if (room.you && table !== null) {
      return t(givesExtraTime(room) ? "handicap.wonTable" : "result.wonTable", { name });
    }
    // A host who plays is sent their own table's result, and may be showing it on the wall.
    if (table) return t("result.wonTableNumber", { name, number: table + 1 });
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
    return table && names ? t("table.mates", { table, names }) : table;
  },

  afterResult: finalWays,
  projectorScene: finalScene,
  projectorLine: (room) => [topTable(room), handicapLine(room)].filter(Boolean).join(" · "),
} satisfies ModeHooks;
