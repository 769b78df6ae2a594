"""Whatever is played and corrected, all that the room says agrees with an independent tally."""

from collections import Counter

import pytest
from msgspec import to_builtins

from race24_server.live.ending import _awards_in
from race24_server.log import records
from race24_server.reports.history import history
from race24_server.views import circle
from tests.truth import ledger
from tests.truth.evening import Evening

SEEDS = range(120)
COUNTS = ("played", "solved", "helped", "beaten", "median_ms")
MIXED_IN = {"first", "everyone", "sprint", "tables", "knockout", "teams", "handicap", "shared"}
MIXED_IN |= {"bots", "queued", "homework", "daily hands", "reset", "deleted homework", "removed"}
MIXED_IN |= {"merged", "deleted", "wiped", "restarts", "reconnections"}


def check_standings(game, played):
    """As the match ends."""
    told = game.finished()
    assert (told.champion and told.champion.name) == played.champion
    assert [(one.score, one.place) for one in told.leaders] == [
        (played.score(one.name), played.places[one.name]) for one in told.leaders
    ]
    for name in played.places.keys() & game.people.keys():
        own = game.me(name).finish
        assert (own.score, own.place) == (played.score(name), played.places[name])
    for team in told.teams:
        assert team.score == pytest.approx(played.team_scores[team.team], abs=0.0051)
    return to_builtins([told.leaders and sorted(played.places.items()), told.teams])


def check_awards(game, played):
    (match,) = game.read(records.matches, [played.number])
    names = {seat: name for name, seat in game.ids.items()}
    awards = _awards_in(match, game.hands_of(match), 0)
    for one in awards:
        assert ledger.is_true(one.kind, one.value, one.cards, played, [names[one.seat]]), one
    game.tally.update(f"award {one.kind}" for one in awards)
    return awards


def check_totals(game):
    """The all-time standings, the night and the series."""
    room = game.room
    seated = {name: names for name, names in game.people.items() if game.ids[name] in room.seats}
    scored = (m for m in game.matches if m.is_contested and any(map(m.score, m.places)))
    night = max((match.night for match in scored), default=None)
    earned = {name: ledger.earned(game.matches, names, night) for name, names in seated.items()}
    matches = game.read(records.all_matches)
    rows = {
        row.name: (row.matches, row.total, row.wins) for row in history(room, matches).standings
    }
    assert rows == {
        name: (own["matches"], own["points"], own["wins"])
        for name, own in earned.items()
        if own["matches"]
    }
    tonight = {
        name: room.night.points.get(game.ids[name], 0) if room.night else 0 for name in seated
    }
    assert tonight == {name: own["night"] for name, own in earned.items()}

    for viewer, own_names in seated.items():
        for friend in circle.series(room, matches, game.ids[viewer]).friends:
            signs = Counter()
            for match in game.matches:
                own, theirs = (
                    match.places.get(match.best_of(names))
                    for names in (own_names, seated[friend.name])
                )
                if own and theirs:
                    signs.update(ahead=own < theirs, behind=own > theirs)
            assert (friend.ahead, friend.behind) == (signs["ahead"], signs["behind"])
    return rows, tonight


def check_report(game, played):
    """The report, its CSV and what its certificates say."""
    report = game.match_report(played.number)
    header, *table = game.match_report(played.number, "csv")
    rows = {row["name"]: row for row in report["players"]}
    best = {name: played.best_of(names) for name, names in game.people.items()}
    assert len(report["players"]) == len(rows)
    assert rows.keys() == {name for name in best if best[name]}
    for name, row in rows.items():
        names = game.people[name]
        counts = ledger.counts(played.deeds_of(names))
        assert {key: row[key] for key in COUNTS} == counts
        assert (row["score"], row["stayed"]) == (
            played.score(best[name]),
            best[name] in played.places,
        )
        assert not row["stayed"] or row["place"] == played.places[best[name]]
        (line,) = (dict(zip(header, cells, strict=True)) for cells in table if cells[1] == name)
        assert [line[key] for key in ("Place", "Score", "Hands played", "Solved")] == [
            str(value) for value in (row["place"], row["score"], counts["played"], counts["solved"])
        ]
        assert list(line.values()).count("beaten to it") == counts["beaten"]
        if feat := row["feat"]:
            claim = feat["kind"], feat["value"], feat.get("cards")
            assert ledger.is_true(*claim, played, names), (name, feat)
            game.tally[f"certificate {feat['kind']}"] += 1
    champion = next((name for name in best if best[name] == played.champion), played.champion)
    is_shown = played.champion and played.champion not in played.erased
    assert report["champion"] == (champion if is_shown else None)
    return rows


def check_progress(game):
    pupils = {pupil["name"]: pupil for pupil in game.progress()["pupils"]}
    header, *table = game.progress("csv")
    for name in pupils.keys() & game.people.keys():
        names = game.people[name]
        deeds = [deed for match in game.matches for deed in match.deeds_of(names)]
        deeds += [deed for runs in game.sets.values() for n in names for deed in runs.get(n, ())]
        counts = ledger.counts(deeds)
        assert {key: pupils[name]["total"][key] for key in COUNTS} == counts
        (line,) = (dict(zip(header, cells, strict=True)) for cells in table if cells[0] == name)
        exported = [line[key] for key in ("Hands played", "Solved", "Somebody else was first")]
        assert exported == [str(counts[key]) for key in ("played", "solved", "beaten")]
    return pupils


def check_sets(game):
    told = []
    for set_id, runs in game.sets.items():
        hand_set = game.read(records.hand_set, set_id)
        rows = circle.day_table(game.room, hand_set, "s1").rows
        reported = {one["name"]: one["answers"] for one in game.set_report(set_id)["pupils"]}
        for name, deeds in runs.items():
            if game.people.get(name) == [name] and game.ids[name] in game.room.seats:
                answers = [(one["outcome"], one["ms"]) for one in reported[name]]
                assert answers == [(deed.outcome, deed.ms) for deed in deeds]
                (row,) = (row for row in rows if row.name == name)
                assert row.ms == sum(deed.ms or 0 for deed in deeds)
        told.append((reported, rows))
    return told


def play_and_check(seed, bad_network):
    """Return all that the room said, and how often each feature was used."""
    game, told = Evening(seed, bad_network), []
    for _ in range(game.random.randint(2, 5)):
        played = game.play_match()
        told += check_standings(game, played), check_awards(game, played), check_totals(game)
        game.correct()
        told += check_awards(game, played), check_totals(game)
        game.rest()
    told += [check_report(game, played) for played in game.matches]
    return [*told, check_progress(game), check_sets(game)], game.tally


def test_the_room_agrees_with_the_tally_and_a_bad_network_changes_nothing():
    used = Counter()
    for seed in SEEDS:
        try:
            calm, _ = play_and_check(seed, bad_network=False)
            stormy, tally = play_and_check(seed, bad_network=True)
            for one, other in zip(calm, stormy, strict=True):
                assert one == other
        except Exception as error:
            error.add_note(f"with seed {seed}")
            raise
        used += tally
    assert used.keys() >= MIXED_IN
    assert sum(kind.startswith("certificate") for kind in used) >= 10
    assert sum(kind.startswith("award") for kind in used) >= 5
