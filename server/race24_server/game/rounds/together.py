"""One hand for all, in rounds: when a round is dealt, hurried and closed."""

from collections import Counter
from collections.abc import Collection

from .. import commands as c
from .. import guards
from ..events import Event
from ..events.rounds import Answered, Closed, Dealt, MovedOn, RoundRetimed, SatOut
from ..events.seats import EdgesEstimated, PacesEstimated
from ..levelling import handicap
from ..matches.finishing import finish
from ..matches.running import running, unpause
from ..mode import Mode, Pacing
from ..moments import earliest, in_ms, is_due
from ..refusal import Refusal
from ..seats import bots, teams
from ..state import Answer, Match, Ms, Room, Round, SeatId, is_bot
from . import answers, buzzer, round_paces
from .delays import CREDIT_CAP, GRACE, RELAY

HURRIED_TIME_LEFT = 15_000
"""The most time that a round has left once four players in five have finished."""

SKIPPED_WITHIN = 10_000
"""A hand counts against nobody if the host ends it sooner than this, and no person solved it."""


class Together(Pacing):
    """The pacing in which all play the same hand at once, one round after another."""

    def __init__(self, mode: Mode) -> None:
        super().__init__(mode)
        self.commands = {
            c.Submit: (guards.racer, buzzer.submit),
            c.Buzz: (guards.racer, buzzer.buzz),
            c.FirstMerge: (guards.racer, buzzer.first_merge),
            c.TakeHint: (guards.racer, self._take_hint),
            c.SitOut: (guards.racer, buzzer.sit_out),
            c.FindWay: (guards.racer, answers.find_way),
            c.Ready: (guards.racer, answers.ready),
            c.Postpone: (guards.anybody, _postpone),
            c.Next: (guards.host_or_stand_in, self._next),
            c.Skip: (guards.host, self._skip),
            c.AddTime: (guards.host, _add_time),
            c.End: (guards.host, self._end),
        }

    def wants_hands(self, match: Match) -> bool:
        return self.mode.wants_hands(match)

    def in_play(self, room: Room, seat: SeatId, round_id: int, now: Ms) -> Round:
        return answers.in_play(room, round_id, now)

    def tick(self, room: Room, match: Match, now: Ms, hold_until: Ms) -> list[Event]:
        round_ = room.round
        if round_ is None:
            is_time = is_due(self._moves_on_at(room, match), now)
            return self._move_on(room, match, now) if is_time else []
        if (round_.bids or round_.holds) and (
            claims := buzzer.tick(match, round_, now, _longest_delay(room, round_))
        ):
            return claims
        if round_.plans:
            due = [seat for seat, at in _bots_at_work(room, round_).items() if at <= now]
            if due:
                return [_bot_move(round_, seat) for seat in due]
        if is_due(self._closes_at(room, match, round_, now, hold_until), now):
            return self._close(match, round_, now)
        if round_.deadline and is_due(self._hurries_at(room, match, round_), now):
            deadline = min(round_.deadline, now + HURRIED_TIME_LEFT)
            return [RoundRetimed(round_.started_at, deadline, hurried=True)]
        return []

    def next_tick(self, room: Room, match: Match, now: Ms, hold_until: Ms) -> Ms | None:
        round_ = room.round
        if round_ is None:
            return self._moves_on_at(room, match)
        closes_at = self._closes_at(room, match, round_, now, hold_until)
        moves_at = min(_bots_at_work(room, round_).values(), default=None) if round_.plans else None
        if round_.bids or round_.holds:
            moves_at = earliest(moves_at, buzzer.next_tick(round_, _longest_delay(room, round_)))
        return earliest(earliest(closes_at, moves_at), self._hurries_at(room, match, round_))

    # A round.

    def _take_hint(self, room: Room, command: c.TakeHint, by: SeatId, now: Ms) -> list[Event]:
        if room.settings.buzzer:
            raise Refusal("no_hint", "There are no hints with the buzzer.")
        return answers.take_hint(room, command, by, now, is_a_race=self.mode.traits.ranked)

    def _closes_at(
        self, room: Room, match: Match, round_: Round, now: Ms, hold_until: Ms
    ) -> Ms | None:
        """When the round closes: at its deadline, once it is decided, or once all are done."""
        moment = earliest(round_.deadline, self.mode.decided_at(match, round_))
        # Who is still racing, and how far away, matters only once the moment has come.
        if moment is not None and moment <= now and (round_.racing or round_.absent):
            moment = max(moment + _longest_delay(room, round_), hold_until)
        if room.present and not round_.racing and not self.mode.traits.waits_for_host:
            moment = earliest(moment, _grace_ends_at(round_))
        return moment

    def _hurries_at(self, room: Room, match: Match, round_: Round) -> Ms | None:
        """When to shorten the round. Those who have dropped count as racing during their grace.

        Only those who can still win count, so that the others cannot cut their time short.
        """
        is_never_hurried = self.mode.traits.first_wins or match.settings.buzzer
        if round_.hurried or round_.deadline is None or is_never_hurried:
            return None
        if round_.other_draws and not _is_each_division_done(round_, self.mode.contenders(match)):
            return None
        done = round_.done
        racing = len(round_.racing)
        absent = len(round_.absent)
        if done and (contenders := self.mode.contenders(match)):
            done = sum(map(round_.is_done, contenders))
            racing = len(round_.racing.intersection(contenders))
            absent = len(round_.absent.keys() & contenders)
        if not (done and room.present) or done < 4 * racing:
            return None
        return _grace_ends_at(round_) if done < 4 * (racing + absent) else round_.opens_at

    def _close(self, match: Match, round_: Round, now: Ms, *, by_host: bool = False) -> list[Event]:
        mode = self.mode
        reveal = match.settings.reveal_seconds
        points = self._points(match, round_)
        lasted = now - round_.started_at
        skipped = by_host and all(map(is_bot, round_.answers)) and lasted < SKIPPED_WITHIN
        closing = mode.closing(match, round_, {} if skipped else points)
        is_last = round_.number == mode.last_round(match) or mode.is_out_of_time(match, now)
        closed = Closed(
            points=tuple(points.items()),
            next_at=None if reveal is None or closing.holds else now + in_ms(reveal),
            last=(is_last and not closing.goes_on) or closing.is_last,
            team_points=teams.shares(match, round_, points),
            at=now,
            skipped=skipped,
        )
        return [*closing.events, closed]

    def _points(self, match: Match, round_: Round) -> dict[SeatId, int]:
        """What each answer earns, best first."""
        ahead: dict[int | None, int] = {}  # by table: how many answers have been placed
        tie_at: dict[int | None, int] = {}  # by table: the place that tied answers share
        earned = {}
        tied = round_.tied
        for seat in round_.best_first():
            table = match.tables.get(seat)
            place = ahead.get(table, 0)
            ahead[table] = place + 1
            if seat in tied:
                place = tie_at.setdefault(table, place)
            points = self.mode.points(match, seat, place, seat in round_.hints)
            earned[seat] = handicap.boosted(round_, seat, points)
        return earned

    # Between rounds.

    def _moves_on_at(self, room: Room, match: Match) -> Ms | None:
        """When to deal the next hand or finish the match, or None while that must wait."""
        if not (match.deck or match.last):
            return None  # more hands are being drawn
        waits_for_host = match.next_at is None and not self.mode.traits.private
        if not waits_for_host and room.present and room.present.keys() <= match.ready:
            return match.started_at  # All are ready, so any past moment will do.
        return match.next_at

    def _move_on(self, room: Room, match: Match, now: Ms) -> list[Event]:
        # Paces are learned now and not at the close, where a large room's result would wait.
        closed = room.closed
        settings = match.settings
        learned = {}
        edges = {}
        if closed and closed.id == room.rounds_dealt:
            learned = round_paces.learned_from(room, closed)
            edges = handicap.edges_after(room, closed, self.mode.levelled_by)
        events: list[Event] = [PacesEstimated(learned)] if learned else []
        if edges:
            events.append(EdgesEstimated(edges))
        if self.mode.is_over(match, now):
            return [*events, *finish(room, self.mode, match, now)]
        lead = RELAY if room.spans_servers else 0
        opens_at = now + max(in_ms(settings.countdown_seconds), lead)
        deadline = opens_at + in_ms(settings.round_seconds) if self.mode.traits.timed else None
        awaited = _just_dropped(room, match, now)
        players = [*room.players, *awaited]
        events += self.mode.before_deal(room, match, players, now)
        handicaps = {}
        boosts = {}
        if settings.handicap:
            handicaps = handicap.handicaps_for(room, players, learned, edges)
        if settings.handicap and self.mode.levelled_by == "points":
            boosts = handicap.boosts_for(room, players, edges)
        plans = {
            bot.id: bots.plan(room, match, bot, match.deck[0], match.played)
            for bot in room.bots.values()
        }
        return [*events, Dealt(opens_at, deadline, awaited, handicaps, plans, boosts)]

    # The host's commands.

    def _next(self, room: Room, command: c.Next, by: SeatId, now: Ms) -> list[Event]:
        """Unpause, or go on to the next hand. A second tap for the same round does nothing."""
        match = running(room)
        if command.round not in (None, room.rounds_dealt):
            return []
        unpaused = unpause(room, now)
        if room.round is None:
            return [*unpaused, MovedOn(now)]
        if self.mode.traits.private and not self.mode.traits.timed and room.open_round(now):
            return [*unpaused, *self._close(match, room.round, now), MovedOn(now)]
        if not unpaused:
            raise Refusal("wrong_phase", "The round is still being played.")
        return unpaused

    def _skip(self, room: Room, command: c.Skip, by: SeatId, now: Ms) -> list[Event]:
        if command.round is None:
            round_ = _open_round(room, now)
        else:
            round_ = answers.in_play(room, command.round, now)
        closed = self._close(running(room), round_, room.game_time(now), by_host=True)
        return [*closed, *unpause(room, now)]

    def _end(self, room: Room, command: c.End, by: SeatId, now: Ms) -> list[Event]:
        match = running(room)
        round_ = room.open_round(now)
        closed = self._close(match, round_, room.game_time(now), by_host=True) if round_ else []
        return [*closed, *unpause(room, now), MovedOn(now, last=True)]


def _is_each_division_done(round_: Round, contenders: Collection[SeatId] | None) -> bool:
    """Whether four in five have finished in each division, so that no other cuts its time short."""
    lead: Counter[int] = Counter()
    for seat in contenders or round_.players:
        if round_.is_done(seat):
            lead[round_.division_of(seat)] += 1
        elif seat in round_.racing:
            lead[round_.division_of(seat)] -= 4
    return min(lead.values(), default=0) >= 0


def _add_time(room: Room, command: c.AddTime, by: SeatId, now: Ms) -> list[Event]:
    """Extend the round. The host's choice stands, so the round is not hurried afterwards."""
    round_ = _open_round(room, now)
    if round_.deadline is None:
        raise Refusal("wrong_phase", "This game has no clock.")
    return [RoundRetimed(round_.started_at, round_.deadline + command.seconds * 1000, hurried=True)]


def _postpone(room: Room, command: c.Postpone, by: SeatId, now: Ms) -> list[Event]:
    """Restart the clock of a round that a server heard of late.

    Once somebody has answered, the hand has plainly been seen, and the clock stays as it is.
    """
    round_ = room.round
    if not round_ or (round_.id, round_.started_at) != (command.round, command.started_at):
        return []
    lost = room.game_time(now) - round_.started_at
    if round_.answers or lost <= 0:
        return []
    deadline = None if round_.deadline is None else round_.deadline + lost
    return [RoundRetimed(round_.started_at + lost, deadline)]


def _open_round(room: Room, now: Ms) -> Round:
    if round_ := room.open_round(now):
        return round_
    raise Refusal("wrong_phase", "No round is open.")


def _bots_at_work(room: Room, round_: Round) -> dict[SeatId, Ms]:
    """When each bot that is still racing will be done.

    Nobody waits for bots: once all the people are done, so are they. They wait for a claim.
    """
    at_work = {
        seat: round_.started_at + plan.ms
        for seat, plan in round_.plans.items()
        if seat in round_.racing
    }
    if room.match and (busy := buzzer.busy_tables(room.match, round_)):
        match = room.match
        return {one: at for one, at in at_work.items() if buzzer.table_of(match, one) not in busy}
    if room.present and len(at_work) == len(round_.racing):
        return {seat: min(due, _grace_ends_at(round_)) for seat, due in at_work.items()}
    return at_work


def _bot_move(round_: Round, seat: SeatId) -> Event:
    plan = round_.plans[seat]
    if plan.solves and not is_due(round_.deadline, round_.started_at + plan.ms - 1):
        return Answered(seat, Answer(plan.ms, round_.draw.solution))
    return SatOut(seat, plan.ms)


def _longest_delay(room: Room, round_: Round) -> Ms:
    """How much later an answer may reach the log and still count as sent by now."""
    relay = RELAY if room.spans_servers else 0
    if not room.settings.fair:
        return relay
    longest = 0
    for credit, seats in room.by_credit.items():
        if not seats.isdisjoint(round_.racing):
            longest = max(longest, CREDIT_CAP if credit is None else credit)
    return relay + longest


def _grace_ends_at(round_: Round) -> Ms:
    """When the wait for players who have dropped ends. With none, it ends as the hand opens."""
    return max(round_.absent.values()) + GRACE if round_.absent else round_.opens_at


def _just_dropped(room: Room, match: Match, now: Ms) -> tuple[SeatId, ...]:
    """The match's players who left so recently that they are still dealt the next hand."""
    if match.tallies.keys() <= room.present.keys():
        return ()
    away = (seat for seat in match.tallies if seat not in room.present)
    return tuple(seat for seat in away if room.was_just_here(seat, now))
