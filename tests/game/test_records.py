"""What a report says of a pupil is true, and is not lost."""

import pytest

from race24_server.game import commands
from race24_server.game.state import Card
from tests.support.game import Game, listing


def outcomes(game, name):
    (row,) = (row for row in game.report().players if row.name == name)
    return [attempt.outcome for attempt in row.answers], row.accuracy, row.needs_help


def test_leaving_just_before_the_deadline_is_still_a_miss():
    game = Game("Ann", "Bo", mode="everyone", rounds=3).start()
    game.play("Ann", "Bo")
    for _ in range(2):
        game.wait(59_000)
        game.drop("Ann")
        game.wait(2000)
        game.resume("Ann")
        game.do(commands.Next())
    assert outcomes(game, "Ann")[:2] == (["solved", "missed", "missed"], pytest.approx(1 / 3))


def test_a_hand_that_somebody_barely_saw_is_not_missed():
    game = Game("Ann", "Dropped", "Blinked", mode="everyone", rounds=1).start()
    game.wait(1000)
    game.drop("Dropped")
    game.drop("Blinked")
    game.wait(57_000)
    game.join("Late")
    game.resume("Blinked")
    game.wait(3000)
    found = [outcomes(game, name)[0][0] for name in ("Ann", "Dropped", "Blinked", "Late")]
    assert found == ["missed", "absent", "absent", "absent"]


@pytest.mark.parametrize("cut", [commands.Skip(), commands.End()])
def test_a_hand_that_the_host_ends_at_once_counts_against_nobody(cut):
    game = Game("Ann", "Bo", mode="everyone").start()
    game.play("Ann", "Bo")
    game.play()
    game.wait(2000)
    game.do(cut)
    assert outcomes(game, "Bo") == (["solved", "skipped", "skipped"], 1, False)
    assert game.report().hardest == []


def test_a_hand_that_the_class_had_time_for_is_missed_and_only_such_hands_are_hardest():
    game = Game("Ann", "Bo", mode="everyone").start()
    game.play("Ann", "Bo")
    game.wait(30_000)
    game.play()
    assert (outcomes(game, "Bo")[0], game.report().hardest) == (["solved", "missed"], [2])


def class_that_has_played():
    game = Game(rounds=1)
    game.do(listing(("Ann", "Bo")))
    game.join("Ann")
    game.start().play("Ann")
    return game


@pytest.mark.parametrize("who", ["an impostor", "the same phone, next week"])
def test_dropping_a_claims_points_before_todays_match_leaves_the_last_one_alone(who):
    game = class_that_has_played()
    if who == "an impostor":
        game.drop("Ann")
        game.join("Ann", token="another phone")
    else:
        game.wait(7 * 86_400_000)
    game.do(commands.Release(game.ids["Ann"], wipe=True))
    assert (game.seat("Ann").token, game.seat("Ann").total, game.champion) == (None, 1, "Ann")


def test_a_ban_takes_a_listed_name_off_the_screens_until_it_is_claimed_again():
    game = Game(rounds=2)
    game.do(listing(("Ann", "Bo")))
    game.join("Ann")
    game.join("Bo")
    game.start().answer("Ann")

    def shown():
        result = game.view()["result"]
        return result.winner_name, [leader.name for leader in result.leaders]

    game.do(commands.Remove(game.ids["Ann"], ban=True))
    assert shown() == (None, ["Bo"])
    game.join("Ann", token="the real Ann's")
    assert shown() == ("Ann", ["Ann", "Bo"])


def test_an_impostors_points_can_still_be_dropped_just_after_the_match():
    game = class_that_has_played()
    game.wait(600_000)
    game.do(commands.Release(game.ids["Ann"], wipe=True))
    assert (game.seat("Ann").total, game.report().players) == (0, [])


def test_a_player_who_was_removed_in_the_match_has_no_place_and_the_report_says_who_it_was():
    game = Game("Cheat", "Ann", rounds=3).start()
    game.play("Cheat")
    game.play("Cheat")
    game.do(commands.Remove(game.ids["Cheat"], ban=True))
    game.play("Ann")
    rows = [(row.name, row.place, row.removed) for row in game.report().players]
    assert (rows, game.champion) == ([("Ann", 1, False), ("Cheat", 2, True)], "Ann")


def test_a_tap_on_a_name_with_a_card_is_not_told_its_earlier_sprints():
    game = Game(mode="sprint", sprint_seconds=10)
    game.do(listing(("Ann",)))
    game.join("Ann")

    def best_before_a_sprint():
        game.start().play("Ann")
        game.wait(11_000)
        return game.me("Ann").finish.run.best_score

    assert best_before_a_sprint() is None
    assert best_before_a_sprint()
    game.do(commands.IssueCards({game.ids["Ann"]: Card("BCDFGHJK", "key", "token")}))
    assert best_before_a_sprint() is None
