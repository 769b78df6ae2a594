"""A player who also does every set, and the promises of sets."""

from race24_server.game.state import set_of
from tests.faults.players import Player, solution
from tests.faults.virtual_time import later

ONCE = "a set is played once, in time, and loses no accepted answer"


class Pupil(Player):
    """Leaves a match for a set, and takes part again once the server says so."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.homework, self._set, self._open = [], None, []

    def opened(self):
        if self._set:
            self.line.say({"type": "resume", "room": self.room, "token": self.token, "apart": True})
        else:
            super().opened()

    def hear(self, message):
        kind = message["type"]
        if set_of(message.get("round", 0)) or kind == "set_done":
            self._silence = 0
            self.homework.append(message)
            return self._in_a_set(message)
        super().hear(message)
        if kind == "error" and message["code"] == "not_playing":
            self.unanswered = {id_: sent for id_, sent in self.unanswered.items() if set_of(id_)}
        elif kind == "error" and message["about"] == "begin":
            self._set = None
            self.closed(None)
        elif kind == "welcome" or "sets" in message.get("view", ()):
            sets = self.view.get("sets", ())
            self._open = [one["set"] for one in sets if one["played"] < one["count"]]
            if kind == "welcome" or not self._set:
                self._begin(self._set or next(iter(self._open), None))
        return None

    def _begin(self, set_id):
        self._set = set_id
        if set_id:
            self.say("begin", set=set_id)

    def _in_a_set(self, message):
        if message["type"] == "deal":
            later(self._rng.choice([0, 0.5, 3]), self._do, message)
        elif message["type"] == "verdict":
            self.unanswered.pop(message["round"], None)
        elif message["type"] == "set_done" and message["set"] == self._set:
            self._begin(next((one for one in self._open if one > self._set), None))

    def _do(self, deal):
        if self._rng.random() < 0.2:
            return self.say("sit_out", round=deal["round"])
        answer = {"round": deal["round"], "merges": solution(tuple(deal["cards"]))}
        self.unanswered[deal["round"]] = {"type": "submit", **answer}
        return self.say("submit", **answer)


def broken_promises(pupil, sets, undone=()):
    """`sets` holds each stored set, with its turns. The host has reset or deleted the `undone`."""
    example = next(_faults(pupil, sets, undone), None)
    return {ONCE: example} if example else {}


def _faults(pupil, sets, undone):
    turns = {turn.id: turn for _, own in sets.values() for turn in own if turn.seat == pupil.id}
    dealt = {}
    last_dealt = {
        told["set"]: at
        for at, told in enumerate(pupil.homework)
        if "cards" in told and "set" in told
    }
    for at, told in enumerate(pupil.homework):
        if (told.get("set") or set_of(told["round"])) in undone:
            continue
        if told["type"] == "deal":
            hand = told["round"], told["cards"]
            if dealt.setdefault((told["set"], told["number"]), hand) != hand:
                yield f"{pupil.name} was dealt a hand of a set again: {told}"
        elif told["type"] == "verdict" and told["status"] == "accepted":
            if not (told["round"] in turns and turns[told["round"]].merges):
                yield f"{pupil.name}'s accepted answer is gone: {told}"
        elif told["type"] == "set_done":
            if told["closed"] and last_dealt.get(told["set"], -1) > at:
                # The host has opened it again, and the hand that was cut off comes anew.
                dealt.pop(max((key for key in dealt if key[0] == told["set"]), default=None), None)
                continue
            solved = sum(bool(t.merges) for t in turns.values() if set_of(t.id) == told["set"])
            if told["solved"] != solved:
                yield f"{pupil.name} heard {told}, and has solved {solved}"
    for turn in turns.values():
        hand_set = sets[set_of(turn.id)][0]
        is_late = hand_set.closed_at and turn.started_at + turn.ms > hand_set.closed_at + 5
        if turn.number > hand_set.count or (turn.merges and is_late):
            yield f"{turn} is outside its set"
