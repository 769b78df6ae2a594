"""How many connections each address has open, and which of them makes way for a new one."""

import sys
from collections import OrderedDict
from typing import Protocol


class Member(Protocol):
    @property
    def holds_a_place(self) -> bool:
        """Whether it must stay. Once this is true, it is not asked again."""

    def make_way(self) -> None: ...


class _Crowd:
    """The connections of one address."""

    __slots__ = ("settled", "unsettled")

    def __init__(self) -> None:
        self.settled: set[Member] = set()  # known to hold a place
        self.unsettled: OrderedDict[Member, None] = OrderedDict()  # the oldest first


class Headcount:
    """A school shares one address, so a full address must not mean that the newcomer stays out.

    Whoever has been there longest without holding a place goes instead.
    """

    def __init__(self, most: int) -> None:
        self._most, self._most_unsettled = most, _share_of_open_files()
        self._crowds: dict[str, _Crowd] = {}

    def make_room(self, address: str) -> bool:
        """Whether one more may enter. Only an address that is full of settled members may not."""
        crowd = self._crowds.get(address)
        if crowd is None:
            return True
        while crowd.unsettled and self._is_full(crowd):
            oldest, _ = crowd.unsettled.popitem(last=False)
            if oldest.holds_a_place:
                crowd.settled.add(oldest)
            else:
                oldest.make_way()
        return not self._is_full(crowd)

    def _is_full(self, crowd: _Crowd) -> bool:
        unsettled = len(crowd.unsettled)
        return unsettled + len(crowd.settled) >= self._most or unsettled >= self._most_unsettled

    def enter(self, address: str, member: Member) -> None:
        if address not in self._crowds:
            self._crowds[address] = _Crowd()
        self._crowds[address].unsettled[member] = None

    def renew(self, address: str, member: Member) -> None:
        """Count it as the newest, because it is in use."""
        crowd = self._crowds.get(address)
        if crowd and member in crowd.unsettled:
            crowd.unsettled.move_to_end(member)

    def leave(self, address: str, member: Member) -> None:
        if crowd := self._crowds.get(address):
            crowd.settled.discard(member)
            crowd.unsettled.pop(member, None)
            if not (crowd.settled or crowd.unsettled):
                del self._crowds[address]


def _share_of_open_files() -> int:
    """The system's limit may be below ours, and one address must not be able to reach it."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit // 3
