"""A class in the simulation: a projector, a classmate who takes a name, and the host's undo."""

from tests.faults import homework
from tests.faults.players import Host, Player
from tests.faults.world import until
from tests.support.bots import pupils_named

UNDONE = "what a claim did is undone whole"
PROJECTOR = "only a projector that is here stands for the host"


class _Teacher(Host):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.projector, self.claims, self.has_list, self.has_set = None, [], False, False

    def hear(self, message):
        super().hear(message)
        self.projector = message.get("projector") or self.projector
        self.has_set |= "sets" in self.view
        if seats := self.view.get("roster", {}).get("seats"):
            self.has_list, self.claims = True, seats[0].get("claims", [])


class _Projector(Player):
    def __init__(self, *arguments, token):
        super().__init__(*arguments)
        self._link = token

    def _way_in(self):
        return {"type": "watch", "room": self.room, "token": self._link}


class Classroom:
    def __init__(self, world, counts):
        self._world, self._counts = world, counts
        self._teacher = _Teacher(None, *self._line(), settings={"occasion": "class"})

    def _line(self):
        return self._world.dialler(round_trip=40), self._world.new_rng()

    async def _insist(self, has_happened, kind, **fields):
        """The teacher taps again until her screen shows it."""
        for _ in range(200):
            self._teacher.say(kind, **fields)
            if await until(has_happened, 3):
                return

    async def play(self):
        teacher = self._teacher.enter()
        await self._insist(lambda: teacher.has_list, "enrol", pupils=pupils_named(["Ann"]))
        self._wall = _Projector(None, *self._line(), token=teacher.projector).enter(teacher.room)
        await self._insist(lambda: teacher.has_set, "assign", count=4)
        classmate = homework.Pupil("Ann", *self._line()).enter(teacher.room)
        await until(lambda: teacher.claims and len(classmate.homework) > 4, 200)
        for claim in teacher.claims:
            undo = {"seat": "s2", "wipe": True, "claim": claim["at"]}
            await self._insist(lambda: not teacher.claims, "release", **undo)
            self._counts["action: release"] += 1
        classmate.leave()

    async def judge(self):
        code, broken = self._teacher.room, {}
        room, sets = await self._world.stored_room(code), await self._world.sets(code)
        if room.seats["s2"].is_held or any(hand_set.runs for hand_set, _ in sets.values()):
            broken[UNDONE] = f"{room.seats['s2']} still has {sets}"
        if len(room.projectors) != self._wall.is_in:
            broken[PROJECTOR] = f"one is here, and the room has {room.projectors}"
        return broken
