// One match's report: what to teach tomorrow first, then every pupil's answers.

import { cardText, written } from "../board/arithmetic.ts";
import { smallHand } from "../board/small.tsx";
import { toldSolution } from "../board/telling.tsx";
import { percent, time } from "../lang/formats.ts";
import { listed, t } from "../lang/i18n.ts";
import type { MatchReport, PlayerReport, ReportedAttempt } from "../net/protocol.ts";
import { beatenTile, figureTiles, scroller } from "../progress/parts.tsx";
import { teamList } from "../results/rankings.tsx";
import { outcomeName } from "../room/labels.ts";
import { icon } from "../ui/icons.tsx";
import { median } from "../ui/median.ts";
import { box, screenReaderText, type View } from "../ui/parts.tsx";
import { person } from "../ui/people.tsx";
import { teamMark, teamName } from "../ui/teams.tsx";
import { reachedText } from "./competition.tsx";
import "./report.css";

const named = ({ name, removed }: { name: string; removed: boolean }) => (
  <>
    {person(name)}
    {removed && (
      <>
        {" "}
        <small class="muted">({t("report.wasRemoved")})</small>
      </>
    )}
  </>
);

/** The teams may have been renamed since the match. */
function teamResult({ teams, winning_teams: winners, team_names: names, players }: MatchReport) {
  const list = teamList(teams, undefined, names);
  const won = { n: winners.length, teams: listed(winners.map((team) => teamName(team, names))) };
  const body = (
    <>
      {won.n > 0 && (
        <p>
          <b>{t(won.n > 1 ? "finish.draw" : "term.report.won", won)}</b>
        </p>
      )}
      {list}
    </>
  );
  return list && box(t(players.length ? "team.scores" : "teams"), body);
}

const wideTable = (label: string, table: View) => box(label, scroller(label, table));

function figures({ players, hands, own_pace: ownPace }: MatchReport) {
  const sum = (key: "solved" | "helped" | "played" | "beaten") =>
    players.reduce((total, player) => total + player[key], 0);
  const share = (part: number) => percent(sum("played") ? part / sum("played") : null);
  const times = players.flatMap(({ answers }) =>
    answers.flatMap(({ outcome, ms }) => (outcome === "solved" && ms !== null ? ms : [])),
  );
  return figureTiles([
    [t("report.players"), players.length],
    ownPace ? [t("report.played"), sum("played")] : [t("set.rounds"), hands.length],
    [t("report.accuracy"), share(sum("solved"))],
    [t("outcome.helped"), share(sum("helped"))],
    [t("typical"), time(times.length ? median(times) : null)],
    ...beatenTile(sum("beaten")),
  ]);
}

function hardest({ hands, hardest: numbers }: MatchReport) {
  const found = numbers.flatMap((number) => hands.filter((hand) => hand.number === number));
  if (!found.length) return <p class="muted">{t("report.noHardest")}</p>;
  return (
    <ol class="recap">
      {found.map(({ cards, solved, players, solution }) => (
        <li>
          {smallHand(cards)}
          <span class="muted">{t("report.unaided", { solved, total: players })}</span>
          {toldSolution(cards, solution)}
        </li>
      ))}
    </ol>
  );
}

function needHelp({ players }: MatchReport) {
  const found = players.filter((player) => player.needs_help);
  const idle = players.filter(({ played, beaten }) => !played && !beaten).map(({ name }) => name);
  if (!found.length) {
    return (
      <p class="muted">
        {idle.length ? t("report.noHands", { names: listed(idle) }) : t("report.noHelp")}
      </p>
    );
  }
  return (
    <ul class="ranking">
      {found.map((player) => (
        <li>
          {named(player)}
          <small>{t("report.unaided", { solved: player.solved, total: player.played })}</small>
        </li>
      ))}
    </ul>
  );
}

const PARTS = ["solved", "helped", "missed", "beaten"] as const;

/** A stacked bar for each hand. Its parts differ in pattern, and carry their numbers. */
function chart({ hands, players: all, own_pace: ownPace }: MatchReport) {
  const bars = hands.map(({ number, cards, players, solved, helped, beaten, median_ms: ms }) => {
    const skipped =
      !players && all.some(({ answers }) => answers[number - 1].outcome === "skipped");
    const counts = { solved, helped, beaten, missed: Math.max(0, players - solved - helped) };
    const parts = PARTS.filter((part) => counts[part] > 0).map((part) => (
      <span class={`part ${part}`} style={{ flexGrow: counts[part] }}>
        {screenReaderText(t(`outcome.${part}`))}
        <b>{counts[part]}</b>
      </span>
    ));
    return (
      <li>
        <span class="muted">{!ownPace && number}</span>
        {smallHand(cards)}
        <span class="bar">{skipped ? t("outcome.skipped") : parts}</span>
        <span class="muted">
          {screenReaderText(t("typical"))}
          {time(ms)}
        </span>
      </li>
    );
  });
  return (
    <>
      <p class="row legend" aria-hidden="true">
        {PARTS.filter((part) => part !== "beaten" || hands.some((hand) => hand.beaten)).map(
          (part) => (
            <span>
              <i class={`part ${part}`} />
              {t(`outcome.${part}`)}
            </span>
          ),
        )}
      </p>
      <ol class="chart">{bars}</ol>
    </>
  );
}

function attempt({ outcome, ms, hints, expression }: ReportedAttempt, inRun: boolean) {
  const solved = outcome === "solved" || outcome === "helped";
  const words = outcomeName(outcome, inRun);
  return (
    <>
      <span class={`outcome ${outcome}`}>
        {solved ? [icon(hints ? "hint" : "check"), screenReaderText(words), time(ms)] : words}
      </span>
      {hints > 0 && <small>{t("report.hints", { n: hints })}</small>}
      {expression && <small>{written(expression).replaceAll(" ", "\u200a")}</small>}
    </>
  );
}

const cell = (answer: ReportedAttempt) => <td class={answer.outcome}>{attempt(answer, false)}</td>;

const wasAnybodyBeaten = (players: PlayerReport[]) => players.some(({ beaten }) => beaten);

const hasFinal = (players: PlayerReport[]) => players.some(({ reached }) => reached);

const ranking = ({ players, team_names: names }: MatchReport) => (
  <table>
    <thead>
      <tr>
        <th>{t("report.player")}</th>
        <th>{t("report.place")}</th>
        {hasFinal(players) && <th>{t("stage.reached")}</th>}
        <th>{t("report.points")}</th>
        <th>{t("report.accuracy")}</th>
        <th>{t("outcome.helped")}</th>
        {wasAnybodyBeaten(players) && <th>{t("outcome.beaten")}</th>}
        <th>{t("typical")}</th>
      </tr>
    </thead>
    <tbody>
      {players.map(
        ({ team, place, score, accuracy, solved, played, helped, median_ms: ms, ...player }) => (
          <tr>
            <th scope="row">
              {teamMark(team, names)} {named(player)}
            </th>
            <td>{place || "–"}</td>
            {hasFinal(players) && <td>{player.reached && reachedText(player.reached)}</td>}
            <td>{score}</td>
            <td>
              {percent(accuracy)}{" "}
              <span class="muted">
                ({solved}/{played})
              </span>
            </td>
            <td>{helped}</td>
            {wasAnybodyBeaten(players) && <td>{player.beaten}</td>}
            <td>{time(ms)}</td>
          </tr>
        ),
      )}
    </tbody>
  </table>
);

/** As many hands as fit across a printed page. */
const HANDS_ACROSS = 10;

function answerGrids({ hands, players }: MatchReport) {
  return Array.from({ length: Math.ceil(hands.length / HANDS_ACROSS) }, (_, page) => {
    const [from, to] = [page * HANDS_ACROSS, (page + 1) * HANDS_ACROSS];
    const across = hands.slice(from, to);
    const table = (
      <table class="answers">
        <thead>
          <tr>
            <th>{t("report.player")}</th>
            {across.map(({ number, cards }) => (
              <th>
                {number}
                <small>{cards.map(cardText).join(" ")}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {players.map(({ answers, ...player }) => (
            <tr>
              <th scope="row">{named(player)}</th>
              {answers.slice(from, to).map(cell)}
            </tr>
          ))}
        </tbody>
      </table>
    );
    return wideTable(t("report.answers", { from: from + 1, to: from + across.length }), table);
  });
}

/** In runs, each pupil had hands of their own, and a grid of all hands would be mostly empty. */
function runs({ hands, players }: MatchReport) {
  const lists = players.map(({ answers, ...player }) => {
    const turns = answers
      .flatMap((answer, index) => (answer.number === null ? [] : { answer, hand: hands[index] }))
      .sort((a, b) => Number(a.answer.number) - Number(b.answer.number));
    const items = turns.map(({ answer, hand }) => (
      <li class={answer.outcome}>
        {smallHand(hand.cards)}
        {attempt(answer, true)}
      </li>
    ));
    return (
      items.length > 0 && (
        <>
          <h3>{named(player)}</h3>
          <ol class="answers turns">{items}</ol>
        </>
      )
    );
  });
  return box(t("report.runs"), lists);
}

/** In runs, a bar says something only of a hand that much of the class played. */
function byHand(report: MatchReport) {
  if (!report.own_pace) return box(t("report.byHand"), chart(report));
  const enough = Math.max(2, report.players.length / 3);
  const hands = report.hands.filter(({ players }) => players >= enough);
  return hands.length > 0 && box(t("report.shared"), chart({ ...report, hands }));
}

/** A lesson on the wall alone has no answers to count. */
function withoutPlayers(report: MatchReport) {
  const hands = report.hands.map(({ number, cards, solution, class_outcome: outcome }) => (
    <li class="row">
      <span class="muted">{number}</span>
      {smallHand(cards)}
      <span class="expression">{written(solution, cards)}</span>
      {outcome && <span class={`outcome ${outcome}`}>{outcomeName(outcome, false)}</span>}
    </li>
  ));
  return (
    <>
      <p class="muted">{t("term.report.noPlayers")}</p>
      {teamResult(report)}
      {hands.length > 0 && box(t("report.played"), <ol class="wall-hands">{hands}</ol>)}
    </>
  );
}

export const matchReport = (report: MatchReport) =>
  report.players.length ? withPlayers(report) : withoutPlayers(report);

const withPlayers = (report: MatchReport) => (
  <>
    {figures(report)}
    {wasAnybodyBeaten(report.players) && <p class="muted">{t("report.beaten")}</p>}
    <div class="pair">
      {box(t("report.hardest"), hardest(report))} {box(t("report.needHelp"), needHelp(report))}
      {teamResult(report)}
    </div>
    {byHand(report)} {wideTable(t("report.byPlayer"), ranking(report))}
    {report.own_pace ? runs(report) : answerGrids(report)}
  </>
);
