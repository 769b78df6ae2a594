"""What can happen to a room. The log can hold the events listed here, and those of the modes."""

from . import claims, matches, nights, rounds, runs, seats, sets
from .base import Erasure, Event

__all__ = ["EVENTS", "Erasure", "Event"]

EVENTS: tuple[type[Event], ...] = (
    *(seats.Configured, seats.SeatAdded, seats.Claimed, seats.Arrived, seats.Left),
    *(seats.Credited, seats.Renamed, seats.Teamed, seats.Listed, seats.Released),
    *(seats.Removed, seats.Erased, seats.BansLifted, seats.Deleted),
    *(seats.BotAdded, seats.Paced, seats.Handicapped, seats.Barred),
    *(
        seats.FullyNamed,
        seats.Identified,
        seats.Merged,
        seats.Carded,
        seats.HostLinked,
        seats.Faced,
    ),
    *(matches.Started, matches.Restocked, matches.Paused, matches.Unpaused, matches.Finished),
    *(matches.LobbyOpened, matches.RematchCalled, matches.Interrupted, seats.Knocked),
    *(rounds.Dealt, rounds.Retimed, rounds.Hinted, rounds.Answered, rounds.SatOut),
    *(rounds.Closed, rounds.Readied, rounds.MovedOn, rounds.WayFound),
    *(runs.CourseSet, runs.CourseOpened, runs.Extended, runs.RunsBegun, runs.RunsEnded),
    *(runs.TurnDealt, runs.TurnHinted, runs.TurnInterrupted, runs.TurnRestarted, runs.TurnClosed),
    *(nights.NightScored, nights.NightEnded, nights.Queued, nights.NextGameTimed, nights.Dequeued),
    *(sets.Assigned, sets.Rescheduled, sets.SetClosed, sets.SetFiled),
    *(sets.SteppedAside, sets.SteppedBack, sets.SetTurnDealt, sets.SetTurnClosed),
    *(sets.SetLapsed, sets.SetReopened, seats.ProjectorArrived, seats.ProjectorLeft),
    *(claims.ClaimBegun, claims.ClaimUndone),
)
