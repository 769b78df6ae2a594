"""The ways out: homework's remedies, a new host, a name without its accent, and a rematch."""

import pytest

from race24_server.game import commands as c
from race24_server.game.rounds.delays import GRACE
from race24_server.game.seats import circle
from race24_server.game.seats.succession import HOST_GONE_AFTER
from race24_server.log import codec, records
from tests.support.bots import QUICK
from tests.support.game import DRAW, RIGHT, Game
from tests.support.stored import StoredGame


def with_homework():
    """Ann has solved one of its two hands, and Bo both."""
    game = StoredGame("Ann", "Bo")
    game.do(c.Assign(game.room.settings, (DRAW,) * 2, 2, title="Week 1", due_at=game.now + 60_000))
    for name in ("Ann", "Bo", "Bo"):
        solve(game, name)
    return game


def solve(game, name):
    game.do(c.Begin(1), name)
    game.wait(1000)
    game.do(c.Submit(game.room.sets[1].turn_of(game.ids[name]).id, RIGHT, game.now), name)


def solved(game):
    return {one["name"]: one["total"]["solved"] for one in game.progress()["pupils"]}


def test_reopened_homework_goes_on_from_where_each_pupil_stopped():
    game = with_homework()
    game.wait(60_000)
    assert game.refusal(c.Begin(1), "Ann") == "set_closed"
    game.reopen(1, due_at=game.now + 5000)
    solve(game, "Ann")
    assert (solved(game), game.set_report(1)["summary"]["finished"]) == ({"Ann": 2, "Bo": 2}, 2)
    game.wait(5000)
    assert not game.room.sets


def test_a_reset_deals_one_pupil_the_hands_again_and_drops_their_first_try():
    game = with_homework()
    assert game.refusal(c.ResetSet(1, game.ids["Bo"]), "Bo") == "not_host"
    for _ in range(2):
        game.do(c.ResetSet(1, game.ids["Bo"]))
    assert solved(game) == {"Ann": 1, "Bo": 0}
    solve(game, "Bo")
    assert solved(game) == {"Ann": 1, "Bo": 1}


@pytest.mark.parametrize("is_closed", [False, True])
def test_deleted_homework_leaves_no_title_and_no_answer(is_closed):
    game = with_homework()
    game.wait(60_000 if is_closed else 0)
    for _ in range(2):
        game.do(c.DeleteSet(1))
    assert (game.read(records.all_sets), solved(game)) == ([], {"Ann": 0, "Bo": 0})
    stored = b"".join([*game.shelf.values(), codec.encode(game.room)])
    assert b"Week 1" not in stored
    assert b'"merges"' not in stored


def abandoned():
    game = Game("Ann", "Bo", "Cy", host="Hal", rounds=1).start()
    game.play("Ann")
    game.drop("Hal")
    return game


def test_friends_who_are_here_hand_the_room_to_one_of_them_after_a_day():
    game = abandoned()
    game.drop("Cy")
    choice = c.ChooseHost(game.ids["Bo"])
    assert game.refusal(choice, "Ann") == "wrong_phase"
    game.wait(HOST_GONE_AFTER)
    game.do(choice, "Ann")
    votes = {one.name: one.score for one in game.view("Bo")["room"].stand_in.candidates}
    assert (game.room.host, votes) == ("s1", {"Ann": 0, "Bo": 1, "Cy": 0})
    game.do(choice, "Bo")
    game.do(c.Configure({"rounds": 2}), "Bo")
    game.resume("Hal")
    assert (game.refusal(c.DeleteRoom(), "Hal"), game.seat("Hal").matches) == ("not_host", 1)


def test_neither_strangers_nor_one_friend_alone_can_take_the_room():
    game = abandoned()
    for name in ("Ann", "Bo", "Cy"):
        game.drop(name)
    game.wait(HOST_GONE_AFTER)
    for name in ("X", "Y"):
        game.join(name)
    game.start("X").answer("X")
    game.do(c.Next(), "X")
    assert game.refusal(c.ChooseHost(game.ids["X"]), "Y") == "not_an_old_friend"
    game.resume("Ann")
    game.do(c.ChooseHost(game.ids["Ann"]), "Ann")
    assert game.room.host == "s1"


def test_a_name_without_its_accent_is_asked_about_while_its_player_is_away():
    game = Game("José")
    game.drop("José")
    assert game.refusal(c.Join("jose", "new", "a.9")) == "name_alike"
    game.do(c.Join("Jose", "new", "a.9", distinct=True))
    assert len(game.room.seats) == 3


def test_a_rematch_is_due_once_the_last_holdout_has_left_and_is_not_reloading():
    game = Game("Ann", "Bo", host="Hal", rounds=1).start()
    game.play("Ann")
    for name in ("Hal", "Ann"):
        game.do(c.CallRematch(), name)
    game.drop("Bo")
    game.wait(GRACE - 1)
    assert not circle.is_rematch_overdue(game.room, game.now)
    assert circle.is_rematch_overdue(game.room, game.now + 1)


async def test_a_rematch_starts_when_the_last_holdout_is_removed(bots):
    host = await bots.create("Hal", rounds=1, **QUICK)
    ann, bo = [await bots.join(host.room, name) for name in ("Ann", "Bo")]
    await host.send("start")
    await ann.submit(await ann.expect("deal"))
    for bot in (host, ann):
        await bot.expect("finished")
        await bot.send("call_rematch", ref="called")
        await bot.expect("done", ref="called")
    await host.send("remove", seat=bo.id)
    assert (await ann.expect("deal"))["round"] == 2
