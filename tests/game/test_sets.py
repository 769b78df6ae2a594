"""The rules of sets, sign-in cards and lessons on the wall, tested without a server."""

import pytest

from race24_server.game import commands as c
from race24_server.game.modes.wall import Award
from race24_server.game.runs import assigning
from race24_server.game.state import Card
from race24_server.log import codec
from race24_server.reports import sets as reports
from tests.support.game import DRAW, RIGHT, Game, listing

HOUR = 3_600_000


def assign(game, count=2, **more):
    game.do(c.Assign(game.room.settings, (DRAW,) * count, count, **more))
    return game.room.sets[game.room.sets_made]


def solve(game, name, hand_set, after=5000):
    game.wait(after)
    game.do(c.Submit(hand_set.turn_of(game.ids[name]).id, RIGHT, game.now), name)


def finish_set(game, name, hand_set):
    game.do(c.Begin(hand_set.id), name)
    for _ in range(hand_set.count):
        solve(game, name, hand_set)


def test_a_round_does_not_wait_for_a_pupil_who_has_turned_to_a_set():
    game = Game("Ann", "Bo", mode="everyone", rounds=3).start()
    hand_set = assign(game)
    game.do(c.Begin(hand_set.id), "Ann")
    game.wait(10_000)
    game.answer("Bo")
    game.do(c.Next())
    assert game.room.round.racing | game.room.round.absent.keys() == {game.ids["Bo"]}
    game.resume("Ann")
    assert game.ids["Ann"] in game.room.round.racing


def test_a_set_goes_on_while_the_match_is_paused_and_teaches_the_same_pace():
    game = Game("Ann", "Bo").start()
    game.do(c.Pause())
    finish_set(game, "Ann", assign(game))
    assert game.seat("Ann").pace.mean == pytest.approx(8.517, abs=0.01)


@pytest.mark.parametrize("how", ["closes the page", "leaves it open"])
def test_a_hand_that_is_finished_after_dinner_counts_and_says_nothing_of_pace(how):
    game = Game("Ann")
    hand_set = assign(game)
    game.do(c.Begin(hand_set.id), "Ann")
    game.wait(20_000)
    if how == "closes the page":
        game.drop("Ann")
    game.wait(HOUR)
    if how == "closes the page":
        game.resume("Ann")
        game.do(c.Begin(hand_set.id), "Ann")
    solve(game, "Ann", hand_set)
    assert (hand_set.runs[game.ids["Ann"]].solved, game.seat("Ann").pace) == (1, None)
    (pupil,) = reports.report(game.room, hand_set, game.records, game.now).pupils
    assert [(one.outcome, one.ms) for one in pupil.answers] == [("solved", None)]


def test_changing_the_rooms_rules_leaves_an_open_set_as_it_was():
    game = Game("Ann")
    hand_set = assign(game)
    game.do(c.Configure({"target": 36}))
    finish_set(game, "Ann", hand_set)
    assert hand_set.is_finished_by(game.ids["Ann"])


def test_closed_sets_add_nothing_to_the_room_that_is_loaded():
    game = Game("Ann", "Bo")
    sizes = {}
    for number in range(1, 201):
        finish_set(game, "Ann", assign(game, due_at=game.now + HOUR))
        game.wait(HOUR)
        game.room.hands_seen = ""  # This grows too, up to a limit of its own.
        sizes[number] = len(codec.encode(game.room))
    assert (game.room.sets, game.room.apart) == ({}, {})
    assert sizes[200] - sizes[199] < 2  # The room keeps the latest hundred sets' dates.
    assert sizes[200] < 5000


def test_a_full_room_of_sets_closes_one_that_all_have_finished_or_says_so():
    game = Game("Ann")
    second = [assign(game) for _ in range(assigning.MOST_OPEN)][1]
    assert game.refusal(c.Assign(game.room.settings, (DRAW,), 1)) == "too_many_sets"
    finish_set(game, "Ann", second)
    assign(game)
    assert (second.id in game.room.sets, len(game.room.sets)) == (False, assigning.MOST_OPEN)


def test_a_pupil_who_was_two_records_has_done_the_set_once():
    game = Game("Jon", "John")
    hand_set = assign(game)
    finish_set(game, "Jon", hand_set)
    game.do(c.Merge(game.ids["Jon"], game.ids["John"]))
    game.do(c.Begin(hand_set.id), "John")
    assert hand_set.turn_of(game.ids["John"]) is None
    summary = reports.summary(game.room, hand_set, game.now)
    assert (summary.pupils, summary.finished) == (1, 1)


def test_a_pupil_with_only_homework_keeps_their_seat_when_the_list_changes():
    game = Game()
    game.do(listing(("Ann", "Bo")))
    game.join("Ann")
    finish_set(game, "Ann", assign(game))
    game.do(c.Release(game.ids["Ann"]))
    game.do(listing(("Cy",)))
    assert [seat.name for seat in game.room.seats.values()] == ["", "Ann", "Cy"]


def with_a_card():
    game = Game()
    game.do(listing(("Ann", "Bo")))
    game.join("Ann")
    game.do(c.IssueCards({game.ids["Ann"]: Card("BCDFGHJK", "key", "card")}))
    return game


@pytest.mark.parametrize(("by_card", "card_works"), [(False, True), (True, False)])
def test_a_ban_voids_the_card_only_if_its_holder_was_the_one_banned(by_card, card_works):
    game = with_a_card()
    if by_card:
        game.do(c.Resume("card", game.link()))
    game.do(c.Remove(game.ids["Ann"], ban=True))
    assert ("card" in game.room.by_token) == card_works


def test_the_card_of_a_pupil_who_has_left_the_class_opens_nothing():
    game = with_a_card()
    game.do(listing(("Bo",)))
    assert game.refusal(c.Resume("card", game.link())) == "bad_token"


def test_with_only_a_projector_the_host_deals_reveals_and_awards():
    game = Game(mode="wall", teams=3, rounds=2).start()
    game.wait(HOUR)
    assert (game.phase, game.refusal(c.Next())) == ("round", "wrong_phase")
    for award in (Award(1), Award(1), Award(2), Award(2, -1), Award(0, -1)):
        game.do(award)
    assert game.view()["mode"].scores == [0, 2, 0]
    assert game.refusal(Award(3)) == "bad_message"
    game.play()
    game.play()
    assert (game.finished().winning_teams, game.report().players) == ([1], [])


def test_on_the_wall_a_pupils_answer_does_not_end_the_hand_for_the_class():
    game = Game("Ann", mode="wall", teams=2).start()
    game.answer("Ann")
    assert (game.phase, game.refusal(Award(0), "Ann")) == ("round", "not_host")


def test_titles_are_tidied_or_refused_by_name():
    game = Game(title="  5A \u200b ", team_names=[" Sun ", ""])
    assert (game.room.settings.title, game.room.settings.team_names) == ("5A", ("Sun", ""))
    for changes in ({"title": "x" * 61}, {"title": 5}, {"team_names": ["a"] * 9}):
        assert game.refusal(c.Configure(changes)) == "bad_settings"
