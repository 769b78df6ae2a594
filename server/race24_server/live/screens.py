"""Keeping each socket's view up to date, by sending it the parts that have changed."""

from collections.abc import Callable, Collection, Iterable
from itertools import chain

from msgspec import Raw

from ..game.sight import Sight, sight_of
from ..game.state import Room, SeatId
from ..protocol.outgoing import News, encode
from ..views.scene import Scene
from ..views.view import BY_ROLE, OWN, PACED, SHARED
from . import view_messages
from .peer import Group, Parts, Viewer
from .redraws import Redraw
from .view_messages import ViewMessage

_NULL = b"null"
_UNPACED_SHARED = [name for name in SHARED if name not in PACED]
_UNPACED_OWN = [name for name in OWN if name not in PACED]


class Screens:
    """The viewers of a room, and what each was last sent.

    A shared part is drawn and encoded once for each group of viewers who have the same sight.
    """

    __slots__ = ("_everything", "_groups", "_own", "_room", "_scene", "_seats", "_shared", "seated")

    def __init__(self, room: Room, scene: Callable[[], Scene]) -> None:
        self._room = room
        self._scene = scene
        self._groups: dict[Sight, Group] = {}
        self.seated: dict[SeatId, Viewer] = {}
        # What has to be drawn again:
        self._everything = False
        self._shared: set[str] = set()
        self._own: set[str] = set()
        self._seats: set[SeatId] = set()

    def viewers(self) -> list[Viewer]:
        return list(chain.from_iterable(group.viewers for group in self._groups.values()))

    def with_role(self, *roles: str) -> list[Viewer]:
        groups = (group for group in self._groups.values() if group.sight.role in roles)
        return [viewer for group in groups for viewer in group.viewers]

    def __bool__(self) -> bool:
        return bool(self._groups)

    # Coming and going.

    def add(self, viewer: Viewer) -> dict[str, Raw]:
        """Add a viewer, and return its whole view."""
        self.send()
        scene = self._scene()
        group = self._join(viewer, self._sight_of(viewer), scene)
        if viewer.seat:
            self.seated[viewer.seat] = viewer
        viewer.parts = {}
        self._draw_own(viewer, group.sight, OWN, scene)
        # The group's paced parts may be seconds old, and a newcomer expects to be in them.
        fresh = group.parts.copy()
        _draw_shared(fresh, group.sight, PACED & SHARED.keys(), scene, {})
        group.outdated |= {name for name in PACED if fresh.get(name) != group.parts.get(name)}
        return {name: Raw(part) for name, part in (fresh | viewer.parts).items()}

    def remove(self, viewer: Viewer) -> None:
        self._leave(viewer)
        if self.seated.get(viewer.seat) is viewer:
            del self.seated[viewer.seat]

    def _sight_of(self, viewer: Viewer) -> Sight:
        return sight_of(
            self._room, viewer.seat, projects=viewer.projects, came_after=viewer.came_after
        )

    def _join(self, viewer: Viewer, sight: Sight, scene: Scene) -> Group:
        group = self._groups.get(sight)
        if group is None:
            group = self._groups[sight] = Group(sight)
            _draw_shared(group.parts, sight, SHARED, scene, {})
        group.viewers[viewer] = None
        viewer.group = group
        return group

    def _leave(self, viewer: Viewer) -> None:
        if group := viewer.group:
            viewer.group = None
            del group.viewers[viewer]
            if not group.viewers:
                del self._groups[group.sight]

    # Noting what has changed.

    def redraw(self, redraw: Redraw | None = None) -> None:
        """Note what to draw again at the next send. Without an argument, that is everything."""
        if redraw is None:
            self._everything = True
        else:
            self._shared.update(redraw.shared)
            self._own.update(redraw.own)
            self._seats.update(redraw.seats)

    # Sending.

    def send(self, news: News | None = None) -> None:
        """Send what has changed. With `news`, that shared part goes as a message of its own."""
        if not (self._everything or self._shared or self._own or self._seats or news):
            return
        scene = self._scene()
        to_redraw: dict[Viewer, Collection[str]]
        if self._everything:
            shared: Collection[str] = _UNPACED_SHARED
            to_redraw = dict.fromkeys(self.viewers(), OWN)
        else:
            shared = self._shared
            here = (self.seated.get(seat) for seat in self._seats)
            to_redraw = dict.fromkeys(filter(None, here), _UNPACED_OWN)
        own = self._own
        self._everything = False
        self._shared = set()
        self._own = set()
        self._seats = set()

        views_before = self._regroup(to_redraw, scene)
        drawn: dict[object, bytes | None] = {}
        groups = self._groups.values() if shared or own or news else ()
        for group in groups:
            changes = _draw_shared(group.parts, group.sight, shared, scene, drawn)
            news_part = group.parts.get(news) if news else None
            if not (changes or own or news_part):
                continue
            message = _message(changes, scene, news, news_part)
            for viewer in group.viewers:
                names = to_redraw.pop(viewer, own)
                own_changes = self._draw_own(viewer, group.sight, names, scene) if names else {}
                if viewer in views_before:
                    whole = _differences(views_before[viewer], viewer)
                    viewer.peer.send(_message(whole, scene, news, news_part).packet())
                elif changes or own_changes or news_part:
                    viewer.peer.send(message.packet(own_changes))
        for viewer, names in to_redraw.items():
            if changes := self._own_changes(viewer, names, views_before, scene):
                viewer.peer.send(view_messages.update(changes, scene).packet())

    def tell_own_news(self, viewer: Viewer, news: News, part: object = None) -> None:
        """Send a seat its own hand, or that hand's result. Without `part`, it is the view's."""
        if viewer.group is None:
            return
        self._seats.discard(viewer.seat)
        self.send()
        scene = self._scene()
        views_before = self._regroup([viewer], scene)
        changes = self._own_changes(viewer, _UNPACED_OWN, views_before, scene)
        shown = viewer.parts.get(news) or viewer.group.parts.get(news)
        news_part = encode(part) if part else shown
        if news_part:
            changes[news] = shown or _NULL
        if changes:
            viewer.peer.send(_message(changes, scene, news, news_part).packet())

    def send_paced(self, names: Collection[str], *, to_players: bool) -> None:
        """Send the paced parts. Players get them less often than the host and big screens."""
        self.send()
        scene = self._scene()
        has_lanes = bool(self._room.running and self._room.running.sprint)
        drawn: dict[object, bytes | None] = {}
        for group in self._groups.values():
            role = group.sight.role
            if role == "player" and not to_players:
                continue
            changes = _draw_shared(
                group.parts, group.sight, {*names, *group.outdated}, scene, drawn
            )
            changes |= {name: group.parts.get(name, _NULL) for name in group.outdated}
            group.outdated.clear()
            own = ["lanes"] if has_lanes else []
            if role == "host":
                own.append("sets")
            if not (changes or own):
                continue
            message = view_messages.update(changes)
            for viewer in group.viewers:
                own_changes = self._draw_own(viewer, group.sight, own, scene) if own else None
                if changes or own_changes:
                    viewer.peer.send(message.packet(own_changes))

    def _regroup(self, viewers: Iterable[Viewer], scene: Scene) -> dict[Viewer, Parts]:
        """Move viewers whose sight has changed to their new groups, and return their old views."""
        before = {}
        for viewer in viewers:
            sight = self._sight_of(viewer)
            group = viewer.group
            if group and sight != group.sight:
                # No part is empty, so the outdated ones will count as changed.
                before[viewer] = group.parts | viewer.parts | dict.fromkeys(group.outdated, b"")
                self._leave(viewer)
                self._join(viewer, sight, scene)
        return before

    def _own_changes(
        self, viewer: Viewer, names: Iterable[str], views_before: dict[Viewer, Parts], scene: Scene
    ) -> Parts:
        assert viewer.group
        if viewer not in views_before:
            return self._draw_own(viewer, viewer.group.sight, names, scene)
        self._draw_own(viewer, viewer.group.sight, OWN, scene)
        return _differences(views_before[viewer], viewer)

    def _draw_own(self, viewer: Viewer, sight: Sight, names: Iterable[str], scene: Scene) -> Parts:
        changes: Parts = {}
        for name in names:
            part = OWN[name](scene, sight, viewer.seat)
            _set_part(viewer.parts, name, None if part is None else encode(part), changes)
        return changes


def _draw_shared(
    parts: Parts,
    sight: Sight,
    names: Iterable[str],
    scene: Scene,
    drawn: dict[object, bytes | None],
) -> Parts:
    """Bring `parts` up to date, and return the changes. `drawn` is shared between the groups."""
    changes: Parts = {}
    without_role = sight[1:]
    for name in names:
        key = name, sight if name in BY_ROLE else without_role
        if key not in drawn:
            part = SHARED[name](scene, sight)
            drawn[key] = None if part is None else encode(part)
        _set_part(parts, name, drawn[key], changes)
    return changes


def _set_part(parts: Parts, name: str, part: bytes | None, changes: Parts) -> None:
    """Store or remove one part, and note it in `changes` if it differs."""
    if part == parts.get(name):
        return
    changes[name] = part or _NULL
    if part is None:
        del parts[name]
    else:
        parts[name] = part


def _differences(before: Parts, viewer: Viewer) -> Parts:
    assert viewer.group
    now = viewer.group.parts | viewer.parts
    return {
        name: now.get(name, _NULL) for name in before | now if now.get(name) != before.get(name)
    }


def _message(changes: Parts, scene: Scene, news: News | None, part: bytes | None) -> ViewMessage:
    if news and part:
        return view_messages.announcement(news, part, changes, scene)
    return view_messages.update(changes, scene)
