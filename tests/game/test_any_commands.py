"""Whatever a room is asked, it answers with events or a refusal, and stays sound."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from race24_server.game import commands as c
from race24_server.game import decide, guards
from race24_server.game.modes import MODES
from race24_server.game.modes.competition.voiding import Void
from race24_server.game.modes.wall import Award, Work
from race24_server.game.refusal import Refusal
from race24_server.game.sight import sight_of
from race24_server.game.state import Card, HandSet
from race24_server.game.state import Game as QueuedGame
from race24_server.log import changes, codec
from race24_server.log.batch import Batch, Pending
from race24_server.reports.match import report
from race24_server.views import ending
from tests.support.game import DRAW, HOST, RIGHT, Game, listing, scene_of
from tests.support.views import whole_view

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "ANN", "", "x" * 30]
CHANGES = [
    *({"mode": mode, "teams": 0} for mode in MODES),
    *(
        {name: value}
        for name in ("locked", "hide_ranking", "generated_names", "daily")
        for value in (False, True)
    ),
    *({"teams": teams, "pick_teams": teams == 3} for teams in (0, 2, 3)),
    {"countdown_seconds": 3},
    {"reveal_seconds": 0},
    {"hints": "free"},
    {"handicap": True},
    {"buzzer": True},
    {"stages": True, "rounds": 5},
    {"stages": True, "divisions": [{"name": "Young"}, {"name": "Old", "classes": ["6A"]}]},
    {"deck": "fractions"},
    {"example": [[4, 6, 7, 8], "4*6*(8-7)"]},
    {"levelled": True},
    {"minutes": 1, "rounds": 5},
    {"rounds": "many"},
]


def commands_for(room, random, now, by=HOST):
    """One command of each kind. Most name seats, rounds and sets that exist."""

    def flip():
        return random.random() < 0.5

    pick = random.choice
    seat = pick([*room.seats, *room.former, "nobody"])
    latest = room.rounds_dealt + pick([0, 0, 0, 0, 0, -1, 1])
    turn = room.turn_of(by)
    round_id = turn.id if turn and flip() else latest
    token = f"token of {pick(NAMES)}"
    link = f"{pick('aab')}.{random.randrange(4)}"
    started_at = room.round.started_at if room.round else 0
    set_id = room.sets_made + pick([0, 0, 0, -1, 1])
    in_set = room.sets[set_id].turn_of(by) if set_id in room.sets else None
    if in_set and flip():
        round_id = in_set.id
    card = Card("BCDFGHJK", "key", f"card {now}{seat}")
    token = pick([token, *(one.card.token or token for one in room.seats.values() if one.card)])
    claim = pick([None, *(room.seats[seat].claims if seat in room.seats else ())])
    due_at = pick([None, now + 50_000, now + 50_000, now - 1])
    deck = (DRAW,) * (room.settings.rounds or 3) * len(room.settings.by_division)
    return [
        c.Join(pick(NAMES), token, link, pick([None, "phone"])),
        c.Resume(token, link, apart=random.random() < 0.2),
        c.Resume(token, link, sharers=(token, f"token of {pick(NAMES)}"), takes_turns=flip()),
        c.Leave(link),
        c.StillHere(link),
        c.ServerGone(pick("ab")),
        c.Interrupt(pick([("a",), ("a", "b")]), now - pick([0, 3000, 60_000])),
        c.Credit(link, random.randrange(400)),
        c.Restock(room.match.number if room.match else 0, (DRAW,) * 4),
        c.Postpone(round_id, started_at),
        c.Team(random.randrange(-1, 4), pick([None, seat])),
        c.Submit(round_id, pick([RIGHT, RIGHT, RIGHT, (), ((9, "?", -1),)]), now - pick([0, 40])),
        c.TakeHint(round_id, is_nudge=random.random() < 0.3),
        c.Review(room.settings, (DRAW,)),
        c.SitOut(round_id),
        c.Buzz(round_id, now - pick([0, 40])),
        c.FirstMerge(round_id, pick([RIGHT[:1], ((0, "/", 2),), ((9, "?", -1),)])),
        c.Ready(round_id),
        c.MayStart(),
        c.Start(deck, room.settings),
        c.Next(pick([None, round_id])),
        c.Skip(pick([None, round_id])),
        c.Pause(random.random() < 0.3),
        c.AddTime(5),
        c.End(),
        c.Configure(pick(CHANGES)),
        c.DeleteRoom(),
        listing(tuple(random.sample(NAMES, pick([0, 0, 4])))),
        c.Rename(seat, pick(NAMES)),
        c.Remove(seat, ban=flip()),
        c.Release(seat, wipe=flip()),
        c.UndoClaim(seat, claim.at if claim else 0),
        c.Project("", link),
        c.RenewCard(card),
        c.ReopenSet(HandSet(set_id, room.settings, [DRAW] * 3, 2, now, due_at=now + 9000), ()),
        c.Forget(seat),
        c.Enrol((c.Pupil(pick(NAMES), "Full Name", pick([None, seat]), pick([None, None, 0])),)),
        c.Enrol((c.Pupil(pick(NAMES), None, pick([None, seat]), class_name="6A", pace_ms=9000),)),
        Void(round_id),
        c.Merge(seat, pick(list(room.seats))),
        c.LiftBans(),
        c.Lobby(),
        c.AddBot(pick([1, 5, "match"])),
        c.Handicap(seat, pick([None, 2.5])),
        c.FindWay(round_id, pick(["one", "another"])),
        c.Assign(room.settings, (DRAW,) * 3, 2, 0, "", due_at, pick([None, None, (seat,)])),
        c.Begin(set_id),
        c.Reschedule(set_id, due_at),
        c.CloseSet(set_id),
        c.DeleteSet(set_id),
        c.ResetSet(set_id, seat),
        c.ChooseHost(seat),
        Work(round_id, pick([RIGHT, RIGHT[:1], ((9, "?", -1),)])),
        c.IssueCards({seat: card}, replace=flip()),
        c.WithdrawCards(),
        c.Refresh(),
        c.Knock(pick(NAMES), f"knock {pick('ab')}"),
        c.LetIn(seat, flip()),
        c.CallRematch(),
        c.DealDay(now // 50_000, now + 50_000, room.settings, (DRAW,) * 2),
        c.ChooseFace(random.randrange(12), 0),
        c.NewNight(),
        c.Queue((QueuedGame(room.settings, deck, 0),) * pick([0, 2])),
        Award(random.randrange(3), pick([1, -1])),
        c.Reissue(seat, f"new token {now}{seat}"),
    ]


WEIGHTS = {c.Submit: 10, c.Join: 4, c.Next: 3, c.Start: 3, c.Begin: 3}
WEIGHTS |= {c.DeleteRoom: 0.02, c.End: 0.4, c.CloseSet: 0.4, c.DeleteSet: 0.4}


GUARDS = {
    kind: guard
    for mode in MODES.values()
    for rules in (decide.RULES, mode.commands, mode.pacing.commands)
    for kind, (guard, _) in rules.items()
}


def any_pending_command(room, random, now):
    player = random.choice([*room.seats, ""])
    options = commands_for(room, random, now, player)
    (command,) = random.choices(options, [WEIGHTS.get(type(option), 1) for option in options])
    is_a_players = GUARDS[type(command)] in (guards.player, guards.racer, guards.anybody)
    return Pending(command, player if is_a_players or random.random() < 0.1 else HOST, None)


def test_every_kind_of_command_is_tried():
    tried = {type(command) for command in commands_for(Game().room, Random(0), 0)}
    ours = {kind for kind in c.Command.__subclasses__() if kind.__module__.startswith("race24")}
    ruled = {kind for mode in MODES.values() for kind in (*mode.commands, *mode.pacing.commands)}
    assert tried == ours == ruled | set(decide.RULES)


@settings(max_examples=250)
@given(st.sampled_from(list(MODES)), st.booleans(), st.integers(0, 2**32))
def test_nothing_raises_and_the_log_rebuilds_the_room(mode, host_plays, seed):
    random = Random(seed)
    game = Game(host="Ann" if host_plays or MODES[mode].traits.private else "", mode=mode, rounds=4)
    room = game.room
    rebuilt = codec.copy(game.room)
    now = game.now
    records = {}
    for _ in range(80):
        now += random.choice([0, 1, 300, 4000, 40_000])
        pending = [
            any_pending_command(room, random, now) for _ in range(random.choice([1, 1, 2, 6]))
        ]
        batch = Batch(room, pending, now, hold_until=0)
        assert all(isinstance(refusal, Refusal | None) for refusal in batch.refusals)

        change = changes.change_for(room, batch.events, batch.records, "batch", now)
        if batch.erasures:
            list(changes.erase_in_steps(change, room, batch.erasures, records))
        records |= change.records
        for event in codec.decode_events(change.events):
            event.apply(rebuilt)
        assert rebuilt == room

        fresh = codec.copy(room)
        assert (fresh.present, fresh.servers, fresh.by_token, fresh.card_holders) == (
            room.present,
            room.servers,
            room.by_token,
            room.card_holders,
        )
        assert fresh.bots == room.bots
        assert fresh._by_likeness == room._by_likeness
        assert fresh.by_credit == {ms: seats for ms, seats in room.by_credit.items() if seats}
        show_everything(room, now)
        check_scores_against(records, room)


def show_everything(room, now):
    scene = scene_of(room, now)
    for seat in ("", *room.seats):
        whole_view(scene, sight_of(room, seat), seat)
        ending.everybody(scene, sight_of(room, seat))


def check_scores_against(records, room):
    if match := room.match:
        stored = [codec.decode_record(*one) for one in records.items() if one[0][0] in "rt"]
        rounds = [hand for hand in stored if hand.match == match.number]
        rounds = [hand for hand in rounds if not getattr(hand, "is_void", False)]
        if not match.sprint:
            assert [round_.id for round_ in rounds] == list(match.round_ids)
        names = {seat: room.full_name_of(seat) for seat in match.tallies}
        assert all(names.values())
        for player in report(room.code, match, rounds, names).players:
            assert player.score == sum(attempt.points for attempt in player.answers)
