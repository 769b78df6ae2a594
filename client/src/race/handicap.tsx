// Level the field, as a player sees it during a hand.

import { useEffect } from "preact/hooks";
import { language, seconds, t } from "../lang/i18n.ts";
import type { Lead } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
import { timeToBeat } from "../room/view.ts";
import { announce } from "../ui/feedback.tsx";
import { icon } from "../ui/icons.tsx";
import { screenReaderText, type View } from "../ui/parts.tsx";
import { useSecondsOf } from "../ui/redraw.ts";
import "./handicap.css";

export const givesExtraTime = ({ settings, traits }: Room) => settings.handicap && !traits.own_pace;

export const factorText = (factor: number) =>
  factor.toLocaleString(language(), { maximumFractionDigits: 2 });

/** Beside a name. Nothing for a player with no extra time. */
export function extraTime(factor?: number | null) {
  if (!factor || factor <= 1) return null;
  const n = factorText(factor);
  return (
    <span class="extra-time">
      <span aria-hidden="true">
        {icon("timer")}×{n}
      </span>
      {screenReaderText(t("handicap.spoken", { n }))}
    </span>
  );
}

/** For the countdown: a rematch that levels the field has had no lobby to say so. */
export function ownExtraTime(room: Room) {
  if (!room.me || !givesExtraTime(room)) return null;
  const factor = room.me.handicap ?? 1;
  return factor > 1 ? t("handicap.yours", { n: factorText(factor) }) : t("handicap.theirs");
}

export const solvedIn = ({ leader, ms }: Lead) =>
  t("lead.solved", { name: leader?.name ?? t("lead.somebody"), time: seconds(ms) });

/** Where every answer scores, the lead matters only to somebody who can still take it. */
function leadSentences({ me, mine, traits, you }: Room, lead: Lead, left: number): string[] | null {
  const racing = !mine.accepted && !mine.sat_out;
  if (racing && left > 0) return [solvedIn(lead), t("lead.beat", { n: Math.ceil(left / 1000) })];
  if (!traits.first_wins && typeof me?.table !== "number") return null;
  if (lead.leader?.id === you) return [t("lead.yours", { time: seconds(lead.ms) }), t("lead.open")];
  return [solvedIn(lead), t(racing ? "lead.late" : "lead.open")];
}

/** Takes the place of the rivals' strip, which is its child. */
export function LeadStrip({ room, lead, children }: { room: Room; lead: Lead; children: View }) {
  const left = timeToBeat(room, performance.now()) ?? 0;
  useSecondsOf(left);
  const sentences = leadSentences(room, lead, left);
  useEffect(() => {
    if (sentences) announce(sentences.join(" "));
  }, [lead.corrected_ms]);
  return sentences ? newsStrip(sentences[0], sentences[1]) : children;
}

/** Two lines in the height of the strip, so that no card moves. */
export const newsStrip = (news: string, upshot: string) => (
  <p class="news">
    <span>{news} </span>
    <b>{upshot}</b>
  </p>
);
