"""Simulated players through a random evening or term, with a note of all that they did."""

from collections import Counter, defaultdict
from random import Random

from msgspec.structs import asdict

from race24_server.game import commands as c
from race24_server.game import state
from race24_server.game.matches import queue
from race24_server.game.matches.finishing import BETWEEN_GAMES
from race24_server.game.runs import assigning
from race24_server.solving import jobs
from tests.support.game import listing
from tests.support.stored import StoredGame
from tests.truth import ledger
from tests.truth.ledger import Deed, Played

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
DAY = 86_400_000
SPRINT = 100_000


class Evening(StoredGame):
    """With `bad_network`, sockets drop and the server restarts, but nobody's move is delayed."""

    def __init__(self, seed, bad_network=False):
        self.random = random = Random(seed)
        self.network = Random(seed + 1) if bad_network else None
        self.is_term = random.random() < 0.4
        self.tally = Counter()
        super().__init__(
            occasion="class" if self.is_term else "party",
            countdown_seconds=3,
            reveal_seconds=60,
            hints="free",
            sprint_seconds=SPRINT / 1000,
            all_places=True,
        )
        self.now = 1_790_000_000_000
        names = NAMES[: random.randint(1, len(NAMES))]
        if self.is_term:
            self.do(listing((*names, "Twin")))
        for name in names:
            self.join(name)
        self.people = {name: [name] for name in names}  # each with all of their names
        self.devices = [[name] for name in names]  # whoever has it comes first
        if len(names) > 3 and random.random() < 0.4:
            sharers = names[-random.randint(2, 3) :]
            self.share(*sharers)
            self.devices[-len(sharers) :] = [list(sharers)]
        if random.random() < 0.3:
            self.do(c.AddBot(random.randint(3, 5)))
            self.ids |= {bot.name: bot.id for bot in self.room.bots.values()}
        self.matches, self.sets, self.night = [], {}, 0

    @property
    def holders(self):
        return [device[0] for device in self.devices]

    # The network.

    def pass_time(self, ms):
        network = self.network
        if not network or network.random() < 0.5 or ms < 3:
            return self.wait(ms)
        until = self.now + ms
        self.wait(network.randrange(1, ms - 1))
        gap = network.randrange(min(until - self.now, 9000))
        restarts = network.random() < 0.3
        victims = self.holders if restarts else [network.choice(self.holders)]
        in_sets = {name: self.room.apart.get(self.ids[name]) for name in victims}
        sprint = self.room.running and self.room.running.sprint
        is_hand_coming = self.phase == "countdown" or (sprint and sprint.waiting)
        if restarts and self.phase == "reveal":
            self.do(c.Interrupt(("a",), self.now))
        if restarts:
            self.restart()
            self.resume("")
        else:
            self.drop(victims[0])
        self.tally["restarts" if restarts else "reconnections"] += 1
        self.wait(0 if is_hand_coming or restarts else gap)
        for name in network.sample(victims, len(victims)):
            self.resume(name, apart=bool(in_sets[name]) and network.random() < 0.5)
            if in_sets[name]:
                self.do(c.Begin(in_sets[name]), name)
        return self.wait(until - self.now)

    # Matches.

    def _any_game(self):
        random = self.random
        is_shared = any(len(device) > 1 for device in self.devices)
        modes = ["first", "everyone", "sprint"]
        mode = random.choice(modes if is_shared else [*modes, "tables", "knockout"])
        changes = {
            "mode": mode,
            "rounds": random.randint(2, 6),
            "teams": random.choice([0, 2]) if mode in ("first", "everyone", "sprint") else 0,
            "handicap": random.random() < 0.4,
            "difficulty": "any",
        }
        settings = queue.settings_for(self.room, changes)
        deck = jobs.draw_deck(settings, self.room.hands_seen, random)
        is_open_ended = mode in ("knockout", "tables")
        deck += jobs.draw_deck(settings, self.room.hands_seen, random) if is_open_ended else ()
        return state.Game(settings, deck, 1)

    def play_match(self):
        if self.room.queue:
            self.wait(self.room.next_game_at - self.now)
            self.tally["queued"] += 1
        else:
            game = self._any_game()
            self.do(c.Configure(asdict(game.settings)))
            self.do(c.Start(game.deck, self.room.settings, 1))
        if self.random.random() < 0.3:
            self.do(c.Queue((self._any_game(),)))
        settings = self.room.settings
        mode = settings.mode
        played = Played(self.room.match.number, mode, self.night)
        self.matches.append(played)
        self.tally.update(
            [mode, *(name for name in ("teams", "handicap") if getattr(settings, name))]
        )
        self.tally.update(shared=len(self.room.tablets), bots=len(self.room.bots))
        if mode == "sprint":
            self._play_sprint(played)
        while self.room.running:
            self._play_round(played)
        self._note_the_end(played)
        return played

    def _note_the_end(self, played):
        """Who lasted in a knockout, and who won a final, are checked by those modes' own tests."""
        match = self.room.match
        names = {seat: name for name, seat in self.ids.items()}
        played.teams = {names[seat]: tally.team for seat, tally in match.tallies.items()}
        for name in played.teams:
            played.deeds.setdefault(name, [])
        played.places = played.places_by_points()
        if played.mode == "knockout" or (played.mode == "tables" and match.played > 3):
            played.places = {names[seat]: place for seat, place in match.places.items()}

    def _hand_on(self, device):
        if len(device) > 1:
            device.append(device.pop(0))
            self.hand_on(device[-1], device[0])

    def _intention(self):
        """What somebody will do with a hand, and after how long."""
        what = self.random.choices(["solved", "helped", "sat_out", None], [6, 1, 1, 2])[0]
        return what, self.random.randrange(1000, 40_000)

    def _act(self, name, what, hand):
        if what == "helped":
            self.do(c.TakeHint(hand.id), name)
        solved = c.Submit(hand.id, hand.draw.solution, self.now)
        self.do(c.SitOut(hand.id) if what == "sat_out" else solved, name)

    def _play_round(self, played):
        for device in self.devices:
            self._hand_on(device)
        self._meddle_in(played)
        self.pass_time(3000)
        dealt, opened = self.room.round, self.now
        tables = dict(self.room.match.tables)
        intentions = {name: self._intention() for name in self.holders}
        done = {}
        for name, (what, ms) in sorted(intentions.items(), key=lambda one: one[1][1]):
            if self.room.round:
                self.pass_time(opened + ms - self.now)
            if what and self.room.round:
                self._act(name, what, dealt)
                done[name] = what, ms
        while self.room.round:
            self.pass_time(10_000)
        for seat, plan in dealt.plans.items():
            name = self.room.name_of(seat)
            intentions[name] = ("solved" if plan.solves else "sat_out"), plan.ms
            if self.room.closed.is_done(seat):
                done[name] = ("solved" if seat in self.room.closed.answers else "sat_out"), plan.ms
        self._note_round(played, dealt, tables, intentions, done)
        self.pass_time(1000)
        self.do(c.Next())

    def _note_round(self, played, dealt, tables, intentions, done):
        """The handicaps, the boosts and the tables are taken as they were announced."""

        def corrected(name):
            return intentions[name][1] * 100 // dealt.handicaps.get(self.ids[name], 100)

        solvers = [name for name in done if done[name][0] != "sat_out"]
        if played.mode == "first":  # The hand must have waited for whoever could still win it.
            able = [name for name, (what, _) in intentions.items() if what in ("solved", "helped")]
            assert min(map(corrected, solvers), default=0) == min(map(corrected, able), default=0)
        closed = self.room.closed
        was_cut = played.mode == "knockout" and closed.closed_at < closed.deadline
        is_taken = solvers and (played.mode == "first" or was_cut)
        deeds = {}
        for name in intentions:
            what, _ = done.get(name, ("beaten" if is_taken else "missed", None))
            deeds[name] = Deed(dealt.number, dealt.draw.cards, dealt.draw.grade, what)
            played.deeds.setdefault(name, []).append(deeds[name])
        ahead = Counter()
        for name in sorted(solvers, key=corrected):
            seat, deed = self.ids[name], deeds[name]
            boost = dealt.boosts.get(seat, 100)
            place = ahead[tables.get(seat)]
            ahead[tables.get(seat)] += 1
            deed.points = ledger.points_for(played.mode, place, deed.outcome == "helped", boost)
            deed.ms, deed.tie_ms = done[name][1], corrected(name)
        by_team = defaultdict(list)
        for name, deed in deeds.items():
            by_team[self.seat(name).team].append(deed.points)
        for team, points in by_team.items():
            played.team_scores[team] += sum(points) / len(points)

    def _play_sprint(self, played):
        self.pass_time(3000)
        ends_at = self.now + SPRINT
        plans = {}
        while self.now < ends_at - 1:
            for name in self.holders:
                turn = self.room.turn_of(self.ids[name])
                if turn and name not in plans:
                    what, ms = self._intention()
                    plans[name] = self.now + ms, what or "sat_out", ms, turn
            dues = [plan[0] for plan in plans.values()]
            dues += self.room.match.sprint.waiting.values()
            self.pass_time(max(min([*dues, ends_at - 1]) - self.now, 1))
            for device in self.devices:
                name = device[0]
                if name in plans and plans[name][0] <= self.now:
                    _, what, ms, turn = plans.pop(name)
                    self._act(name, what, turn)
                    self._note_turn(played.deeds.setdefault(name, []), turn, what, ms)
                    self._hand_on(device)
        self.wait(1000)
        for name, seat in self.ids.items():
            if ledger.is_bot(name):
                for turn in self.records:
                    if getattr(turn, "seat", None) == seat and turn.match == played.number:
                        what = "solved" if turn.merges else "sat_out"
                        self._note_turn(played.deeds.setdefault(name, []), turn, what, turn.ms)
        self._note_sprint_teams(played)

    def _note_sprint_teams(self, played):
        names = [name for name, seat in self.ids.items() if seat in self.room.match.tallies]
        points, devices = Counter(), Counter()
        for name in names:
            device = next((device for device in self.devices if name in device), [name])
            team = self.seat(name).team
            points[team] += sum(deed.points for deed in played.deeds.get(name, ()))
            devices[team] += 1 / len(set(device).intersection(names))
        played.team_scores.update({team: points[team] / devices[team] for team in points})

    @staticmethod
    def _note_turn(deeds, turn, what, ms):
        is_solved = what != "sat_out"
        deed = Deed(turn.id, turn.draw.cards, turn.draw.grade, what)
        if is_solved:
            deed.ms, deed.points, deed.tie_ms = ms, 1, ms
        deeds.append(deed)

    # Sets.

    def play_set(self):
        random, is_daily = self.random, self.random.random() < 0.5
        settings = assigning.daily_settings(self.room)
        deck = jobs.draw_deck(
            queue.settings_for(self.room, {"mode": "first", "rounds": 3}), "", random
        )
        if is_daily:
            self.do(c.Configure({"daily": True}))
            self.do(c.DealDay(self.now // DAY, self.now + DAY, settings, deck))
        else:
            self.do(c.Assign(settings, deck, 3, due_at=self.now + DAY))
        set_id = self.room.sets_made
        deeds = self.sets[set_id] = {}
        self.tally["daily hands" if is_daily else "homework"] += 1
        for name in random.sample(self.holders, random.randint(1, len(self.holders))):
            self.do(c.Begin(set_id), name)
            for _ in deck:
                while not (turn := self.room.sets[set_id].turn_of(self.ids[name])):
                    self.wait(1)
                what, ms = random.choice(["solved", "solved", "sat_out"]), self._intention()[1]
                self.pass_time(ms)
                self._act(name, what, turn)
                self._note_turn(deeds.setdefault(name, []), turn, what, ms)
            if not is_daily and random.random() < 0.15:
                self.do(c.ResetSet(set_id, self.ids[name]))
                self.tally["reset"] += 1
                del deeds[name]
        if not is_daily and random.random() < 0.15:
            self.do(c.DeleteSet(set_id))
            self.tally["deleted homework"] += 1
            del self.sets[set_id]

    # The host's corrections.

    def _somebody_with_their_own_device(self):
        own = [device[0] for device in self.devices if len(device) == 1]
        return self.random.choice(own) if len(own) > 1 else None

    def _meddle_in(self, played):
        """In mid-match, somebody is removed, or comes again under a second name."""
        name, chance = self._somebody_with_their_own_device(), self.random.random()
        if name and chance < 0.04 and not self.is_term:
            self.do(c.Remove(self.ids[name]))
            self.devices.remove([name])
            played.removed.add(name)
            self.tally["removed"] += 1
        elif name and chance < 0.12 and "Twin" not in self.ids:
            self.join("Twin")
            self.people["Twin"] = ["Twin"]
            self.devices.append(["Twin"])

    def correct(self):
        name, what = self._somebody_with_their_own_device(), self.random.random()
        if ["Twin"] in self.devices and name not in (None, "Twin"):
            self.merge("Twin", name)
            self.devices.remove(["Twin"])
            self.people[name] += self.people.pop("Twin")
            self.tally["merged"] += 1
        elif name and what < 0.2:
            self.do(c.Forget(self.ids[name]))
            self.devices.remove([name])
            names = self.people.pop(name)
            for match in self.matches:
                match.erased.update(names)
            self.tally["deleted"] += 1
        elif name and what < 0.4 and self.is_term:
            self.do(c.Release(self.ids[name], wipe=True))
            self.matches[-1].erased.add(name)
            self.join(name)
            self.tally["wiped"] += 1
        elif name and what < 0.4:
            self.do(c.Remove(self.ids[name]))
            self.devices.remove([name])
            self.tally["removed"] += 1

    def rest(self):
        if self.is_term and not self.room.queue and self.random.random() < 0.7:
            self.play_set()
            self.wait(7 * DAY)
            self.night += 1
        self.pass_time(BETWEEN_GAMES // 2)
