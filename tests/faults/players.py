"""Clients that play on through any fault, as the page does, and remember what they were told.

They need only a way to `dial`, so the same ones play in the simulation and on real sockets.
"""

import secrets
from functools import cache, partial

from race24_server.views.view import PACED
from race24_solver import solve
from tests.faults.virtual_time import later

FOR_GOOD = (4001, 4002, 4003)
SILENT_TICKS = 4
"""A line that has been silent so many seconds, despite a ping, is given up."""


@cache
def solution(cards):
    return tuple(tuple(merge) for merge in solve(cards).merges)


class Player:
    """`think(deal)` gives the seconds that an answer takes, or None for no answer."""

    def __init__(self, name, dial, rng, think=lambda deal: None, *, fidgets=0):
        self.name, self.think, self.dial = name, think, dial
        self.line = self.room = self.token = self.id = self.deal = None
        self.is_in = self.has_left = self.paused = self.knocks = False
        self.phase, self.finished, self.view = "lobby", 0, {}
        self.heard = []  # each with the number of the match
        self.answered, self.unanswered = {}, {}  # by round: its match and number; the message
        self.passed, self.closes = set(), []
        self._rng, self._fidgets, self._key = rng, fidgets, secrets.token_hex(12)
        self._silence = self._tries = 0
        self._seen = set()

    def enter(self, room=None):
        self.room = room
        self._redial()
        later(self._rng.uniform(0.5, 1), self._tick)
        return self

    def leave(self):
        self.has_left = True
        self._hang_up()

    def say(self, kind, **fields):
        if self.is_in:
            self.line.say({"type": kind, **fields})

    def all_of(self, kind):
        return [message for _, message in self.heard if message["type"] == kind]

    def forget(self, rounds):
        """Drop all that it heard of these rounds, which the host has struck out."""

        def is_kept(message):
            shown = message.view.get("result", {}) if message["type"] == "welcome" else message
            return shown.get("round") not in rounds

        self.heard = [(match, message) for match, message in self.heard if is_kept(message)]
        self.answered = {id_: hand for id_, hand in self.answered.items() if id_ not in rounds}

    # Keeping a line.

    def _redial(self):
        if not self.has_left:
            self._silence, self.line = 0, self.dial(self)

    def _hang_up(self):
        if self.line:
            self.line.hang_up()
        self.line, self.is_in = None, False

    def _way_in(self):
        who = {"name": self.name, "key": self._key, "knock": self.knocks}
        return {"type": "join", "room": self.room, **who}

    def opened(self):
        resume = {"type": "resume", "room": self.room, "token": self.token}
        self.line.say(resume if self.token else self._way_in())

    def closed(self, code):
        self._hang_up()
        self.closes.append(code)
        self.has_left |= code in FOR_GOOD
        self._tries += 1
        later(self._rng.uniform(0.05, min(0.2 * self._tries, 1)), self._redial)

    def _tick(self):
        if self.has_left:
            return
        later(1, self._tick)
        self._silence += 1
        if self.line and self._silence > SILENT_TICKS:
            self.closed(None)
        elif self._silence == SILENT_TICKS - 1:
            self.say("ping")

    # Playing.

    def hear(self, message):
        self._silence = 0
        kind, view = message["type"], message.view
        if "view" in message:
            self.view, self.phase = view, view["phase"]
            self.paused = view["room"]["paused_at"] is not None
            self.finished = view["room"]["match"] - (self.phase not in ("lobby", "finished"))
        match kind:
            case "welcome":
                self._welcomed(message)
            case "deal":
                self._dealt(message)
            case "verdict" if message["status"] != "wrong":
                self.unanswered.pop(message["round"], None)
            case "verdict" if message["code"] in ("not_claimed", "sat_out"):
                self.unanswered.pop(message["round"], None)
            case "buzzed" if message["seat"] is None:
                later(self._rng.uniform(0, 0.3), partial(self.say, "buzz", round=message["round"]))
            case "buzzed" if message["seat"] == self.id and self._rng.random() < 0.8:
                self.say(
                    "progress",
                    round=message["round"],
                    merges=solution(tuple(self.deal["cards"]))[:1],
                )
                self.answer(self.deal, self.finished + 1)
            case "result" if self._fidgets:
                self.say("ready", round=message["round"])
            case "error":
                self._refused(message)
        is_paced = kind == "update" and message["view"].keys() <= PACED
        if kind != "pong" and not is_paced:
            self.heard.append((view["room"]["match"] if view else 0, message))

    def _welcomed(self, welcome):
        self.room, self.token, self.id = welcome["room"], welcome["token"], welcome["you"]
        self.is_in, self._tries = True, 0
        for submit in self.unanswered.values():
            self.line.say(submit)

    def _dealt(self, deal):
        self.deal = deal
        if self.id and deal["round"] not in self._seen:
            self._seen.add(deal["round"])
            seconds = self.think(deal)
            if (
                seconds is not None
                and self.view["room"]["settings"]["buzzer"]
                and not deal.get("set")
            ):
                later(seconds, partial(self.say, "buzz", round=deal["round"]))
            elif seconds is not None:
                later(seconds, self.answer, deal, self.finished + 1)
            elif self._fidgets and self._rng.random() < 0.5:
                self.passed.add(deal["round"])
                self.say("sit_out", round=deal["round"])

    def answer(self, deal, match=1):
        merges = solution(tuple(deal["cards"]))
        submit = {"type": "submit", "round": deal["round"], "merges": merges}
        self.answered[deal["round"]] = match, deal["number"]
        self.unanswered[deal["round"]] = submit
        if self._rng.random() < self._fidgets:
            self.say("submit", round=deal["round"], merges=merges[:2])
        if self._rng.random() < self._fidgets:
            self.say("hint", round=deal["round"], merges=[])
        for _ in range(1 + (self._rng.random() < self._fidgets)):
            self.say("submit", round=deal["round"], merges=merges)
        if self._rng.random() < self._fidgets:
            self.say("another_way", round=deal["round"], merges=merges)

    def _refused(self, error):
        if error["code"] == "store_away" and error["about"] in (
            "create",
            "join",
            "resume",
            "watch",
            "submit",
        ):
            self.closed(None)
        elif error["code"] in ("host_away", "needs_card") and error["about"] == "join":
            self.closed(None)  # It tries again in a moment.
        elif error["code"] in ("bad_token", "banned"):
            self.leave()
        elif error["code"] == "unknown_round" and error["about"] == "submit":
            # The host paused or ended the match just as the hand came. It may be dealt again.
            self._seen -= self.unanswered.keys()
            self.unanswered.clear()


class Host(Player):
    """Starts matches until `matches` have finished, and at each tick may `meddle`."""

    def __init__(self, name, dial, rng, settings, **options):
        super().__init__(name, dial, rng, **options)
        self.settings, self.matches, self.meddle = settings, 0, None

    def _way_in(self):
        return {"type": "create", "name": self.name, "settings": self.settings, "key": self._key}

    def _tick(self):
        super()._tick()
        if self.phase in ("lobby", "finished") and self.finished < self.matches:
            self.say("start")
        if self.meddle:
            self.meddle(self)
