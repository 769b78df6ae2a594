"""Simulated players through the real rules, on a fake clock: `python -m tests.bench.pace`."""

import argparse
from collections import Counter
from statistics import mean

from tests.support import simulated
from tests.support.simulated import CLASS, EIGHT, EQUALS, FRIENDS, PAIR, Party

from .load.figures import DOCS, add_write_flag, publish, table

SPRINT = {"mode": "sprint", "sprint_seconds": 300}
LESSONS = {
    "Everyone scores, 10 hands": {"mode": "everyone"},
    "Sprint": SPRINT,
    "Levelled sprint": SPRINT | {"levelled": True},
    "Levelled sprint with the handicap": SPRINT | {"levelled": True, "handicap": True},
}
GROUPS = {"Four friends": FRIENDS, "Two": PAIR, "Eight": EIGHT, "Four equals": EQUALS}
MATCHES = 10
PAGE = DOCS / "pace.md"


def percent(share):
    return f"{share:.0%}"


def lesson(settings, seeds):
    idle, solved, tried, podiums = [], Counter(), Counter(), []
    for seed in seeds:
        party, on_podium = Party(CLASS, seed, **settings), set()
        for number in range(1, MATCHES + 1):
            party.play_match()
            idle.append(max(party.idle_ms.values()) / (party.now - party.began))
            on_podium |= {leader.name for leader in party.finished().leaders[:3]}
            for row in party.report().players if number == 3 else ():
                solved[row.name] += row.solved
                tried[row.name] += row.played
        podiums.append(len(on_podium))
    shares = [solved[name] / tried[name] for name in tried]
    counts = [f"{solved[name] / len(seeds):.1f}" for name in ("0", "14", "27")]
    return [
        f"{max(idle):.1%}",
        f"{percent(min(shares))}–{percent(max(shares))}",
        " / ".join(counts),
        f"{mean(podiums):.1f} ({min(podiums)}–{max(podiums)})",
    ]


def classes(seeds):
    head = ["A class of 28", "Longest without a hand", "Solved of those tried, third match"]
    head += ["Hands solved in it: quickest / middle / slowest", f"Ever on the podium in {MATCHES}"]
    return table(head, [[name, *lesson(settings, seeds)] for name, settings in LESSONS.items()])


def friends(seeds):
    def shares(people, **settings):
        found = simulated.shares_of_matches(people, seeds, **settings)
        return ", ".join(f"{100 * share:.0f}" for share in found)

    rows = [
        [
            name,
            shares(people),
            shares(people, handicap=True),
            shares([person.faster(20) for person in people], handicap=True),
            shares(people, handicap=True, mode="everyone"),
        ]
        for name, people in GROUPS.items()
    ]
    head = ["Matches won (%), quickest first", "First wins", "With the handicap"]
    return table([*head, "The same, 20 times faster", "Everyone scores, with the handicap"], rows)


def paces(seeds):
    rows = []
    for name, settings, matches in (
        ("30 hands of everyone scores", {"mode": "everyone"}, 3),
        ("Four levelled sprints, about 30 hands", LESSONS["Levelled sprint"], 4),
        ("30 hands of first wins, with the handicap", {"handicap": True}, 3),
        ("30 hands of first wins", {}, 3),
    ):
        found = []
        for seed in seeds:
            party = Party(CLASS, seed, **settings)
            for _ in range(matches):
                party.play_match()
            found.append(simulated.spearman_of_paces(party))
        rows.append([name, f"{mean(found):.3f} ({min(found):.3f}–{max(found):.3f})"])
    return table(["Paces of the class, after", "Spearman: mean (lowest–highest)"], rows)


def bots(seeds):
    def shares(people):
        return [percent(simulated.share_of_a_matching_bot(one, seeds)) for one in people]

    head = ["Hands won by a matching bot, against", *(f"{one.seconds} s" for one in FRIENDS)]
    faster = [person.faster(20) for person in FRIENDS]
    return table(head, [["Each friend", *shares(FRIENDS)], ["20 times faster", *shares(faster)]])


def main():
    parts = {part.__name__: part for part in (classes, friends, paces, bots)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--seeds", type=int, default=20, help="for a class; friends get 20 times")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    add_write_flag(parser)
    options = parser.parse_args()

    def seeds(part):
        count = options.seeds * {"friends": 20, "bots": 5}.get(part, 1)
        return range(options.first, options.first + count)

    publish("pace", (parts[part](seeds(part)) for part in options.parts), options.write, PAGE)


if __name__ == "__main__":
    main()
