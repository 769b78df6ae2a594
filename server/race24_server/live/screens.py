"""Keeping each socket's view up to date, by sending it the parts that have changed."""

from collections.abc import Callable, Collection, Iterable
from itertools import chain

from msgspec import Raw

from ..game.sight import Sight, sight_of
from ..game.state import Room, SeatId
from ..protocol.outgoing import News, encode
from ..views.scene import Scene
from ..views.view import BY_ROLE, OWN, PACED, SHARED
from . import letters
from .letters import Letter
from .peer import Group, Parts, Viewer
from .redraws import Redraw

_NULL = b"null"
_UNPACED_SHARED = [name for name in SHARED if name not in PACED]
_UNPACED_OWN = [name for name in OWN if name not in PACED]


class Screens:
    """A shared part is drawn and encoded once for each group of viewers who have the same sight."""

    __slots__ = ("_everything", "_groups", "_own", "_room", "_scene", "_seats", "_shared", "seated")

    def __init__(self, room: Room, scene: Callable[[], Scene]) -> None:
        self._room, self._scene = room, scene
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
        """Returns the viewer's whole view."""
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
        """Without an argument, every view is drawn afresh."""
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
        touched: dict[Viewer, Collection[str]]
        if self._everything:
            shared: Collection[str] = _UNPACED_SHARED
            touched = dict.fromkeys(self.viewers(), OWN)
        else:
            shared = self._shared
            here = (self.seated.get(seat) for seat in self._seats)
            touched = dict.fromkeys(filter(None, here), _UNPACED_OWN)
        own = self._own
        self._everything, self._shared, self._own, self._seats = False, set(), set(), set()

        views_before = self._regroup(touched, scene)
        drawn: dict[object, bytes | None] = {}
        for group in self._groups.values() if shared or own or news else ():
            changes = _draw_shared(group.parts, group.sight, shared, scene, drawn)
            event = group.parts.get(news) if news else None
            if not (changes or own or event):
                continue
            letter = _letter(changes, scene, news, event)
            for viewer in group.viewers:
                names = touched.pop(viewer, own)
                more = self._draw_own(viewer, group.sight, names, scene) if names else {}
                if viewer in views_before:
                    whole = _differences(views_before[viewer], viewer)
                    viewer.peer.send(_letter(whole, scene, news, event).packet())
                elif changes or more or event:
                    viewer.peer.send(letter.packet(more))
        for viewer, names in touched.items():
            if changes := self._own_changes(viewer, names, views_before, scene):
                viewer.peer.send(letters.update(changes, scene).packet())

    def tell_own_news(self, viewer: Viewer, news: News, part: object = None) -> None:
        """Send a seat its own hand, or that hand's result. Without `part`, it is the view's."""
        if viewer.group is None:
            return
        self._seats.discard(viewer.seat)
        self.send()
        scene = self._scene()
        changes = self._own_changes(viewer, _UNPACED_OWN, self._regroup([viewer], scene), scene)
        shown = viewer.parts.get(news) or viewer.group.parts.get(news)
        if event := encode(part) if part else shown:
            changes[news] = shown or _NULL
        if changes:
            viewer.peer.send(_letter(changes, scene, news, event).packet())

    def send_paced(self, names: Collection[str], *, to_players: bool) -> None:
        """Players are sent these less often than the host and the big screens."""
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
            letter = letters.update(changes)
            for viewer in group.viewers if changes or own else ():
                more = self._draw_own(viewer, group.sight, own, scene) if own else None
                if changes or more:
                    viewer.peer.send(letter.packet(more))

    def _regroup(self, viewers: Iterable[Viewer], scene: Scene) -> dict[Viewer, Parts]:
        """Move those whose sight has changed. Returns the views that they had."""
        before = {}
        for viewer in viewers:
            sight, group = self._sight_of(viewer), viewer.group
            if group and sight != group.sight:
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
            _put(viewer.parts, name, None if part is None else encode(part), changes)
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
        _put(parts, name, drawn[key], changes)
    return changes


def _put(parts: Parts, name: str, part: bytes | None, changes: Parts) -> None:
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


def _letter(changes: Parts, scene: Scene, news: News | None, part: bytes | None) -> Letter:
    if news and part:
        return letters.announcement(news, part, changes, scene)
    return letters.update(changes, scene)
