"""How many connections each address has open, and which of them makes way for a new one."""

import sys
from collections import OrderedDict
from typing import Protocol


class Member(Protocol):
    @property
    def holds_a_place(self) -> bool:
        """Whether the connection must stay. Once this is true, it is not asked again."""

    def make_way(self) -> None:
        """Close, so that a new connection from the same address can enter."""


class _AddressMembers:
    """The connections of one address."""

    __slots__ = ("settled", "unsettled")

    def __init__(self) -> None:
        self.settled: set[Member] = set()  # known to hold a place
        self.unsettled: OrderedDict[Member, None] = OrderedDict()  # the oldest first


class Headcount:
    """Limits the connections of each address.

    A school shares one address, so a full address must not keep a newcomer out. The connection
    that has been there longest without holding a place is closed instead.
    """

    def __init__(self, most: int) -> None:
        self._most = most
        self._most_unsettled = _share_of_open_files()
        self._by_address: dict[str, _AddressMembers] = {}

    def make_room(self, address: str) -> bool:
        """Close members that hold no place as needed, and return whether one more may enter.

        The answer is no only if the address is full of members that hold a place.
        """
        members = self._by_address.get(address)
        if members is None:
            return True
        while members.unsettled and self._is_full(members):
            oldest, _ = members.unsettled.popitem(last=False)
            if oldest.holds_a_place:
                members.settled.add(oldest)
            else:
                oldest.make_way()
        return not self._is_full(members)

    def _is_full(self, members: _AddressMembers) -> bool:
        unsettled = len(members.unsettled)
        return unsettled + len(members.settled) >= self._most or unsettled >= self._most_unsettled

    def enter(self, address: str, member: Member) -> None:
        if address not in self._by_address:
            self._by_address[address] = _AddressMembers()
        self._by_address[address].unsettled[member] = None

    def renew(self, address: str, member: Member) -> None:
        """Count the member as the newest, because it is in use."""
        members = self._by_address.get(address)
        if members and member in members.unsettled:
            members.unsettled.move_to_end(member)

    def leave(self, address: str, member: Member) -> None:
        if members := self._by_address.get(address):
            members.settled.discard(member)
            members.unsettled.pop(member, None)
            if not (members.settled or members.unsettled):
                del self._by_address[address]


def _share_of_open_files() -> int:
    """Return how many open files one address may take.

    The system's limit may be below ours, and one address must not be able to reach it.
    """
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit // 3
