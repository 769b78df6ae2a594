"""What was earned stays earned, and what is praised is true."""

from race24_server.game import commands as c
from race24_server.live.ending import _awards_in
from tests.support.game import listing
from tests.support.stored import StoredGame


def match(game, *hands):
    game.start()
    for hand in hands:
        game.wait(1000)
        game.play(*hand)


def awards(game):
    given = _awards_in(game.room.match, game.hands_of(game.room.match), 0)
    return {one.kind: game.room.name_of(one.seat) for one in given}


def night(game):
    return {game.room.name_of(seat): points for seat, points in game.room.night.points.items()}


def test_deleting_the_champion_gives_nobody_else_their_place_or_their_praise():
    game = StoredGame(*"ABC", mode="everyone", rounds=2)
    match(game, "AB", "AC")
    game.do(c.Forget(game.ids["A"]))
    report = game.match_report(1)
    assert report["champion"] is None
    assert [(row["name"], row["place"]) for row in report["players"]] == [("B", 2), ("C", 2)]
    assert {row["feat"]["kind"] for row in report["players"]}.isdisjoint({"fastest", "quickest"})
    assert [one.place for one in game.finished().leaders] == [2, 2]
    assert (awards(game).keys() - {"hardest"}, game.view()["result"].winner) == (set(), None)


def test_deleting_the_winner_of_a_hand_does_not_turn_being_beaten_into_a_miss():
    game = StoredGame(*"AB", rounds=1)
    match(game, "A")
    game.do(c.Forget(game.ids["A"]))
    assert game.match_report(1)["players"][0]["answers"][0]["outcome"] == "beaten"


def test_removing_a_pupil_in_the_second_match_leaves_the_first_ones_certificate():
    game = StoredGame(*"AB", mode="everyone", rounds=1)
    match(game, "AB")
    game.start().do(c.Remove(game.ids["A"]))
    game.play("B")
    first, second = (
        next(row for row in game.match_report(number)["players"] if row["name"] == "A")
        for number in (1, 2)
    )
    assert (first["stayed"], first["place"], first["feat"]["kind"]) == (True, 1, "fastest")
    assert (second["stayed"], second["feat"]) == (False, None)


def test_wiping_one_match_leaves_the_rest_of_the_night():
    game = StoredGame(*"AB", mode="everyone", rounds=1)
    game.do(listing("AB"))
    match(game, "AB")
    match(game, "BA")
    game.do(c.Release(game.ids["A"], wipe=True))
    seat = game.seat("A")
    assert (night(game), seat.matches, seat.total, seat.wins) == ({"A": 10, "B": 17}, 1, 5, 1)


def test_a_match_that_was_played_under_two_names_counts_once():
    game = StoredGame("Ana", "Ana2", "B", mode="everyone", rounds=3)
    match(game, ["Ana"], ["Ana2", "B"], ["Ana2"])
    game.merge("Ana2", "Ana")
    seat = game.seat("Ana")
    assert (seat.matches, seat.total, seat.wins, night(game)) == (1, 10, 1, {"Ana": 10, "B": 5})
    rows = [(row["name"], row["place"], row["solved"]) for row in game.match_report(1)["players"]]
    assert rows == [("Ana", 1, 3), ("B", 3, 1)]
    assert game.progress(of="Ana")["pupil"]["total"]["played"] == 3


def test_a_draw_has_no_champion_and_both_get_the_nights_points():
    game = StoredGame(*"AB", rounds=2)
    match(game, "A", "B")
    assert (game.finished().champion, night(game)) == (None, {"A": 10, "B": 10})


def test_somebody_who_falls_from_joint_third_to_last_has_made_no_comeback():
    game = StoredGame(*"ABCDE", rounds=6)
    game.start()
    for name, ms in zip("ABCDEA", (1000, 1000, 1000, 1000, 9000, 1000), strict=True):
        game.wait(ms)
        game.play(name)
    assert game.me("E").finish.place == 5
    assert awards(game).get("comeback") != "E"


def test_a_tie_for_the_last_laugh_names_all_who_share_it():
    game = StoredGame(*"ABCDEF", mode="knockout")
    match(game, "ABCDEF", "ABCD", "ABCEF")
    shown = game.view()["mode"]
    assert (shown.leading_chasers, {one.name for one in shown.chasers}) == (2, {"E", "F"})


def test_a_match_alone_or_with_bots_is_no_win_and_earns_nothing_for_the_night():
    game = StoredGame("A", rounds=1)
    match(game, "A")
    game.do(c.AddBot(1))
    match(game, "A")
    assert (game.champion, game.seat("A").wins, game.room.night) == ("A", 0, None)
