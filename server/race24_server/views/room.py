"""The room and its open hand."""

from typing import cast

from msgspec.structs import asdict

from ..game import classroom, teams
from ..game.commands import BotLevel
from ..game.guards import stand_in_at, stand_in_starts_at
from ..game.modes import mode_of
from ..game.pacing.answers import hints_unlock_at
from ..game.settings import Settings
from ..game.state import Ms, Room, Round, SeatId
from ..protocol import outgoing as out
from .names import named


def ms_until(moment: Ms | None, room: Room, now: Ms) -> Ms | None:
    return None if moment is None else max(moment - room.game_time(now), 0)


def state(room: Room, now: Ms) -> out.RoomState:
    match, round_, phase = room.running, room.round or room.closed, room.phase(now)
    mode, ends_at = mode_of(room.settings), match.next_at if match else None
    if room.round:
        ends_at = room.round.opens_at if phase == "countdown" else room.round.deadline
    elif match and match.course:
        ends_at = match.ends_at if match.course.is_open else match.course.opens_at
    return out.RoomState(
        phase=phase,
        settings=shown(room.settings),
        traits=mode.traits,
        match=room.match.number if room.match else 0,
        round=round_.id if round_ else 0,
        number=round_.number if round_ else 0,
        last=bool(round_ and _is_last(room, round_)),
        paused=room.paused_at is not None,
        ends_in_ms=ms_until(ends_at, room, now),
        hints_in_ms=_hints_in_ms(room, room.round, now) if room.round else [],
        match_ends_in_ms=ms_until(match.ends_at, room, now) if match and not match.course else None,
        host_name=room.seats[room.host].name or None,
        class_list=room.class_list,
        stand_in=_stand_in(room, now),
        bots=[
            out.Bot(bot.id, bot.name, cast(BotLevel, bot.bot or "match"))
            for bot in room.bots.values()
        ],
        teams=_awarded(room),
        queue=[shown(game.settings) for game in room.queue],
        next_game_in_ms=ms_until(room.next_game_at, room, now),
        rematch=_rematch(room),
        outage=room.outage is not None,
        is_class=classroom.is_class(room),
    )


def _rematch(room: Room) -> list[out.Named]:
    called = room.match.rematch if room.match else []
    return [named(out.Named, room, seat) for seat in called if seat in room.present]


def _awarded(room: Room) -> list[teams.TeamScore]:
    match = room.running
    is_told = match and match.has_awards and not room.settings.hide_ranking
    return teams.standings(match) if match and is_told else []


def _is_last(room: Room, round_: Round) -> bool:
    match = room.running
    return bool(
        match and (match.last or round_.number == mode_of(match.settings).last_round(match))
    )


def shown(settings: Settings) -> out.ShownSettings:
    fields = asdict(settings)
    return out.ShownSettings(own_hands=len(fields.pop("hands") or ()), **fields)


def _stand_in(room: Room, now: Ms) -> out.StandIn | None:
    allowed_at = stand_in_at(room)
    if allowed_at is None:
        return None
    starts_at = stand_in_starts_at(room)
    return out.StandIn(
        in_ms=max(allowed_at - now, 0),
        may_start=room.seats[room.host].plays,
        start_in_ms=None if starts_at is None else max(starts_at - now, 0),
    )


def _hints_in_ms(room: Room, round_: Round, now: Ms) -> list[Ms]:
    time = room.game_time(now)
    return [max(moment - time, 0) for moment in hints_unlock_at(room.settings, round_)]


def deal(room: Room, round_: Round, now: Ms) -> out.Deal:
    return out.Deal(
        round=round_.id,
        number=round_.number,
        cards=round_.draw.cards,
        target=room.settings.target,
        last=_is_last(room, round_),
        ends_in_ms=ms_until(round_.deadline, room, now),
        hints_in_ms=_hints_in_ms(room, round_, now),
    )


def mine(room: Room, seat: SeatId) -> out.Mine:
    round_ = room.round or room.closed
    hand = round_ or room.turn_of(seat)
    return out.Mine(
        hints_used=hand.hints_of(seat) if hand else 0,
        accepted=bool(round_ and seat in round_.answers),
        sat_out=bool(round_ and seat in round_.sat_out),
        ready=bool(room.match and seat in room.match.ready),
        ways=len(round_.ways.get(seat, ())) if round_ else 0,
    )


def waiting(cause: out.StoreTrouble | None) -> out.Waiting:
    return out.Waiting(cause)
