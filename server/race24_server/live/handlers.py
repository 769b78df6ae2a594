"""The table of what answers each message. A handler ends its `Call`, or raises a `Refusal`."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from ..game import commands
from ..protocol import incoming
from . import cards, circle, ending, entering, hosting, lists, playing, queries, sets
from .call import Call


class Order(Enum):
    """When a message is handled, among the others from its socket."""

    AT_ONCE = auto()  # ahead of whatever waits
    IN_ORDER = auto()
    BLOCKING = auto()  # later messages wait until it has been answered


class Handler(NamedTuple):
    run: Callable[[Call, Any], Awaitable[None] | None]
    order: Order = Order.IN_ORDER


def _send_as_command(call: Call, command: commands.Command) -> None:
    call.send(command)


HANDLERS: dict[type, Handler] = {
    **dict.fromkeys(incoming.COMMANDS, Handler(_send_as_command)),
    incoming.Create: Handler(entering.create, Order.BLOCKING),
    incoming.Join: Handler(entering.join, Order.BLOCKING),
    incoming.Resume: Handler(entering.resume, Order.BLOCKING),
    incoming.Watch: Handler(entering.watch, Order.BLOCKING),
    incoming.Submit: Handler(playing.submit),
    incoming.Progress: Handler(playing.progress),
    incoming.AnotherWay: Handler(playing.another_way),
    incoming.Hint: Handler(playing.hint),
    incoming.Buzz: Handler(playing.buzz),
    commands.SitOut: Handler(playing.sit_out),
    incoming.Start: Handler(hosting.start, Order.BLOCKING),
    incoming.Configure: Handler(hosting.configure, Order.BLOCKING),
    incoming.Rename: Handler(hosting.rename),
    incoming.Merge: Handler(hosting.merge, Order.BLOCKING),
    incoming.AddBot: Handler(hosting.add_bot),
    incoming.Release: Handler(hosting.release, Order.BLOCKING),
    commands.Forget: Handler(hosting.delete),
    commands.DeleteRoom: Handler(hosting.delete),
    incoming.Reissue: Handler(hosting.reissue),
    incoming.Assign: Handler(sets.assign, Order.BLOCKING),
    incoming.Reschedule: Handler(sets.reschedule, Order.BLOCKING),
    commands.DeleteSet: Handler(hosting.delete),
    incoming.Review: Handler(sets.review, Order.BLOCKING),
    commands.Begin: Handler(sets.begin, Order.BLOCKING),
    incoming.SeatCards: Handler(cards.seat_cards),
    incoming.IssueCards: Handler(cards.issue_cards),
    incoming.Queue: Handler(ending.queue, Order.BLOCKING),
    incoming.Awards: Handler(ending.awards),
    incoming.React: Handler(playing.react),
    commands.CallRematch: Handler(circle.call_rematch),
    incoming.Series: Handler(circle.series),
    incoming.DayTable: Handler(circle.day_table),
    incoming.Everybody: Handler(queries.everybody),
    incoming.Ways: Handler(queries.ways),
    incoming.Recap: Handler(queries.recap),
    incoming.ReadHands: Handler(lists.read_hands),
    incoming.ReadNames: Handler(lists.read_names),
    incoming.PlanList: Handler(lists.plan_list),
    incoming.Enrol: Handler(lists.enrol),
    incoming.Ping: Handler(queries.ping, Order.AT_ONCE),
}
