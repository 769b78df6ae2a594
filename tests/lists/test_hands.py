import msgspec
import pytest

from race24_server.lists import hands
from race24_solver import CLASSIC, Rules


def read_hands(text, rules):
    return msgspec.to_builtins(hands.read_hands(text, rules))


def cards(text, rules=CLASSIC):
    read = read_hands(text, rules)
    assert read["problems"] == []
    return [hand["cards"] for hand in read["hands"]]


@pytest.mark.parametrize(
    "text",
    [
        "1 5 5 5\n2 3 11 13",
        "A,5,5,5\r\n2,3,j,K\r\n",
        "\ufeff1;5;5;5;;\r;;;;;\r2;3;11;13;;",
        "Card 1\tCard 2\tCard 3\tCard 4\n1\t5\t5\t5\n\n2\t3\t11\t13",
        'Week 3 hands\na,b,c,d\n"1","5","5","5"\n"2 3 11 13"',
        "sep=;\n1.0;5.0;5.0;5.0\n# harder\n2;3;11;13",
        "1,5,5,5,fraction\n2,3,11,13,checked on 3 May",
        "1. 1 5 5 5\n2) [2, 3, 11, 13]",
        "１，５，５，５\n2、3、11、13",
    ],
)
def test_a_list_is_read_however_it_was_saved(text):
    assert cards(text) == [(1, 5, 5, 5), (2, 3, 11, 13)]


def test_each_bad_line_is_named_and_the_rest_are_kept():
    read = read_hands(
        "4 6 7 x\n1 1 1 1\n4 6 7 8\n1 2 3\n1 2 3 14\nthe end\n0 2 3 4\n3 3 8 8", CLASSIC
    )
    assert [(hand["line"], hand["grade"]) for hand in read["hands"]] == [(3, "easy"), (8, "hard")]
    assert [(problem["line"], problem["code"]) for problem in read["problems"]] == [
        (1, "bad_cards"),
        (2, "unsolvable"),
        (4, "card_count"),
        (5, "card_too_big"),
        (6, "bad_cards"),
        (7, "bad_cards"),
    ]


def test_a_spreadsheets_error_is_no_comment_and_a_fifth_card_is_no_remark():
    problems = read_hands("#DIV/0!,6,7,8\n#N/A,6,7,8\n4 6 7 8 9\n#4 6 7 8", CLASSIC)["problems"]
    assert [problem["code"] for problem in problems] == ["bad_cards", "bad_cards", "card_count"]


def test_hands_are_checked_under_the_rooms_rules():
    assert cards("1 1 1", Rules(target=3, cards=3)) == [(1, 1, 1)]
    assert read_hands("3 3 8 8", Rules(whole=True))["problems"][0]["code"] == "unsolvable"


def test_hands_beyond_the_longest_match_are_named_and_not_dropped_in_silence():
    read = read_hands("4 6 7 8\n" * 101, CLASSIC)
    assert (len(read["hands"]), read["problems"][0]["line"]) == (100, 101)


async def test_a_list_can_be_checked_before_there_is_a_room(bots):
    bot = await bots.connect()
    await bot.send("read_hands", text="1 1 1 20\n1 1 1 1", settings={"max_value": 20, "target": 23})
    read = await bot.expect("hands")
    assert (len(read["hands"]), read["problems"][0]["line"]) == (1, 2)


@pytest.mark.parametrize(
    "text",
    [
        "1-5-5-5\n2 - 3 - 11 - 13",
        "A♠ 5♥ 5♦ 5♣\n2♠️3♥️J♦️K♣️",
        "AS 5H 5D 5C\n2s 3h Jd Kc",
        "1 5 5 5; 2 3 11 13",
        "1/5/5/5\n2/3/11/13",
        "Use 1, 5, 5 and 5.\nUse 2, 3, 11 and 13.",
        "红桃A 黑桃5 方块5 梅花5\n红桃2 黑桃3 方块J 梅花K",
        "(1) A555\n(2) 23JK",
        "1 5 5 5: 5*(5-1/5)\n2 3 11 13 a hard one",
        "1 5 5 5 = 5 × (5 − 1 ÷ 5)\n2 3 11 13 2 * 13 - 2",
        "1 5 5 5 (1 way)\n2 3 11 13 -> 24",
        "Hand 1: 1 5 5 5\nHand 2: 2, 3, 11, 13",
        "(5-1/5)*5\t1 5 5 5\t1\n2*3*11-13\t2 3 11 13\t4",
        "1 1 5 5 5\n2 2 3 11 13",
        "1,1,5,5,5,24\n2,2,3,11,13,24",
        "1041;1;5;5;5;0.81\n377;2;3;11;13;0.5",
        "Nr,Karte 1,Karte 2,Karte 3,Karte 4,Wege\n7,1,5,5,5,1\n3,2,3,11,13,4",
        "| Cards | Answer |\n|:--|--:|\n| 1 5 5 5 | 5*(5-1/5) |\n| 2 3 11 13 | |",
        '"1,5,5,5","needs a\nfraction"\n"2,3,11,13",',
    ],
)
def test_cards_are_found_beside_numbers_remarks_and_answers(text):
    assert cards(text) == [(1, 5, 5, 5), (2, 3, 11, 13)]


def test_a_row_that_lacks_a_card_does_not_borrow_its_number():
    read = read_hands("1,4,6,7,8\n2,3,3,8,8\n3,1,2,4\n4,1,2,3,4", CLASSIC)
    assert [(problem["line"], problem["code"]) for problem in read["problems"]] == [
        (3, "card_count")
    ]


def test_what_is_no_hand_is_listed_as_skipped():
    read = read_hands("Week 3\nCard 1,Card 2,Card 3,Card 4\n4,6,7,8\n,,,\n# harder", CLASSIC)
    assert [skipped["line"] for skipped in read["skipped"]] == [1, 2, 4, 5]


def test_a_hand_that_is_refused_for_its_fraction_says_so():
    fraction, hopeless = read_hands("3 3 8 8\n1 1 1 1", Rules(whole=True))["problems"]
    assert fraction["needs_fraction"] and "whole numbers" in fraction["message"]
    assert "needs_fraction" not in hopeless


@pytest.mark.parametrize(
    "text",
    [
        "1,5,5,5 -> 5*(5-1/5)\n2,3,11,13 -> 2*13-2",
        "1;5;5;5 → (5-1/5)*5\n2;3;11;13=>13+11*(3-2)",
        "1,5,5,5 = 5*(5-1/5)\n2,3,J,K: 13+11*(3-2)",
        "1, 5, 5, 5 - 5*(5-1/5)\n2, 3, 11, 13 - 13+11*(3-2)",
        "1 5 5 5->5*(5-1/5)\n2 3 11 13-->24",
        "1→5→5→5\n2->3->11->13",
        "①1 5 5 5\r②2 3 11 13",
        "⑴ 1,5,5,5\n⑵ 2,3,11,13",
        "\ufeff⒈1，5，5，5\r\n❷2，3，11，13",
        "①⑤⑤⑤\n② ③ ⑪ ⑬",
        "1、1，5，5，5\n2、2，3，11，13",
        "7、1、5、5、5\n3、2、3、11、13",
        "1、5，5，5\n2、3，11，13",
        "一、1 5 5 5\n二、2 3 11 13",
        "１．１　５　５　５\n２．２　３　１１　１３",
        "1 5 5 5\n## 4 6 7 8\n2 3 11 13",
    ],
)
def test_a_lines_number_and_an_answer_after_an_arrow_are_no_cards(text):
    assert cards(text) == [(1, 5, 5, 5), (2, 3, 11, 13)]


@pytest.mark.parametrize("line", ["1/2 3 4 4", "3 4 4 1/2", "3,1/2,4,4", "½ 3 4 4", "1/2 1/3 4 6"])
def test_a_line_with_a_fraction_is_a_hand_and_no_header(line):
    read = read_hands(f"{line}\n4 6 7 8", CLASSIC)
    assert (read["skipped"], len(read["hands"])) == ([], 2)
    assert "1/2" in read["hands"][0]["cards"]


def test_each_error_names_the_highest_card_of_the_rules():
    problems = read_hands("1 2 3 21\n1 2 3 0\n1 2 3 1000", Rules(max_value=20))["problems"]
    assert len(problems) == 3
    assert all("20" in one["message"] and "999" not in one["message"] for one in problems)
