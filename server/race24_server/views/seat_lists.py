"""Who is in a room, and how far along they are."""

from collections.abc import Iterable, Mapping
from heapq import nsmallest
from itertools import islice

from ..game import bots, claims, classroom, teams
from ..game.circle import knocker_of
from ..game.modes import mode_of
from ..game.roster import can_wipe
from ..game.state import SCRATCH, Ms, Room, Seat, SeatId
from ..protocol import outgoing as out
from . import handicaps
from .names import named
from .standings import SHOWN, Standings

_ON_A_PHONE, _ON_A_PROJECTOR, _AWAY_ON_A_CONSOLE = 12, 60, 2000


def for_host(room: Room, places: dict[SeatId, int], now: Ms) -> out.Seats:
    tallies, tables = (room.match.tallies, room.match.tables) if room.match else ({}, {})
    statuses, long_gone = _statuses(room), _long_gone(room)
    extra = handicaps.factors(room)
    rows = [
        out.Seat(
            id=id_,
            name=seat.name,
            face=room.faces.get(id_),
            team=seat.team,
            handicap=extra.get(id_),
            handicap_by_hand=seat.handicap and seat.handicap / SCRATCH,
            full_name=seat.full_name,
            present=bool(seat.link) or seat.is_bot,
            listed=seat.listed,
            claimed=seat.is_held,
            in_set=bool(seat.link) and id_ in room.apart,
            knocking=bool(seat.knocker and (k := knocker_of(seat, now)) and not k.turned_away),
            table=tables.get(id_),
            score=tallies[id_].score if id_ in tallies else 0,
            place=places.get(id_),
            status=statuses.get(id_),
            can_wipe=seat.listed and can_wipe(room, seat, now),
            claims=[
                out.Claim(claim.at, claim.moved, claim.matches, claim.solved, claim.passed)
                for claim in claims.undoable(seat, now)
            ],
        )
        for id_, seat in room.seats.items()
        if seat.name and id_ not in long_gone
    ]
    hidden = teams.standings(room.match) if room.match and room.settings.hide_ranking else []
    return out.Seats(rows, bans=len(room.bans), hidden_teams=hidden)


def _long_gone(room: Room) -> set[SeatId]:
    """Years of visitors must not make the host's list too large to send."""
    extra = len(room.seats) - len(room.present) - _AWAY_ON_A_CONSOLE
    if extra <= 0:
        return set()
    away = (seat for seat in room.seats.values() if not (seat.link or seat.listed or seat.is_bot))
    return {seat.id for seat in nsmallest(extra, away, key=lambda seat: seat.away_since)}


def _statuses(room: Room) -> dict[SeatId, out.SeatStatus]:
    statuses: dict[SeatId, out.SeatStatus] = {}
    if round_ := room.round or room.closed:
        statuses.update(dict.fromkeys(round_.racing if room.round else (), "racing"))
        statuses.update(dict.fromkeys(round_.sat_out, "sat_out"))
        statuses.update(dict.fromkeys(round_.answers, "solved"))
    return statuses


def for_projector(room: Room) -> out.Seats:
    latest, extra = _latest(room, _ON_A_PROJECTOR), handicaps.factors(room)
    return out.Seats([named(out.Seat, room, s.id, s.team, extra.get(s.id)) for s in latest])


def crowd(
    room: Room, standings: Standings, rivals: Iterable[SeatId], cards_left: Mapping[SeatId, int]
) -> out.Crowd:
    """`cards_left` is for the open round."""
    round_, latest = room.round, [] if room.running else _latest(room, _ON_A_PHONE)
    is_private = room.settings.hide_ranking or classroom.is_class(room)
    racing = round_.racing if round_ and not is_private else ()
    under_way = (seat for seat in rivals if seat in cards_left and seat in racing)
    nearest = nsmallest(SHOWN, under_way, key=cards_left.__getitem__)
    match, present = room.running, len(room.present) + len(room.bots)
    is_few = match and present <= SHOWN and not room.settings.hide_ranking
    field = sorted(room.players.values(), key=lambda seat: int(seat.id[1:])) if is_few else []
    extra = handicaps.factors(room) if latest or field else {}
    return out.Crowd(
        round=round_.id if round_ else 0,
        present=present,
        players=[
            named(out.Player, room, seat.id, seat.team, extra.get(seat.id)) for seat in latest
        ],
        done=round_.done if round_ else 0,
        racing=len(round_.racing) if round_ else 0,
        ready=len(room.match.ready) if room.match else 0,
        rivals=[named(out.Rival, room, seat, cards_left[seat]) for seat in nearest],
        field=[named(out.Racer, room, s.id, room.score_of(s.id), extra.get(s.id)) for s in field],
        top_table=standings.top_table(),
        final=bool(match and mode_of(match.settings).finalists(match)),
    )


def cards_left_to_bots(room: Room, now: Ms) -> dict[SeatId, int]:
    round_ = room.open_round(now)
    if round_ is None:
        return {}
    cards, elapsed = len(round_.draw.cards), room.game_time(now) - round_.started_at
    return {seat: bots.cards_left(plan, cards, elapsed) for seat, plan in round_.plans.items()}


def _latest(room: Room, count: int) -> list[Seat]:
    return list(islice(reversed(room.players.values()), count))[::-1]
