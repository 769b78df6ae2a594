// Level the field, as a player sees it during a hand.

import { language, seconds, t } from "../lang/i18n.js";
import { announce } from "../ui/feedback.js";
import { icon, screenReaderText } from "../ui/parts.js";
import { useSecondsOf } from "../ui/redraw.js";
import { html, useEffect } from "../vendor/preact.js";
import { timeToBeat } from "./view.js";

/** @param {Room} room */
export const givesExtraTime = ({ settings, traits }) => settings.handicap && !traits.own_pace;

/** @param {number} factor */
export const factorText = (factor) => factor.toLocaleString(language, { maximumFractionDigits: 2 });

/** Beside a name. Nothing for a player with no extra time. @param {number | null} [factor] */
export function extraTime(factor) {
  if (!factor || factor <= 1) return null;
  const n = factorText(factor);
  return html`<span class="extra-time">
    <span aria-hidden="true">${icon("timer")}×${n}</span>${screenReaderText(t("handicap.spoken", { n }))}
  </span>`;
}

/** For the countdown: a rematch that levels the field has had no lobby to say so.
 * @param {Room} room */
export function ownExtraTime(room) {
  if (!room.me || !givesExtraTime(room)) return null;
  const factor = room.me.handicap ?? 1;
  return factor > 1 ? t("handicap.yours", { n: factorText(factor) }) : t("handicap.theirs");
}

/** @param {Lead} lead */
export const solvedIn = ({ leader, ms }) =>
  t("lead.solved", { name: leader?.name ?? t("lead.somebody"), time: seconds(ms) });

/** Where every answer scores, the lead matters only to somebody who can still take it.
 * @param {Room} room @param {Lead} lead @param {number} left @returns {string[] | null} */
function leadSentences({ me, mine, traits, you }, lead, left) {
  const racing = !mine.accepted && !mine.sat_out;
  if (racing && left > 0) return [solvedIn(lead), t("lead.beat", { n: Math.ceil(left / 1000) })];
  if (!traits.first_wins && typeof me?.table !== "number") return null;
  if (lead.leader?.id === you) return [t("lead.yours", { time: seconds(lead.ms) }), t("lead.open")];
  return [solvedIn(lead), t(racing ? "lead.late" : "lead.open")];
}

/** Takes the place of the rivals' strip, which is its child.
 * @param {{room: Room, lead: Lead, children: View}} props */
export function LeadStrip({ room, lead, children }) {
  const left = timeToBeat(room, performance.now()) ?? 0;
  useSecondsOf(left);
  const sentences = leadSentences(room, lead, left);
  useEffect(() => {
    if (sentences) announce(sentences.join(" "));
  }, [lead.corrected_ms]);
  return sentences ? newsStrip(sentences[0], sentences[1]) : children;
}

/** Two lines in the height of the strip, so that no card moves. @param {string} news @param {string} upshot */
export const newsStrip = (news, upshot) =>
  html`<p class="news"><span>${news} </span><b>${upshot}</b></p>`;
