// One match's report: what to teach tomorrow first, then every pupil's answers.

import { written } from "../board/arithmetic.js";
import { smallHand } from "../board/cards.js";
import { listed, t } from "../lang/i18n.js";
import { outcomeName } from "../room/labels.js";
import { percent, time } from "../room/progress/formats.js";
import { figureTiles } from "../room/progress/parts.js";
import { teamList } from "../room/rankings.js";
import { median } from "../ui/median.js";
import { box, icon, person, screenReaderText, teamMark, teamName } from "../ui/parts.js";
import { html } from "../vendor/preact.js";
import { scroller } from "./term/parts.js";

/** @param {{name: string, removed: boolean}} player */
const named = ({ name, removed }) =>
  html`${person(name)}${removed && html` <small class="muted">(${t("report.wasRemoved")})</small>`}`;

/** The teams may have been renamed since the match. @param {MatchReport} report */
function teamResult({ teams, winning_teams: winners, team_names: names, players }) {
  const list = teamList(teams, undefined, names);
  const won = { n: winners.length, teams: listed(winners.map((team) => teamName(team, names))) };
  const body = html`${won.n > 0 && html`<p><b>${t(won.n > 1 ? "finish.draw" : "term.report.won", won)}</b></p>`}${list}`;
  return list && box(t(players.length ? "team.scores" : "teams"), body);
}

/** @param {string} label @param {View} table */
const wideTable = (label, table) => box(label, scroller(label, table));

/** @param {MatchReport} report */
function figures({ players, hands, own_pace: ownPace }) {
  const sum = (/** @type {"solved" | "helped" | "played"} */ key) =>
    players.reduce((total, player) => total + player[key], 0);
  const share = (/** @type {number} */ part) =>
    percent(sum("played") ? part / sum("played") : null);
  const times = players.flatMap(({ answers }) =>
    answers.flatMap(({ outcome, ms }) => (outcome === "solved" && ms !== null ? ms : [])),
  );
  return figureTiles([
    [t("report.players"), players.length],
    ownPace ? [t("report.played"), sum("played")] : [t("set.rounds"), hands.length],
    [t("report.accuracy"), share(sum("solved"))],
    [t("outcome.helped"), share(sum("helped"))],
    [t("typical"), time(times.length ? median(times) : null)],
  ]);
}

/** @param {MatchReport} report */
function hardest({ hands, hardest: numbers }) {
  const found = numbers.flatMap((number) => hands.filter((hand) => hand.number === number));
  if (!found.length) return html`<p class="muted">${t("report.noHardest")}</p>`;
  return html`<ol class="recap">
    ${found.map(
      ({ cards, solved, players, solution }) =>
        html`<li>
          ${smallHand(cards)}<span class="muted">${t("report.unaided", { solved, total: players })}</span>
          <span class="expression">${written(solution)}</span>
        </li>`,
    )}
  </ol>`;
}

/** @param {MatchReport} report */
function needHelp({ players }) {
  const found = players.filter((player) => player.needs_help);
  if (!found.length) return html`<p class="muted">${t("report.noHelp")}</p>`;
  return html`<ul class="ranking">
    ${found.map(
      (player) =>
        html`<li>${named(player)}<small>${t("report.unaided", { solved: player.solved, total: player.played })}</small></li>`,
    )}
  </ul>`;
}

const PARTS = /** @type {const} */ (["solved", "helped", "missed"]);

/** A stacked bar for each hand. Its parts differ in pattern, and carry their numbers.
 * @param {MatchReport} report */
function chart({ hands, players: all, own_pace: ownPace }) {
  const bars = hands.map(({ number, cards, players, solved, helped, median_ms: ms }) => {
    const skipped =
      !players && all.some(({ answers }) => answers[number - 1].outcome === "skipped");
    const counts = { solved, helped, missed: Math.max(0, players - solved - helped) };
    const parts = PARTS.filter((part) => counts[part] > 0).map(
      (part) =>
        html`<span class="part ${part}" style=${{ flexGrow: counts[part] }}>
          ${screenReaderText(t(`outcome.${part}`))}<b>${counts[part]}</b>
        </span>`,
    );
    return html`<li>
      <span class="muted">${!ownPace && number}</span>${smallHand(cards)}
      <span class="bar">${skipped ? t("outcome.skipped") : parts}</span>
      <span class="muted">${screenReaderText(t("typical"))}${time(ms)}</span>
    </li>`;
  });
  return html`<p class="row legend" aria-hidden="true">
      ${PARTS.map((part) => html`<span><i class="part ${part}" />${t(`outcome.${part}`)}</span>`)}
    </p>
    <ol class="chart">${bars}</ol>`;
}

/** @param {ReportedAttempt} answer @param {boolean} inRun */
function attempt({ outcome, ms, hints, expression }, inRun) {
  const solved = outcome === "solved" || outcome === "helped";
  const words = outcomeName(outcome, inRun);
  return html`<span class="outcome ${outcome}">
      ${solved ? [icon(hints ? "hint" : "check"), screenReaderText(words), time(ms)] : words}
    </span>
    ${hints > 0 && html`<small>${t("report.hints", { n: hints })}</small>`}
    ${expression && html`<small>${written(expression).replaceAll(" ", "\u200a")}</small>`}`;
}

/** @param {ReportedAttempt} answer */
const cell = (answer) => html`<td class=${answer.outcome}>${attempt(answer, false)}</td>`;

/** @param {MatchReport} report */
const ranking = ({ players, team_names: names }) =>
  html`<table>
    <thead>
      <tr>
        <th>${t("report.player")}</th><th>${t("report.place")}</th><th>${t("report.points")}</th>
        <th>${t("report.accuracy")}</th><th>${t("outcome.helped")}</th><th>${t("typical")}</th>
      </tr>
    </thead>
    <tbody>
      ${players.map(
        ({ team, place, score, accuracy, solved, played, helped, median_ms: ms, ...player }) =>
          html`<tr>
            <th scope="row">${teamMark(team, names)} ${named(player)}</th>
            <td>${place || "–"}</td><td>${score}</td>
            <td>${percent(accuracy)} <span class="muted">(${solved}/${played})</span></td>
            <td>${helped}</td><td>${time(ms)}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;

/** As many hands as fit across a printed page. */
const HANDS_ACROSS = 10;

/** @param {MatchReport} report */
function answerGrids({ hands, players }) {
  return Array.from({ length: Math.ceil(hands.length / HANDS_ACROSS) }, (_, page) => {
    const [from, to] = [page * HANDS_ACROSS, (page + 1) * HANDS_ACROSS];
    const across = hands.slice(from, to);
    const table = html`<table class="answers">
      <thead>
        <tr>
          <th>${t("report.player")}</th>
          ${across.map(({ number, cards }) => html`<th>${number}<small>${cards.join(" ")}</small></th>`)}
        </tr>
      </thead>
      <tbody>
        ${players.map(
          ({ answers, ...player }) =>
            html`<tr><th scope="row">${named(player)}</th>${answers.slice(from, to).map(cell)}</tr>`,
        )}
      </tbody>
    </table>`;
    return wideTable(t("report.answers", { from: from + 1, to: from + across.length }), table);
  });
}

/** In runs, each pupil had hands of their own, and a grid of all hands would be mostly empty.
 * @param {MatchReport} report */
function runs({ hands, players }) {
  const lists = players.map(({ answers, ...player }) => {
    const turns = answers
      .flatMap((answer, index) => (answer.number === null ? [] : { answer, hand: hands[index] }))
      .sort((a, b) => Number(a.answer.number) - Number(b.answer.number));
    const items = turns.map(
      ({ answer, hand }) =>
        html`<li class=${answer.outcome}>${smallHand(hand.cards)}${attempt(answer, true)}</li>`,
    );
    return (
      items.length > 0 && html`<h3>${named(player)}</h3><ol class="answers turns">${items}</ol>`
    );
  });
  return box(t("report.runs"), lists);
}

/** In runs, a bar says something only of a hand that much of the class played.
 * @param {MatchReport} report */
function byHand(report) {
  if (!report.own_pace) return box(t("report.byHand"), chart(report));
  const enough = Math.max(2, report.players.length / 3);
  const hands = report.hands.filter(({ players }) => players >= enough);
  return hands.length > 0 && box(t("report.shared"), chart({ ...report, hands }));
}

/** A lesson on the wall alone has no answers to count. @param {MatchReport} report */
function withoutPlayers(report) {
  const hands = report.hands.map(
    ({ number, cards, solution }) => html`<li class="row">
      <span class="muted">${number}</span>${smallHand(cards)}
      <span class="expression">${written(solution)}</span>
    </li>`,
  );
  return html`<p class="muted">${t("term.report.noPlayers")}</p>
    ${teamResult(report)}
    ${hands.length > 0 && box(t("report.played"), html`<ol class="wall-hands">${hands}</ol>`)}`;
}

/** @param {MatchReport} report */
export const matchReport = (report) =>
  report.players.length ? withPlayers(report) : withoutPlayers(report);

/** @param {MatchReport} report */
const withPlayers = (report) =>
  html`${figures(report)}
    <div class="pair">
      ${box(t("report.hardest"), hardest(report))} ${box(t("report.needHelp"), needHelp(report))}
      ${teamResult(report)}
    </div>
    ${byHand(report)} ${wideTable(t("report.byPlayer"), ranking(report))}
    ${report.own_pace ? runs(report) : answerGrids(report)}`;
