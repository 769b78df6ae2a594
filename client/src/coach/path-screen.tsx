// The path of lessons, with the hands that have come back and what the coach has seen.

import { smallHand } from "../board/small.tsx";
import type { Hand } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import type { Grade } from "../net/protocol.ts";
import { paceChart } from "../progress/pace-chart.tsx";
import { baseAddress } from "../state/server.ts";
import { deviceStorage } from "../state/storage.ts";
import { state } from "../state/store.ts";
import { CopyButton } from "../ui/copy.tsx";
import { fold } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { median } from "../ui/median.ts";
import { box, classes, notice, problem, screenReaderText } from "../ui/parts.tsx";
import { Lesson } from "./lesson-screen.tsx";
import { LESSONS, TACTICS } from "./lessons.ts";
import { notebookAddress, notebookIn, takeIn } from "./moving.ts";
import type { Notebook } from "./notebook.ts";
import { handsDue, notebook } from "./notebook.ts";
import { tacticTable } from "./tactic-table.tsx";
import "./coach.css";

export const nextLesson = () => TACTICS.find((tactic) => !notebook().lessons.includes(tactic));

type Stop = { title: string; href: string; cards: Hand; isDone: boolean };

const stop = ({ title, href, cards, isDone }: Stop, number: number, isNext: boolean) => (
  <li class={classes(isDone && "done")}>
    <a class={classes("button", isNext && "primary")} href={href}>
      <i aria-hidden="true">{isDone ? icon("check") : number}</i>
      <span>{title}</span>
      {isDone && screenReaderText(t("homework.done"))}
      <span aria-hidden="true">{smallHand(cards)}</span>
    </a>
  </li>
);

/** Times compare only within a grade, so the chart is of the one that was played in most weeks. */
function weeklyTimes({ times }: Notebook) {
  const weeksOf = (grade: Grade) => Object.keys(times[grade] ?? {}).sort();
  const [grade] = (Object.keys(times) as Grade[]).sort(
    (a, b) => weeksOf(b).length - weeksOf(a).length,
  );
  if (!grade) return null;
  const typical = weeksOf(grade).map((week) => ({ pace_ms: median(times[grade]?.[week] ?? []) }));
  return box(
    t("coach.times", { grade: t(`difficulty.${grade}`) }),
    paceChart(weeksOf(grade), typical),
  );
}

function Path() {
  const [book, due] = [notebook(), handsDue()];
  const knowsTheTaps = state.prefs.taught || book.lessons.length > 0;
  const stops: Stop[] = [
    { title: t("lesson.title"), href: "#/learn", cards: [4, 6, 7, 8], isDone: knowsTheTaps },
    ...TACTICS.map((tactic) => ({
      title: t(`tactic.${tactic}`),
      href: `#/lessons/${tactic}`,
      cards: LESSONS[tactic].watch.cards,
      isDone: book.lessons.includes(tactic),
    })),
  ];
  const next = !due && stops.find(({ isDone }) => !isDone);
  const moving = (
    <>
      <p>{t("coach.move.text")}</p>
      <CopyButton text={baseAddress() + notebookAddress()} label={t("ownLink.copy")} />
    </>
  );
  const clear = () => {
    deviceStorage.set("coach", null);
    location.reload();
  };
  const clearing = (
    <>
      <p>{t("coach.clear.text")}</p>
      <button onClick={clear}>{t("coach.clear.do")}</button>
    </>
  );
  return (
    <section class="column">
      <h1>{t("coach.title")}</h1>
      {due && (
        <a class="button primary" href={due.address}>
          {icon("restart")}
          {t("coach.due", due)}
        </a>
      )}
      <ol class="path">{stops.map((each, index) => stop(each, index + 1, each === next))}</ol>
      {!due && book.missed.length > 0 && (
        <p class="muted">{t("coach.waiting", { n: book.missed.length })}</p>
      )}
      {tacticTable(book.tactics)}
      {weeklyTimes(book)}
      {fold(t("coach.move"), moving)}
      {(book.last || book.lessons.length > 0) && fold(t("coach.clear"), clearing)}
    </section>
  );
}

function Arrival({ book }: { book: Notebook | null }) {
  const accept = () => {
    if (book) takeIn(book);
    location.replace("#/lessons");
  };
  const counts = book && { lessons: book.lessons.length, hands: book.missed.length };
  return notice(
    t("coach.move"),
    <>
      {counts ? <p>{t("coach.move.found", counts)}</p> : problem(t("ending.cut.text"))}
      <button class="primary" onClick={accept}>
        {t(book ? "coach.move.take" : "coach.title")}
      </button>
    </>,
  );
}

export function Lessons() {
  const { rest, query } = state.route;
  if (rest === "move") return <Arrival book={notebookIn(query.get("book"))} />;
  const tactic = TACTICS.find((each) => each === rest);
  return tactic ? <Lesson key={tactic} tactic={tactic} /> : <Path />;
}
