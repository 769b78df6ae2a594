"""What the spreadsheets of a match and of a term hold. A table is a CSV's, and has one sheet."""

from collections.abc import Callable, Iterator
from itertools import chain

from ..game.state import Ms
from ..protocol.bodies import (
    ClassProgress,
    HandReport,
    MatchReport,
    PlayerReport,
    PupilProgress,
    Tally,
)
from .spreadsheets import Row, Sheets
from .wording import Wording

_PLAYER = ("place", "name", "team", "score", "played", "solved", "helped", "accuracy", "median")
_COMPETITOR = ("division", "class", "stage", "stage_points")
_ATTEMPT = ("outcome", "seconds", "hints", "expression", "points")
_HAND = ("hand", "cards", "grade", "solution", "players", "solved", "helped", "median", "beaten")
_TALLY = ("played", "solved", "helped", "accuracy", "median")


def _header(say: Wording, *keys: str) -> Row:
    return [say(key) for key in keys]


# A match.


def in_blocks(
    lay_out: Callable[[MatchReport, Wording], Sheets], report: MatchReport, say: Wording
) -> Sheets:
    """Lay out each division under the one before, with its own header, as its hands differ."""
    sheets = lay_out(report, say)
    for other in report.other_divisions:
        for title, rows in lay_out(other, say).items():
            sheets[title] = chain(sheets[title], [[]], rows)
    return sheets


def match_table(report: MatchReport, say: Wording) -> Sheets:
    """Lay out one row for each player, with five columns for each hand.

    A lesson on the wall that nobody played on a device has its hands and its teams instead.
    """
    if not report.players:
        return {"": [*_hands(report, say), *([[], *_teams(report, say)] if report.teams else [])]}
    rows = _by_turn(report, say) if report.own_pace else _by_hand(report, say)
    return {"": rows}


def _by_hand(report: MatchReport, say: Wording) -> Iterator[Row]:
    yield _player_header(report, say) + [
        f"{say('hand')} {hand.number} ({_cards(hand)}) {say(key).lower()}"
        for hand in report.hands
        for key in _ATTEMPT
    ]
    for player in report.players:
        attempts = _attempts(report, player, say)
        yield _player(report, player, say) + [cell for cells in attempts for cell in cells]


def _by_turn(report: MatchReport, say: Wording) -> Iterator[Row]:
    """Lay out a sprint. Each player had their own hands, so the cards are a column too."""
    most = max((one.number or 0 for p in report.players for one in p.answers), default=0)
    keys = ("cards", *_ATTEMPT)
    numbers = range(1, most + 1)
    yield _player_header(report, say) + [
        f"{say('hand')} {number} {say(key).lower()}" for number in numbers for key in keys
    ]
    for player in report.players:
        own = zip(player.answers, report.hands, _attempts(report, player, say), strict=True)
        turns = {one.number: [_cards(hand), *cells] for one, hand, cells in own}
        blank = [None] * len(keys)
        yield _player(report, player, say) + [c for n in numbers for c in turns.get(n, blank)]


def match_workbook(report: MatchReport, say: Wording) -> Sheets:
    answers: Iterator[Row] = (
        [player.name, hand.number, _cards(hand), *cells]
        for player in report.players
        for hand, cells in zip(report.hands, _attempts(report, player, say), strict=True)
        if any(cell is not None for cell in cells)
    )
    players = ([*_player(report, player, say), player.beaten] for player in report.players)
    sheets: Sheets = {
        say("players"): [[*_player_header(report, say), say("beaten")], *players],
        say("answers"): chain([_header(say, "name", "hand", "cards", *_ATTEMPT)], answers),
        say("hands"): _hands(report, say),
    }
    if report.teams:
        sheets[say("teams")] = _teams(report, say)
    return sheets


def _hands(report: MatchReport, say: Wording) -> list[Row]:
    if not any(hand.class_outcome for hand in report.hands):
        return [_header(say, *_HAND), *(_hand(hand, say) for hand in report.hands)]
    rows = ([*_hand(hand, say), say(f"is {hand.class_outcome}")] for hand in report.hands)
    return [_header(say, *_HAND, "whole_class"), *rows]


def _teams(report: MatchReport, say: Wording) -> list[Row]:
    rows: list[Row] = [
        [_team(report, one.team, say), one.score, one.members] for one in report.teams
    ]
    return [_header(say, "team", "score", "members"), *rows]


def _player_header(report: MatchReport, say: Wording) -> Row:
    return _header(say, *_PLAYER, "needs_help", *(_COMPETITOR if report.has_stages else ()))


def _player(report: MatchReport, player: PlayerReport, say: Wording) -> Row:
    team = None if player.team is None else _team(report, player.team, say)
    needs_help = say("yes" if player.needs_help else "no")
    row: Row = [player.place, player.name, team, player.score, *_counts(player), needs_help]
    if report.has_stages:
        reached = player.reached
        row += [report.division or None, player.class_name or None]
        row += (
            [say(f"is {reached.stage}"), reached.points]
            if reached and reached.stage
            else [None, None]
        )
    return row


def _team(report: MatchReport, team: int, say: Wording) -> str:
    chosen_name = report.team_names[team] if team < len(report.team_names) else ""
    return chosen_name or say(f"team {team}")


def _attempts(report: MatchReport, player: PlayerReport, say: Wording) -> Iterator[Row]:
    for one in player.answers:
        if report.own_pace and one.outcome == "absent":  # It was never dealt to this player.
            yield [None] * len(_ATTEMPT)
            continue
        # With its "= 24", no spreadsheet takes 12-4-2 for a date.
        expression = one.expression and f"{one.expression} = {report.target}"
        yield [say(f"is {one.outcome}"), _seconds(one.ms), one.hints, expression, one.points]


def _hand(hand: HandReport, say: Wording) -> Row:
    return [
        hand.number,
        _cards(hand),
        say(f"is {hand.grade}"),
        hand.solution,
        hand.players,
        hand.solved,
        hand.helped,
        _seconds(hand.median_ms),
        hand.beaten,
    ]


def _cards(hand: HandReport) -> str:
    """With a true minus and a fraction slash, a spreadsheet sees no formula and no date."""
    return " ".join(map(str, hand.cards)).replace("-", "−").replace("/", "⁄")


# A term.


def term_table(term: ClassProgress, say: Wording) -> Sheets:
    """Lay out one row for each pupil, with three columns for each week."""
    keys = ("played", "solved", "pace")
    header = _pupil_header(say) + [f"{w} {say(key).lower()}" for w in term.weeks for key in keys]
    header.append(say("beaten"))
    rows = (
        _pupil(pupil, say)
        + [cell for one in pupil.weeks for cell in (one.played, one.solved, _seconds(one.pace_ms))]
        + [pupil.total.beaten]
        for pupil in term.pupils
    )
    return {"": [header, *rows]}


def term_workbook(term: ClassProgress, say: Wording) -> Sheets:
    pupils = ([*_pupil(pupil, say), pupil.total.beaten] for pupil in term.pupils)
    weeks: list[Row] = [
        [pupil.name, week, *_counts(tally), _seconds(tally.pace_ms), tally.beaten]
        for pupil in term.pupils
        for week, tally in zip(term.weeks, pupil.weeks, strict=True)
    ]
    grades: list[Row] = [
        [pupil.name, say(f"is {grade}"), *_counts(tally)]
        for pupil in term.pupils
        for grade, tally in pupil.grades.items()
    ]
    return {
        say("pupils"): [[*_pupil_header(say), say("beaten")], *pupils],
        say("weeks"): [_header(say, "name", "week", *_TALLY, "pace", "beaten"), *weeks],
        say("grades"): [_header(say, "name", "grade", *_TALLY), *grades],
    }


def _pupil_header(say: Wording) -> Row:
    return _header(say, "name", *_TALLY, "pace", "trend", "to_teach")


def _pupil(pupil: PupilProgress, say: Wording) -> Row:
    trend = pupil.trend and say(f"is {pupil.trend}")
    needs = ", ".join(say(f"is {need.kind}") for need in pupil.needs) or None
    return [pupil.name, *_counts(pupil.total), _seconds(pupil.total.pace_ms), trend, needs]


def _counts(of: Tally | PlayerReport) -> Row:
    accuracy = round(of.solved / of.played * 100) if of.played else None
    return [of.played, of.solved, of.helped, accuracy, _seconds(of.median_ms)]


def _seconds(ms: Ms | None) -> float | None:
    return None if ms is None else round(ms / 1000, 2)
