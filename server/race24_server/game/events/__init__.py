"""What can happen to a room. The log can hold the events listed here, and those of the modes."""

from . import claims, matches, nights, rounds, runs, seats, sets
from .base import Erasure, Event

__all__ = ["EVENTS", "Erasure", "Event"]

EVENTS: tuple[type[Event], ...] = (
    *(seats.Configured, seats.SeatAdded, seats.Claimed, seats.Arrived, seats.Left),
    *(seats.DelayCredited, seats.Renamed, seats.TeamsSet, seats.ClassListSet, seats.Released),
    *(seats.Removed, seats.Erased, seats.BansLifted, seats.Deleted),
    *(seats.BotAdded, seats.PacesEstimated, seats.HandicapSet, seats.NameBarred),
    *(
        seats.FullNamesSet,
        seats.IdsSet,
        seats.Merged,
        seats.CardsIssued,
        seats.HostLinkReplaced,
        seats.FaceChosen,
    ),
    *(matches.Started, matches.HandsAdded, matches.Paused, matches.Unpaused, matches.Finished),
    *(matches.LobbyOpened, matches.RematchCalled, matches.Interrupted, seats.Knocked),
    *(rounds.Dealt, rounds.RoundRetimed, rounds.Hinted, rounds.Answered, rounds.SatOut),
    *(rounds.Closed, rounds.PlayerReady, rounds.MovedOn, rounds.WayFound),
    *(runs.SprintScheduled, runs.SprintOpened, runs.SprintExtended, runs.RunsBegun, runs.RunsEnded),
    *(runs.TurnDealt, runs.TurnHinted, runs.TurnInterrupted, runs.TurnRestarted, runs.TurnClosed),
    *(nights.NightScored, nights.NightEnded, nights.Queued, nights.NextGameTimed, nights.Dequeued),
    *(sets.Assigned, sets.Rescheduled, sets.SetClosed, sets.SetFiled),
    *(sets.SetEntered, sets.SetLeft),
    *(sets.SetLapsed, sets.SetReopened, seats.ProjectorArrived, seats.ProjectorLeft),
    *(claims.ClaimBegun, claims.ClaimUndone),
)
