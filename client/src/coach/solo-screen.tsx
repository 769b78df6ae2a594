// What the coach adds to solo play and to a set.

import { useEffect } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Room } from "../room/types.ts";
import { tabStorage } from "../state/storage.ts";
import { state } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { classes } from "../ui/parts.tsx";
import { TACTICS } from "./lessons.ts";
import { finishLesson, handsDue } from "./notebook.ts";
import { askForNudge } from "./nudges.ts";
import { nextLesson } from "./path-screen.tsx";

/** A lesson is done with two of its three hands. */
const TO_PASS = 2;

const lessonHere = () => TACTICS.find((tactic) => tactic === state.route.query.get("lesson"));

export const nudgeButton = () => (
  <button onClick={askForNudge}>
    {icon("help")}
    {t("nudge")}
  </button>
);

/** The items of the strip above a solo hand. */
export function coachItems() {
  const [lesson, due] = [lessonHere(), state.route.page !== "hand" && handsDue()];
  const isBack = state.route.query.has("back");
  return (
    <>
      <li class="bare">{nudgeButton()}</li>
      {(lesson || isBack) && <li>{t(lesson ? `tactic.${lesson}` : "review.title")}</li>}
      {due && (
        <li class="bare">
          <a class="button" href={due.address}>
            {t("coach.due", due)}
          </a>
        </li>
      )}
    </>
  );
}

export const isCoached = () => Boolean(lessonHere()) || state.route.query.has("back");

export const hasFailedLesson = (room: Room) =>
  Boolean(lessonHere()) && (room.me?.finish?.solved ?? 0) < TO_PASS;

/** After the hands of a lesson, or those that came back. */
export function AfterCoaching({ room }: { room: Room }) {
  const lesson = lessonHere();
  const hasPassed = lesson && !hasFailedLesson(room);
  useEffect(() => {
    if (hasPassed) finishLesson(lesson);
    // The same hands, on another day or a second try, must not find this finished room.
    tabStorage.set("solo", null);
  }, []);
  const next = hasPassed ? nextLesson() : lesson;
  return (
    <div class="stack">
      {lesson && !hasPassed && <p>{t("coach.toPass")}</p>}
      {next && (
        <a class="button primary" href={`#/lessons/${next}`}>
          {hasPassed ? t("homework.next", { title: t(`tactic.${next}`) }) : t("coach.onceMore")}
        </a>
      )}
      <a class={classes("button", !next && "primary")} href="#/lessons">
        {t("coach.all")}
      </a>
    </div>
  );
}
