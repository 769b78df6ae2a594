"""A room, and the indexes that keep its rules quick."""

from collections import Counter, defaultdict
from functools import cached_property

from msgspec import Struct

from ..rounds.delays import GRACE
from ..seats.names import likenesses, name_key
from ..settings import Settings
from .basics import (
    Card,
    Edge,
    Face,
    IdHash,
    IdKind,
    Knocker,
    Link,
    Ms,
    Network,
    Pace,
    Phase,
    SeatId,
    Tablet,
    server_of,
)
from .claim import Claim
from .hand_set import HandSet
from .match import Match, Tally
from .night import Earnings, Game, Night
from .outage import Outage
from .round import FAIR_CHANCE, Round
from .run import Run, Turn


class Seat(Struct, omit_defaults=True):
    """The place of a player, a computer player or the host in a room."""

    id: SeatId
    name: str  # empty for a host who does not play
    token: str | None = None  # hashed; None for an unclaimed name on the class list
    device: str | None = None  # hashed
    full_name: str | None = None  # from the class list, and for the host alone
    ids: dict[IdKind, IdHash] = {}  # the school's ids, by which a later class list is matched
    class_name: str = ""  # in a competition between classes
    listed: bool = False  # the name is on the class list
    barred: bool = False  # listed, and its last holder was banned, or put out of a competition
    link: Link | None = None  # None while away
    away_since: Ms = 0
    credit: Ms | None = None  # None until the link's round trip has been measured
    team: int | None = None
    picked: bool = False  # the team was somebody's choice, so evening out leaves it alone
    last_pick: tuple[int, int] | None = None  # how many teams there were, and which was picked
    total: int = 0  # points in all finished matches
    matches: int = 0
    wins: int = 0
    claimed_after: int = 0  # how many matches were over when the token was given out
    pace: Pace | None = None  # at classic hands
    paces: dict[str, Pace] = {}  # in the other decks, by topic
    edge: Edge = Edge()
    handicap: int | None = None  # set by the host
    bests: dict[str, tuple[int, int]] = {}  # the last and the best score, by kind of sprint
    bot: int | None = None  # a computer player's level; None for a person
    card: Card | None = None
    by_card: bool = False  # its latest holder came in with the card
    did_sets: bool = False  # it has been dealt a hand in some set
    knocker: Knocker | None = None
    last_day: int = 0  # the latest day whose daily hands it finished
    days_running: int = 0  # days in a row with the daily hands finished, up to `last_day`
    claims: list[Claim] = []  # the recent ones of a listed name, oldest first

    def pace_in(self, topic: str) -> Pace | None:
        return self.paces.get(topic) if topic else self.pace

    def keep_pace(self, topic: str, pace: Pace) -> None:
        if topic:
            self.paces = self.paces | {topic: pace}
        else:
            self.pace = pace

    @property
    def plays(self) -> bool:
        return bool(self.name)

    @property
    def is_bot(self) -> bool:
        return self.bot is not None

    @property
    def is_pupil(self) -> bool:
        return self.plays and not self.is_bot

    @property
    def is_held(self) -> bool:
        """Whether some device has the seat, by a token or by its card."""
        return bool(self.token) or self.by_card

    @property
    def has_history(self) -> bool:
        return bool(self.matches) or self.did_sets

    @property
    def open_claim(self) -> Claim | None:
        return next((claim for claim in self.claims if claim.until is None), None)

    @property
    def lacks_its_card(self) -> bool:
        """Whether the seat has a card, but its holder came in without it.

        Anybody in the lesson can tap a listed name, so a tap opens nothing that a card guards.
        """
        return self.listed and self.card is not None and not self.by_card


class Room(Struct, omit_defaults=True, dict=True):
    """A room's state, after some of its events.

    The cached properties are indexes. They are built when first needed, kept true by the methods
    below, and never stored.
    """

    format: int
    code: str
    settings: Settings
    host: SeatId
    projector: str  # the projector's token, hashed
    seats: dict[SeatId, Seat] = {}
    seats_made: int = 0
    faces: dict[SeatId, Face] = {}  # those that were chosen; the page has one for any other seat
    former: dict[SeatId, str] = {}  # names of removed seats, for the reports
    merged: dict[SeatId, SeatId] = {}  # each merged-away seat, and the seat that has its history
    bans: list[tuple[str, ...]] = []  # each holds a hashed token and, if known, a hashed device
    class_list: bool = False
    hands_seen: str = ""  # as `dealt_hands` writes them
    rounds_dealt: int = 0
    has_history: bool = False  # a match has been finished, or a set given
    match: Match | None = None
    round: Round | None = None  # counting down or open
    closed: Round | None = None  # the match's latest closed round
    paused_at: Ms | None = None
    outage: Outage | None = None  # set if an outage is why the match is paused
    night: Night | None = None
    queue: list[Game] = []
    next_game_at: Ms | None = None
    sets: dict[int, HandSet] = {}  # the open ones
    sets_made: int = 0
    last_day: int = 0  # the latest day whose daily hands have been dealt
    apart: dict[SeatId, int] = {}  # seats that are out of matches, each with its set's id or 0
    deleted: bool = False
    projectors: dict[Link, Network | None] = {}  # the sockets that came with the projector's token
    host_network: Network | None = None  # while the host is here, for the other servers
    lapsed: dict[int, tuple[Ms, Ms]] = {}  # sets that the date closed, and when each was to be open
    tablets: dict[SeatId, Tablet] = {}  # the device of each seat that shares one
    seats_before_host_left: int = 0  # `seats_made` when the host's socket last closed
    host_votes: dict[SeatId, SeatId] = {}  # whom each friend would have in place of an absent host

    @cached_property
    def present(self) -> dict[SeatId, Seat]:
        """The people who are here for a match, latest last."""
        here = (seat for seat in self.seats.values() if seat.link and seat.plays)
        return {seat.id: seat for seat in here if seat.id not in self.apart}

    @cached_property
    def bots(self) -> dict[SeatId, Seat]:
        return {seat.id: seat for seat in self.seats.values() if seat.is_bot}

    @cached_property
    def servers(self) -> Counter[str]:
        """How many seats and projectors each server holds."""
        links = [seat.link for seat in self.seats.values() if seat.link]
        return Counter(map(server_of, [*links, *self.projectors]))

    @cached_property
    def by_credit(self) -> defaultdict[Ms | None, set[SeatId]]:
        """The seats that are here, grouped by their credit. A group may be empty."""
        groups = defaultdict(set)
        for seat in self.seats.values():
            if seat.link:
                groups[seat.credit].add(seat.id)
        return groups

    @cached_property
    def by_token(self) -> dict[str, Seat]:
        """The seat that each hashed token opens, including the tokens of cards."""
        cards = {s.card.token: s for s in self.seats.values() if s.card and s.card.token}
        return cards | {seat.token: seat for seat in self.seats.values() if seat.token}

    @cached_property
    def card_holders(self) -> set[SeatId]:
        return {seat.id for seat in self.seats.values() if seat.card}

    @cached_property
    def _by_likeness(self) -> defaultdict[str, tuple[Seat, ...]]:
        """The seats under each key of `likenesses`. On a class list, several may share a key."""
        index: defaultdict[str, tuple[Seat, ...]] = defaultdict(tuple)
        for seat in self.seats.values():
            if seat.plays:
                for likeness in likenesses(seat.name):
                    index[likeness] += (seat,)
        return index

    @property
    def running(self) -> Match | None:
        """The match, unless it is over."""
        return self.match if self.match and not self.match.finished else None

    @property
    def matches_begun(self) -> int:
        return self.match.number if self.match else 0

    @property
    def matches_over(self) -> int:
        return self.matches_begun - 1 if self.running else self.matches_begun

    @property
    def players(self) -> dict[SeatId, Seat]:
        """All who would be dealt a hand now."""
        return self.present | self.bots if self.bots else self.present

    def is_waiting_a_turn(self, seat: SeatId) -> bool:
        """Whether the seat's pupil is here, while another has the device that they share."""
        tablet = self.tablets.get(seat)
        if tablet is None or self.seats[seat].link:
            return False
        return any(self.seats[sharer].link for sharer in tablet.seats)

    def was_just_here(self, seat: SeatId, now: Ms) -> bool:
        """Whether the seat is here for the match, or has dropped so lately that it is awaited."""
        if seat in self.present:
            return True
        if seat not in self.seats or self.is_waiting_a_turn(seat):
            return False
        return now < self.seats[seat].away_since + GRACE

    @property
    def everybody_here(self) -> dict[SeatId, Seat]:
        """The players, and those who are waiting for their turn at a shared device."""
        waiting = {seat: self.seats[seat] for seat in self.tablets if self.is_waiting_a_turn(seat)}
        return self.players | waiting if waiting else self.players

    def with_merged(self, seat: SeatId) -> list[SeatId]:
        """The seat, and those whose history it has been given."""
        return [seat, *(old for old, heir in self.merged.items() if heir == seat)]

    def run_of(self, seat: SeatId) -> Run | None:
        return self.match.sprint.runs.get(seat) if self.match and self.match.sprint else None

    def turn_of(self, seat: SeatId) -> Turn | None:
        run = self.run_of(seat)
        return run.open if run else None

    @property
    def spans_servers(self) -> bool:
        return len(self.servers) > 1

    def game_time(self, now: Ms) -> Ms:
        """The game's clock, which is `now` except that it stands still during a pause."""
        return now if self.paused_at is None else min(now, self.paused_at)

    def open_round(self, now: Ms) -> Round | None:
        """The round whose hand may be seen and answered."""
        return self.round if self.round and self.round.opens_at <= self.game_time(now) else None

    def phase(self, now: Ms) -> Phase:
        if self.match is None:
            return "lobby"
        if self.match.finished:
            return "finished"
        if self.match.sprint:
            return "round" if self.match.sprint.is_open else "countdown"
        if self.round is None:
            return "reveal"
        return "round" if self.open_round(now) else "countdown"

    def division_of(self, seat: SeatId) -> int:
        """The seat's division, which stays as it is once the seat is in a running match."""
        if self.running and seat in self.running.tallies:
            return self.running.tallies[seat].division
        is_guest = seat in self.seats and seat != self.host
        return self.settings.division_of(self.seats[seat].class_name) if is_guest else 0

    def topic_of(self, seat: SeatId) -> str:
        """What the seat's pace is kept under, for the hands that it is dealt here."""
        return self.settings.by_division[self.division_of(seat)].topic

    def enter_match(self, seat: SeatId) -> None:
        """Give the seat a score in the match, unless it has one."""
        if self.match and seat not in self.match.tallies:
            division = self.division_of(seat)
            self.match.tallies[seat] = Tally(self.seats[seat].team, division=division)
            if self.round and division:
                self.round.divisions[seat] = division

    def score_of(self, seat: SeatId) -> int:
        tally = self.match.tallies.get(seat) if self.match else None
        return tally.score if tally else 0

    def name_of(self, seat: SeatId) -> str:
        """The seat's name as anybody may see it, or "" if the seat is gone."""
        return self.seats[seat].name if seat in self.seats else ""

    def full_name_of(self, seat: SeatId) -> str:
        """The name for the host's reports, which outlasts a merge or a removal."""
        seat = self.merged.get(seat, seat)
        if current := self.seats.get(seat):
            return current.full_name or current.name
        return self.former.get(seat, "")

    def seat_with_card(self, code: str) -> Seat | None:
        return next((s for s in self.seats.values() if s.card and s.card.code == code), None)

    def lookalike(self, name: str) -> Seat | None:
        """The seat whose name is most like this one, if any could be mistaken for it."""

        def closeness(seat: Seat) -> tuple[bool, bool]:
            return seat.name == name, name_key(seat.name) == name_key(name)

        alike = [seat for key in likenesses(name) for seat in self._by_likeness.get(key, ())]
        return max(alike, key=closeness, default=None)

    def set_name(self, seat: Seat, name: str) -> None:
        index = self._by_likeness
        if seat.name:
            for likeness in likenesses(seat.name):
                others = tuple(other for other in index.pop(likeness) if other is not seat)
                if others:
                    index[likeness] = others
        seat.name = name
        if name:
            for likeness in likenesses(name):
                index[likeness] += (seat,)

    def set_token(self, seat: Seat, token: str | None) -> None:
        self.by_token.pop(seat.token or "", None)
        seat.token = token
        if token:
            self.by_token[token] = seat

    def set_card(self, seat: Seat, card: Card | None) -> None:
        self.by_token.pop(seat.card.token if seat.card else "", None)
        seat.card = card
        if card:
            self.card_holders.add(seat.id)
        else:
            self.card_holders.discard(seat.id)
        if card and card.token:
            self.by_token[card.token] = seat

    def set_apart(self, seat: Seat, set_id: int, now: Ms) -> None:
        """Take the seat out of matches to work on a set. A match treats it as having left."""
        if self.present.pop(seat.id, None):
            self.note_absence(seat, now)
        self.leave_set(seat, now)
        self.apart[seat.id] = set_id
        if set_id and (turn := self.sets[set_id].turn_of(seat.id)):
            turn.left_at = 0

    def leave_set(self, seat: Seat, now: Ms) -> None:
        """Take the seat out of its set, if it is in one, and note since when its hand has lain."""
        hand_set = self.sets.get(self.apart.pop(seat.id, 0))
        if hand_set and (turn := hand_set.turn_of(seat.id)):
            turn.left_at = now if seat.link else seat.away_since

    def deal_again_in(self, hand_set: HandSet, seat: SeatId) -> None:
        """After the seat's run has been cut back, have it dealt a hand if it is at work there."""
        if self.apart.get(seat) == hand_set.id:
            hand_set.waiting[seat] = hand_set.assigned_at  # Any past moment will do.

    def leave_tablet(self, seat: SeatId) -> None:
        if tablet := self.tablets.get(seat):
            for sharer in tablet.seats:
                del self.tablets[sharer]
            rest = tuple(sharer for sharer in tablet.seats if sharer != seat)
            if len(rest) > 1:
                self.tablets.update(dict.fromkeys(rest, Tablet(rest, tablet.takes_turns)))

    def note_handover(self, seat: SeatId) -> None:
        """Take out of the round whoever handed this seat's device on before they had a chance."""
        round_ = self.round
        if not (round_ and seat in self.tablets):
            return
        for sharer in filter(self.is_waiting_a_turn, self.tablets[seat].seats):
            left_at = round_.absent.get(sharer, 0)
            if left_at < round_.opens_at + FAIR_CHANCE and sharer not in round_.hints:
                round_.stop_waiting_for(sharer)

    def take_back(self, seat: Seat, lost: Earnings) -> None:
        """Take what some matches have earned off the seat's totals, and off its night."""
        seat.matches -= lost.matches
        seat.total -= lost.points
        seat.wins -= lost.wins
        if self.night and lost.night_points:
            points = self.night.points
            points[seat.id] = points.get(seat.id, 0) - lost.night_points
            if points[seat.id] <= 0:
                del points[seat.id]

    def note_absence(self, seat: Seat, now: Ms) -> None:
        """Record when the seat left, and move it from the round's racers to its absentees."""
        seat.away_since = now
        if self.round and seat.id in self.round.racing:
            self.round.racing.remove(seat.id)
            self.round.absent[seat.id] = now

    def set_credit(self, seat: Seat, credit: Ms | None) -> None:
        self.by_credit[seat.credit].discard(seat.id)
        seat.credit = credit
        if seat.link:
            self.by_credit[credit].add(seat.id)

    def set_link(self, seat: Seat, link: Link | None) -> None:
        self.present.pop(seat.id, None)
        if seat.link:
            self._count_link(seat.link, -1)
        if link:
            self._count_link(link, 1)
        seat.link = link
        self.set_credit(seat, None)
        if link and seat.plays and seat.id not in self.apart:
            self.present[seat.id] = seat
        if seat.id == self.host:
            self.host_network = None

    def add_projector(self, link: Link, network: Network | None) -> None:
        self._count_link(link, 1)
        self.projectors[link] = network

    def remove_projector(self, link: Link) -> None:
        self._count_link(link, -1)
        del self.projectors[link]

    def _count_link(self, link: Link, change: int) -> None:
        """Update `servers`.

        Call this before the link changes, as the index may not be built yet.
        """
        servers = self.servers
        server = server_of(link)
        servers[server] += change
        if not servers[server]:
            del servers[server]

    def end_claim(self, seat: Seat, now: Ms) -> None:
        if claim := seat.open_claim:
            claim.until = now
            claim.last_match = self.matches_begun
