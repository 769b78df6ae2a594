// A competition on the wall and the console: each division's hand and standings, its bracket
// between two stages, and its medals.

import { written } from "../../board/arithmetic.ts";
import { CardFaces, Cards, faceDown } from "../../board/cards.tsx";
import { t } from "../../lang/i18n.ts";
import type { Bracket, Competitor, DivisionHand, StageName, Track } from "../../net/protocol.ts";
import { claimLine } from "../../race/buzzer.tsx";
import { Clock } from "../../race/clock.tsx";
import { confetti, shownName } from "../../results/rankings.tsx";
import type { Room } from "../../room/types.ts";
import { revealed } from "../../room/view.ts";
import { doneCount, handTitle } from "../../room/wording.ts";
import { rulesOf } from "../../rules/rule-sets.ts";
import { icon } from "../../ui/icons.tsx";
import { classes, screenReaderText, type View } from "../../ui/parts.tsx";
import { player } from "../../ui/people.tsx";
import { afterMedals } from "./phone.tsx";
import { steps } from "./steps.tsx";
import {
  bracketsForTheHost,
  bracketsOf,
  comingStage,
  cutLine,
  goingOn,
  isCut,
  isPlayOff,
} from "./wording.ts";
import "./scene.css";

/** How many rows fit a division's panel, by the number of divisions. */
const ROWS = [0, 16, 10, 6, 6];

function handOf(room: Room, division: number): DivisionHand | null {
  const hand = room.phase === "round" ? room.deal : revealed(room);
  if (!hand || (room.paused && room.phase === "round")) return null;
  return hand.divisions?.[division] ?? { target: room.settings.target, ...hand };
}

function handView(room: Room, division: number) {
  const { settings } = room;
  const hand = handOf(room, division);
  const deck = settings.stages && settings.divisions?.[division]?.deck;
  const { cards, target } = deck ? rulesOf(deck) : settings;
  const solution = hand?.solution && `${written(hand.solution, hand.cards)} = ${target}`;
  const look = (deck || settings.deck) === "starter" ? "dots" : "numerals";
  return (
    <div class="division-hand">
      <CardFaces.Provider value={look}>
        {hand ? <Cards key={room.round} cards={hand.cards} merges={[]} /> : faceDown(cards)}
      </CardFaces.Provider>
      <p>{solution || t("hand.make", { target })}</p>
    </div>
  );
}

/** @param track Who has solved the open hand, where all who have are known. */
function row(one: Competitor, look: string | false, track?: Track | null) {
  const hasSolved = track?.landed.some(({ id }) => id === one.id);
  const hasClaimed = track?.holders?.some(({ id }) => id === one.id);
  return (
    <li key={one.id} class={classes(look, hasClaimed && "claiming")}>
      <span class="place-number">{one.place}</span>
      {player(one, shownName(one.name))}
      {hasSolved && [icon("check"), screenReaderText(t("outcome.solved"))]}
      {hasClaimed && [icon("hint"), screenReaderText(t("buzzer.claim"))]}
      <b>{one.score}</b>
    </li>
  );
}

function tieLine(bracket: Bracket) {
  const { tied, rows, next_stage: next } = bracket;
  const places = goingOn(bracket) - rows.filter(({ status }) => status === "through").length;
  if (!next) return t("stage.tied.medal", { tied });
  return rows.length ? t("stage.tied.places", { tied, n: places }) : t("stage.tied", { tied });
}

function standings(room: Room, bracket: Bracket, most: number) {
  const { stage, tied } = bracket;
  const rows = bracket.rows.filter(({ status }) => !tied || status === "tied");
  const shown = rows.slice(0, most);
  const track = room.phase === "round" && (tied || stage !== "heats") ? room.track : null;
  const isBelow = (at: number) => bracket.next_stage && !tied && at >= goingOn(bracket);
  const isCutShort = stage === "heats" && (tied || goingOn(bracket)) > most && rows.length > most;
  const more = isCutShort && ` ${t("stage.shown", { n: most })}`;
  const look = stage === "final" ? "on-stage" : shown.length > 5 && "long";
  return (
    <div class="division-standings">
      <p class={classes(tied && "division-tie")}>
        {tied ? tieLine(bracket) : cutLine(bracket)}
        {more}
      </p>
      <ol
        class={classes("ranking", look)}
        style={{ "--rows": String(Math.ceil(shown.length / 2)) }}
      >
        {shown.map((one, at) => row(one, isBelow(at) ? "below" : false, track))}
      </ol>
    </div>
  );
}

function frame(
  look: string,
  title: View,
  brackets: Bracket[],
  panel: (one: Bracket, at: number) => View,
) {
  return (
    <div class={classes("competition", look, `divisions-${brackets.length}`)}>
      <header>{title}</header>
      <div class="divisions">
        {brackets.map((bracket, division) => (
          <section key={division} class="division">
            {bracket.name && (
              <h2>
                <bdi>{bracket.name}</bdi>
              </h2>
            )}
            {panel(bracket, division)}
          </section>
        ))}
      </div>
    </div>
  );
}

function status(room: Room) {
  const result = revealed(room);
  if (result?.is_void) return t("stage.void");
  if (room.paused) return t("status.paused");
  if (result) return t("result.solvedBy", { n: result.solved });
  if (room.phase !== "round") return t("hand.getReady");
  return claimLine(room) || (isPlayOff(room) ? t("stage.playOff.rule") : doneCount(room));
}

/** Those who go through, in the box of the stage that they go to. */
function bracketView(bracket: Bracket) {
  const next = bracket.next_stage ?? undefined;
  const rows = bracket.rows.filter(({ status }) => status === "through");
  const names = (stage: StageName) =>
    stage === next && (
      <ul
        class={classes(
          "qualifiers",
          rows.length > 5 && "several",
          rows.length > 8 && "many",
          rows.length > 16 && "crowd",
        )}
      >
        {rows.map((one) => (
          <li key={one.id}>{player(one, shownName(one.name))}</li>
        ))}
      </ul>
    );
  return (
    <>
      {steps(bracket, next, names)}
      {!rows.length && <p class="why">{t("stage.onPhones")}</p>}
      {bracket.went_by_time && <p class="why">{t("stage.byTime")}</p>}
    </>
  );
}

/** The console has its own first heading, and knows more than the wall. */
const sceneFor = (room: Room, isWall: boolean) =>
  isWall ? (["h1", bracketsOf(room)] as const) : (["h2", bracketsForTheHost(room)] as const);

export function competitionScene(room: Room, isWall: boolean) {
  const [Title, brackets] = sceneFor(room, isWall);
  const coming = comingStage(room);
  if (coming) {
    const title = <Title>{t(coming === "semis" ? "stage.next.semis" : "stage.next.final")}</Title>;
    return frame("between", title, brackets.filter(isCut), bracketView);
  }
  const title = (
    <>
      {isWall && <h1>{handTitle(room)}</h1>}
      <p>{status(room)}</p>
      {room.phase === "round" && <Clock room={room} />}
    </>
  );
  return frame("in-play", title, brackets, (bracket, division) => (
    <>
      {handView(room, division)}
      {standings(room, bracket, ROWS[brackets.length])}
      {brackets.length < 3 && steps(bracket, bracket.stage)}
    </>
  ));
}

/** Null where there is one division, which has the usual podium. */
export function medals(room: Room, isWall: boolean) {
  const [Title, brackets] = sceneFor(room, isWall);
  if (brackets.length < 2 || (isWall && room.settings.hide_ranking)) return null;
  const title = (
    <>
      <Title>
        {icon("trophy")} {t("stage.medals")}
      </Title>
      {isWall && confetti()}
    </>
  );
  return frame("medals", title, brackets, (bracket) => (
    <>
      <ol class="ranking on-stage">
        {bracket.rows
          .filter(({ place }) => place <= 3)
          .map((one) => row(one, `medal-${one.place}`))}
      </ol>
      {afterMedals(room, bracket)}
    </>
  ));
}
