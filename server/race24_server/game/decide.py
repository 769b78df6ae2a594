"""Which rule answers a command, and who may send it."""

from typing import Any

from . import commands as c
from .events import Event
from .guards import anybody, host, may_start, player
from .matches import hosting, outages, queue, running, supply
from .mode import Commands, Guard, Rule
from .modes import mode_of
from .refusal import Refusal
from .runs import assigning, homework, reviews
from .seats import circle, claims, class_list, roster, seat_cards, seating, succession, teams
from .state import FIRST_SET_TURN, Ms, Room, SeatId

RULES: Commands = {
    c.Join: (anybody, seating.join),
    c.Resume: (anybody, seating.resume),
    c.Project: (anybody, seating.project),
    c.RenewCard: (anybody, seat_cards.renew),
    c.Leave: (anybody, seating.leave),
    c.StillHere: (anybody, seating.still_here),
    c.ServerGone: (anybody, seating.server_gone),
    c.Interrupt: (anybody, outages.interrupt),
    c.Credit: (anybody, seating.credit),
    c.Refresh: (anybody, lambda *_: []),
    c.Restock: (anybody, supply.restock),
    c.Team: (anybody, teams.pick),
    c.ChooseFace: (player, seating.choose_face),
    c.Queue: (host, queue.queue),
    c.NewNight: (host, queue.new_night),
    c.Knock: (anybody, circle.knock),
    c.LetIn: (host, circle.let_in),
    c.CallRematch: (player, circle.call_rematch),
    c.ChooseHost: (player, succession.vote),
    c.DealDay: (anybody, assigning.deal_day),
    c.ReopenSet: (anybody, assigning.reopen),
    c.MayStart: (may_start, hosting.check_start),
    c.Start: (may_start, hosting.start),
    c.Pause: (host, running.pause),
    c.Configure: (host, hosting.configure),
    c.Lobby: (host, hosting.open_lobby),
    c.DeleteRoom: (host, hosting.delete_room),
    c.Enrol: (host, class_list.enrol),
    c.Merge: (host, class_list.merge),
    c.Rename: (host, roster.rename),
    c.Remove: (host, roster.remove),
    c.Release: (host, roster.release),
    c.UndoClaim: (host, claims.undo),
    c.AddBot: (host, roster.add_bot),
    c.Handicap: (host, roster.set_handicap),
    c.Reissue: (host, roster.reissue),
    c.Forget: (host, roster.forget),
    c.LiftBans: (host, roster.lift_bans),
    c.IssueCards: (host, seat_cards.issue),
    c.WithdrawCards: (host, seat_cards.withdraw),
    c.Assign: (host, assigning.assign),
    c.Reschedule: (host, assigning.reschedule),
    c.CloseSet: (host, assigning.close),
    c.DeleteSet: (host, assigning.delete),
    c.ResetSet: (host, assigning.reset),
    c.Begin: (player, homework.begin),
    c.Review: (player, reviews.review),
}
"""The guard and the rule for each command that any room takes. Modes and pacings add the rest."""


def decide(room: Room, command: c.Command, by: SeatId, now: Ms) -> list[Event]:
    """The events that follow from `command`, or a `Refusal`. The room is left as it is."""
    if room.deleted:
        raise Refusal("no_such_room", "This room has been deleted.")
    guard, rule = _rule_for(room, command)
    guard(room, by, now)
    return rule(room, command, by, now)


def _rule_for(room: Room, command: Any) -> tuple[Guard, Rule]:
    kind = type(command)
    mode = mode_of((room.match or room).settings)
    if kind in homework.COMMANDS and command.round >= FIRST_SET_TURN:
        return homework.COMMANDS[kind]
    found = mode.commands.get(kind) or mode.pacing.commands.get(kind) or RULES.get(kind)
    if found:
        return found
    raise Refusal("wrong_phase", "That is no part of this game.")
