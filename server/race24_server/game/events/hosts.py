"""Events about who hosts the room, and about its projectors."""

from ..state import Link, Ms, Network, Room, SeatId
from .base import Event


class HostLinkReplaced(Event, frozen=True, tag="HostLinked"):
    """The host's seat and the projector have new tokens. The seat has just been released."""

    token: str
    projector: str
    at: Ms

    def apply(self, room: Room) -> None:
        host = room.seats[room.host]
        room.set_token(host, self.token)
        room.projector = self.projector
        host.away_since = self.at
        for link in list(room.projectors):
            room.remove_projector(link)


class ProjectorArrived(Event, frozen=True):
    """A socket has connected with the projector's token."""

    link: Link
    network: Network | None = None

    def apply(self, room: Room) -> None:
        room.add_projector(self.link, self.network)


class ProjectorLeft(Event, frozen=True):
    """A projector's socket has closed."""

    link: Link

    def apply(self, room: Room) -> None:
        room.remove_projector(self.link)


class HostVoted(Event, frozen=True):
    """A friend would have this seat in place of the absent host."""

    seat: SeatId
    choice: SeatId

    def apply(self, room: Room) -> None:
        room.host_votes[self.seat] = self.choice


class HostChosen(Event, frozen=True):
    """Another seat is the host. The old host keeps hers, as a player."""

    seat: SeatId

    def apply(self, room: Room) -> None:
        room.host = self.seat
        room.projector = ""  # It follows from the host's token, so it comes when she next resumes.
        room.host_votes.clear()
        room.seats_before_host_left = room.seats_made


class ProjectorLinked(Event, frozen=True):
    """A new host's projector has this token."""

    token: str

    def apply(self, room: Room) -> None:
        room.projector = self.token
