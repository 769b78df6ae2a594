"""The parts that say who is in a room, and how far along they are."""

from collections import Counter
from collections.abc import Iterable
from heapq import nsmallest
from itertools import islice

from ..game.modes import mode_of
from ..game.parts import Named
from ..game.seats import claims, held_back, teams
from ..game.seats.circle import is_being_knocked_for
from ..game.seats.roster import can_wipe
from ..game.sight import MOST_NAMES_SHOWN, Sight, front_half, named
from ..game.state import NO_HANDICAP, Room, Seat, SeatId, number_of
from ..protocol import view
from .rounds import is_last, leaders_so_far, solver
from .scene import SHOWN, Scene, extra_time, shown_extra_time

_ON_A_PHONE = 12
_ON_A_PROJECTOR = 60
_AWAY_ON_A_CONSOLE = 2000


def crowd(scene: Scene, sight: Sight) -> view.Crowd:
    room = scene.room
    match = scene.room.running
    round_ = room.round or room.closed
    part = view.Crowd(round_.id if match and round_ else 0, len(room.present) + len(room.bots))
    if match is None:
        part.present = len(room.everybody_here)
        extra = shown_extra_time(room, sight)
        latest = _latest(room, _ON_A_PHONE)
        part.players = [named(view.Player, room, s.id, s.team, extra.get(s.id)) for s in latest]
        return part
    part.ready = len(match.ready)
    if room.round:
        part.done = room.round.done
        part.racing = len(room.round.racing)
        part.rivals = (
            _rivals(scene, sight) if sight.sees_ranking and sight.may_name_the_slow else []
        )
    if part.present <= SHOWN and sight.sees_ranking and not sight.front_only:
        extra = shown_extra_time(room, sight)
        few = sorted(room.players, key=number_of)
        part.field = [named(view.Racer, room, s, room.score_of(s), extra.get(s)) for s in few]
    return part


def _rivals(scene: Scene, sight: Sight) -> list[view.Rival]:
    room = scene.room
    cards_left = scene.cards_left
    racing = room.round.racing if room.round else ()
    mates: Iterable[SeatId] = cards_left
    if room.match and sight.table is not None:
        mates = room.match.members_of(sight.table)
    under_way = (seat for seat in mates if seat in cards_left and seat in racing)
    nearest = nsmallest(SHOWN, under_way, key=cards_left.__getitem__)
    return [named(view.Rival, room, seat, cards_left[seat]) for seat in nearest]


def _latest(room: Room, count: int) -> list[Seat]:
    return list(islice(reversed(room.everybody_here.values()), count))[::-1]


def track(scene: Scene, sight: Sight) -> view.Track | None:
    """Draw a round's progress for big screens, with times and numbers of cards but no merges."""
    room = scene.room
    match = scene.room.match
    round_ = scene.room.round
    if sight.role == "player" or not (match and round_) or mode_of(match.settings).traits.private:
        return None
    solvers = round_.best_first()
    racing = round_.racing
    if (contenders := mode_of(match.settings).contenders(match)) is not None:
        solvers = [seat for seat in solvers if seat in contenders]
        racing = racing.intersection(contenders)
    dealt = max(len(draw.cards) for draw in round_.draws)
    left = {seat: scene.cards_left.get(seat, len(round_.draw_of(seat).cards)) for seat in racing}
    most = MOST_NAMES_SHOWN * len(round_.draws) if sight.sees_ranking else 0
    # A competition's bracket has named those who are still in.
    is_discreet = sight.front_only and not (match.settings.stages and contenders)
    most_landed = min(most, front_half([*solvers, *racing])) if is_discreet else most
    most_chasers = most if sight.may_name_the_slow else 0
    nearest = nsmallest(most_chasers, left, key=lambda seat: (left[seat], number_of(seat)))
    counts = Counter(left.values())
    part = view.Track(
        round=round_.id,
        solved=len(solvers),
        landed=[solver(room, round_, seat, sight) for seat in solvers[:most_landed]],
        chasers=[named(view.Rival, room, seat, left[seat]) for seat in nearest],
        by_cards=[counts[cards] for cards in range(1, dealt + 1)],
    )
    claiming = (seat for seat in round_.holds if seat in racing)
    part.holders = [named(Named, room, seat) for seat in islice(claiming, most)]
    if match.played and sight.sees_ranking and not is_last(match, round_):
        part.leaders = leaders_so_far(scene, match, sight)
        part.teams = scene.ranking.teams
    return part


def roster(scene: Scene, sight: Sight) -> view.Roster | None:
    room = scene.room
    if sight.role == "host":
        return _for_the_host(scene)
    if sight.role != "projector":
        return None
    latest = _latest(room, _ON_A_PROJECTOR)
    extra = shown_extra_time(room, sight)
    return view.Roster([named(view.Seat, room, s.id, s.team, extra.get(s.id)) for s in latest])


def _for_the_host(scene: Scene) -> view.Roster:
    room = scene.room
    now = scene.now
    places = scene.ranking.places
    tables = room.match.tables if room.match else {}
    statuses = _statuses(room)
    long_gone = _long_gone(room)
    put_out = held_back.put_out(room)
    extra = extra_time(room)
    rows = [
        view.Seat(
            id=seat.id,
            name=seat.name,
            face=room.faces.get(seat.id),
            team=seat.team,
            handicap=extra.get(seat.id),
            handicap_by_hand=seat.handicap and seat.handicap / NO_HANDICAP,
            full_name=seat.full_name,
            class_name=seat.class_name,
            away=not (seat.link or seat.is_bot or room.is_waiting_a_turn(seat.id)),
            waits_turn=room.is_waiting_a_turn(seat.id),
            listed=seat.listed,
            unclaimed=seat.listed and not seat.is_held,
            put_out=seat.listed and seat.id in put_out,
            in_set=bool(seat.link) and seat.id in room.apart,
            knocking=seat.knocker is not None and is_being_knocked_for(seat, now),
            table=tables.get(seat.id),
            score=room.score_of(seat.id),
            place=places.get(seat.id),
            reached=scene.ranking.reached.get(seat.id),
            status=statuses.get(seat.id),
            can_wipe=seat.listed and can_wipe(room, seat, now),
            claims=_claims(seat, now) if seat.claims else [],
        )
        for seat in room.seats.values()
        if seat.name and seat.id not in long_gone
    ]
    hidden = teams.standings(room.match) if room.match and room.settings.hide_ranking else []
    programme = None if room.running else mode_of(room.settings).programme(room)
    return view.Roster(rows, len(room.bans), hidden, programme)


def _claims(seat: Seat, now: int) -> list[view.Claim]:
    recent = claims.undoable(seat, now)
    return [view.Claim(one.at, one.moved, one.matches, one.solved, one.passed) for one in recent]


def _long_gone(room: Room) -> set[SeatId]:
    """Return the seats that have been away longest, once there are too many.

    Years of visitors must not make the host's list too large to send.
    """
    extra = len(room.seats) - len(room.present) - _AWAY_ON_A_CONSOLE
    if extra <= 0:
        return set()
    away = (seat for seat in room.seats.values() if not (seat.link or seat.listed or seat.is_bot))
    return {seat.id for seat in nsmallest(extra, away, key=lambda seat: seat.away_since)}


def _statuses(room: Room) -> dict[SeatId, view.SeatStatus]:
    statuses: dict[SeatId, view.SeatStatus] = {}
    if round_ := room.round or room.closed:
        if room.round:
            statuses.update(dict.fromkeys(round_.racing, "racing"))
        statuses.update(dict.fromkeys(round_.sat_out, "sat_out"))
        statuses.update(dict.fromkeys(round_.lapsed & round_.sat_out, "lapsed"))
        statuses.update(dict.fromkeys(round_.answers, "solved"))
    return statuses
