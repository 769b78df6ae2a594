"""No room gets into a state that it cannot leave."""

from race24_server.game import commands
from race24_server.game.commands import Capacity
from tests.support.game import Game, listing


def test_a_party_whose_host_has_left_can_start_again_and_a_class_cannot():
    party = Game("Ann", mode="everyone", reveal_seconds=10)
    listed = Game("Ann", mode="everyone", reveal_seconds=10)
    listed.do(listing(("Ann",)))
    for game in (party, listed):
        game.drop("")
        game.wait(29_999)
        assert game.refusal(commands.MayStart(), "Ann") == "not_host"
    party.wait(1)
    assert party.start("Ann").phase == "round"
    listed.wait(3_600_000)
    assert listed.refusal(commands.MayStart(), "Ann") == "not_host"


def test_deleting_the_last_listed_pupil_opens_the_room_again():
    game = Game()
    game.do(listing(("Ann",)))
    game.do(commands.Forget("s2"))
    game.join("Bo")
    assert not game.room.class_list


def test_a_lasting_room_is_full_only_of_those_who_are_in_it():
    game = Game(rounds=1, capacity=Capacity(seats=2))
    for week in range(5):
        pair = f"Ann {week}", f"Bo {week}"
        for name in pair:
            game.join(name)
        assert game.refusal(commands.Join("Cy", "t", "a.0", capacity=game.capacity)) == "room_full"
        game.start().play(pair[0])
        for name in pair:
            game.drop(name)
    assert [game.seat(f"Ann {week}").total for week in range(5)] == [1] * 5


def test_seats_that_never_played_make_way_once_a_room_has_its_number():
    game = Game(capacity=Capacity(seats=3))
    for number in range(20):
        game.join(f"p{number}")
        game.drop(f"p{number}")
        game.wait(1)
    assert [seat.name for seat in game.room.seats.values()] == ["", "p17", "p18", "p19"]


def test_one_browser_holds_a_few_seats_at_most():
    game = Game()
    for number in range(200):
        game.join(f"ghost {number}", device="phone")
        game.drop(f"ghost {number}")
    for number in range(6):
        game.join(f"sibling {number}", device="phone")
    assert len(game.room.seats) == 1 + 6
    assert game.refusal(commands.Join("One more", "t", "a.0", "phone")) == "too_many_seats"
    game.join("Neighbour", device="another phone")
