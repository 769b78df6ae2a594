"""How a match ends: its champion, its podium, and what decided it."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from race24_server.game import commands
from race24_server.game.events.matches import Finished
from race24_server.game.modes import MODES
from tests.support.game import Game

EIGHT = list("ABCDEFGH")


def at_the_top(game):
    return "".join(sorted(map(game.room.name_of, game.room.match.table_members()[0])))


@settings(max_examples=300)
@given(
    st.sampled_from(list(MODES)),
    st.sampled_from([{"rounds": n} for n in (1, 2, 3, 4, 5, 7, 10)] + [{"minutes": 1}]),
    st.sampled_from([1, 2, 3, 5, 6, 9, 28]),
    st.integers(0, 2**32),
)
def test_a_champion_has_scored_and_the_podium_is_that_of_the_report(mode, length, heads, seed):
    random = Random(seed)
    traits = MODES[mode].traits
    names = [] if traits.private else [f"p{n}" for n in range(heads)]
    teams = random.choice([0, 2, 3]) if traits.teams else 0
    game = Game(*names, host="Me" if traits.private else "", mode=mode, teams=teams, **length)
    if traits.ranked and random.random() < 0.3:
        game.do(commands.Configure({"handicap": True}))
    game.start()
    skill = random.choice([0, 0.1, 0.5, 0.9])
    ends_after = random.choice([0, 1, 2, 4, 6, 12, 12])

    def guests():
        return [seat.name for seat in game.room.present.values() if seat.id != game.room.host]

    def meddle():
        if guests() and random.random() < 0.15:
            name = random.choice(guests())
            seat = game.ids[name]
            match random.choice(["drop", "ban", "forget", "join"]):
                case "drop":
                    game.drop(name)
                case "ban":
                    game.do(commands.Remove(seat, ban=True))
                case "forget":
                    game.do(commands.Forget(seat))
                case "join":
                    game.join(f"late{len(game.ids)}")

    for _ in range(ends_after):
        meddle()
        if game.phase == "finished":
            break
        here = [seat.name for seat in game.room.present.values()]
        game.wait(random.choice([0, 300, 4000]))
        game.play(*(name for name in random.sample(here, len(here)) if random.random() < skill))
    if game.phase != "finished":
        game.do(commands.End())
    meddle()

    told = game.finished()
    report = game.report()
    rows = [(row.id, row.score, row.place) for row in report.players]
    assert [(one.id, one.score, one.place) for one in told.leaders] == rows[: len(told.leaders)]
    # A player who is deleted afterwards leaves their place empty.
    (ended,) = (event for event in game.events if isinstance(event, Finished))
    kept = [place for seat, place in ended.places.items() if seat in game.room.match.tallies]
    assert [one.place for one in told.leaders] == kept[:5]
    assert not ended.places or min(ended.places.values()) == 1
    if told.champion:
        assert (told.leaders[0].id, report.champion) == (told.champion.id, told.champion.name)
        assert told.leaders[0].score > 0
        outscored = any(one.score > told.leaders[0].score for one in told.leaders)
        assert not outscored or told.decided_by in ("final", "lasting")
    elif report.champion:
        assert report.players[0].removed
    assert (told.teams, told.winning_teams) == (report.teams, report.winning_teams)
    for team in told.teams:
        assert team.team not in told.winning_teams or (team.score and team.members)


def test_tables_that_end_before_their_final_go_to_whoever_has_most_points():
    for rounds, played in ((10, 2), (3, 3), (6, 4)):
        game = Game(*EIGHT, mode="tables", rounds=rounds).start()
        for _ in range(played):
            game.play("H")
        if played < rounds:
            game.play("A")
            game.do(commands.End())
        assert (game.champion, game.finished().decided_by) == ("H", "points")


def test_tables_where_nobody_scores_crown_nobody():
    game = Game(*EIGHT, mode="tables", rounds=4).start()
    for _ in range(4):
        game.play()
    assert (game.phase, game.finished().champion) == ("finished", None)


def is_finalist(game, name):
    return game.me(name).mode.reached == "final"


def test_by_default_the_final_is_three_hands_and_the_standings_say_that_it_decided():
    game = Game(*EIGHT, mode="tables").start()
    for _ in range(7):
        assert not is_finalist(game, "H")
        game.play(*"HGAB")
    for _ in range(3):
        assert (at_the_top(game), is_finalist(game, "B")) == ("ABGH", True)
        game.play(*"BAG")
    told = game.finished()
    assert [(one.name, one.score) for one in told.final[:2]] == [("B", 15), ("A", 12)]
    assert (told.champion.name, told.decided_by) == ("B", "final")
    assert told.leaders[0].score < told.leaders[1].score


def test_tables_by_the_clock_end_with_a_whole_final_at_about_the_time():
    game = Game(*EIGHT, mode="tables", minutes=5).start()
    began = game.now
    in_the_final = 0
    while game.phase != "finished":
        in_the_final += is_finalist(game, "H")
        game.wait(29_000)
        game.play(*"HGAB")
    assert (in_the_final, game.finished().decided_by) == (3, "final")
    assert 270_000 < game.now - began < 330_000


def test_a_finalist_who_is_away_at_a_deal_keeps_the_table_and_nobody_takes_it():
    game = Game(*EIGHT, mode="tables", rounds=5).start()
    game.play(*"HGAB")
    game.drop("H")
    game.wait(11_000)
    game.play()
    game.drop("G")
    game.wait(11_000)
    game.play()
    assert at_the_top(game) == "ABGH"
    for name in "GH":
        game.resume(name)
    game.play("H")
    game.play("H")
    game.play_out()
    assert game.champion == "H"


def test_a_latecomer_never_enters_the_final_even_where_it_is_the_only_table():
    game = Game(*"ABC", mode="tables", rounds=4).start()
    game.play("A")
    game.join("Late")
    for _ in range(2):
        game.play("Late", "B")
        assert at_the_top(game) == "ABC"
    game.play("Late")
    game.play_out()
    assert game.champion == "B"


def test_a_win_on_time_says_so():
    game = Game("Ann", "Bo", rounds=2).start()
    game.wait(500)
    game.play("Ann")
    game.play("Bo")
    assert (game.champion, game.finished().decided_by) == ("Bo", "time")


def test_level_teams_draw_and_nobody_beats_an_empty_team():
    game = Game(*"ABCD", teams=3, rounds=2, pick_teams=True)
    for name, team in zip("ABCD", (1, 1, 2, 2), strict=True):
        game.do(commands.Team(team), name)
    game.start().play("A")
    game.play("C")
    told = game.finished()
    assert [(team.team, team.place) for team in told.teams] == [(1, 1), (2, 1), (0, None)]
    assert told.winning_teams == [1, 2]

    for name in "CD":
        game.do(commands.Team(1), name)
    assert game.me("C").finish.team == 2
    game.start().play("A")
    game.play("A")
    assert (game.finished().winning_teams, game.champion) == ([], "A")


def test_in_a_class_the_low_places_are_private_unless_the_host_says_otherwise():
    names = [f"p{n}" for n in range(28)]
    game = Game(*names, mode="everyone", rounds=1).start()
    game.play(*names[:20])
    assert [game.me(name).finish.low for name in names] == [False] * 14 + [True] * 14
    listed = game.everybody("p27")
    assert ([one.name for one in listed.ranking], len(listed.present)) == (names[:14], 28)
    assert len(game.everybody("").ranking) == 28

    game.do(commands.Configure({"all_places": True}))
    assert not game.me("p27").finish.low
    game.do(commands.Configure({"hide_ranking": True}))
    assert game.everybody("p0").ranking == []


def test_the_lobby_is_back_after_a_while_or_once_the_host_turns_to_the_next_match():
    for then in (commands.Lobby(), commands.Configure({"target": 36}), None):
        game = Game("Ann", rounds=1).start()
        assert game.refusal(commands.Lobby()) == "wrong_phase"
        game.play("Ann")
        game.do(commands.Configure({"locked": True}))
        assert game.finished().lobby_at == game.room.match.finished_at + 120_000
        game.do(then) if then else game.wait(120_000)
        assert (game.finished().lobby_at <= game.now, game.finished().settings.target) == (True, 24)
