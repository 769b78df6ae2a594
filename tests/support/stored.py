"""A game whose records are stored and read back as a server's are, so that erasures reach them."""

import asyncio
import csv
import io
import json
from datetime import UTC, date

from race24_server.game import commands
from race24_server.game.events import Erasure
from race24_server.log import changes, codec, records
from race24_server.log.diaries import heirs_of
from race24_server.net import report_jobs
from race24_server.reports import progress
from race24_server.reports.missed import most_missed
from tests.support.game import Game


class Shelf(dict):
    """As much of a store as reading records takes."""

    async def records(self, code, names):
        return {name: self[name] for name in names if name in self}


def _read(body, kind):
    if kind == "csv":
        return list(csv.reader(io.StringIO(body.decode("utf-8-sig"))))
    return json.loads(body)


class StoredGame(Game):
    def __init__(self, *players, **settings):
        self.shelf, self._loop = Shelf(), asyncio.new_event_loop()
        super().__init__(*players, **settings)

    def __del__(self):
        self._loop.close()

    def _apply(self, events):
        before = len(self.records)
        super()._apply(events)
        change = changes.change_for(self.room, events, self.records[before:], "", self.now)
        if erasures := [event for event in events if isinstance(event, Erasure)]:
            list(changes.erase_in_steps(change, self.room, erasures, self.shelf))
        self.shelf.update(change.records)

    def read(self, reader, *arguments):
        return self._loop.run_until_complete(reader(self.shelf, self.room, *arguments))

    def restart(self):
        """The server stops, and the next one loads the room. Nobody is back yet."""
        self.room = codec.copy(self.room)
        self.do(commands.ServerGone("a"))

    def merge(self, name, into):
        matches = tuple(self.read(records.all_matches))
        self.do(commands.Merge(self.ids[name], self.ids[into], matches))

    def reopen(self, set_id, due_at=None):
        closed = self.read(records.hand_set, set_id)
        turns = self.read(records.turns_in, closed, closed.runs)
        self.do(commands.Reschedule(set_id, due_at, closed, turns))

    def hands_of(self, match):
        return self.read(records.hands_of, match, match.tallies)

    def match_report(self, number, kind=None):
        room, (match,) = self.room, self.read(records.matches, [number])
        names = {seat: name for seat in match.tallies if (name := room.full_name_of(seat))}
        people = report_jobs.People(names, set(room.former), room.merged, {})
        form = report_jobs.Form(kind, "en")
        body = report_jobs.match(form, room.code, None, match, self.hands_of(match), people)
        return _read(body, kind)

    def set_report(self, set_id):
        hand_set = self.read(records.hand_set, set_id)
        hands = self.read(records.hands_of, hand_set, hand_set.runs)
        return json.loads(report_jobs.of_set(codec.encode(self.room), hand_set, hands, self.now))

    def missed_hands(self):
        played = [(match, self.hands_of(match)) for match in self.read(records.all_matches)]
        return [draw.cards for draw in most_missed(played)]

    def progress(self, kind=None, since=date.min, of=None):
        """The class's, or with `of` one pupil's page."""
        seats = [self.seat(of)] if of else [one for one in self.room.seats.values() if one.is_pupil]
        term = progress.Term(self.room.code, None, {s.id: s.name for s in seats}, {}, UTC, since)
        heirs = heirs_of(self.room, term.names)
        contests = [*self.read(records.all_matches), *self.read(records.all_sets)]
        history = [(one.settings, self.read(records.hands_of, one, heirs)) for one in contests]
        if of:
            term = report_jobs._with_diaries(term, history, heirs)
            return json.loads(report_jobs.of_pupil(term, for_host=True))
        return _read(report_jobs.of_class(report_jobs.Form(kind, "en"), term, history, heirs), kind)
