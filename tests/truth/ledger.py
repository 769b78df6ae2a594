"""An independent tally of what simulated players did. It uses none of the server's code."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import median

NIGHT = {1: 10, 2: 7, 3: 5, 4: 4, 5: 3, 6: 2}
BEST_FIRST = ["solved", "helped", "missed", "sat_out", "beaten", "absent", "skipped", "unfinished"]
COUNTED = BEST_FIRST[:4]


@dataclass
class Deed:
    """What one name did with one hand. `hand` is the same for all who raced each other on it."""

    hand: object
    cards: tuple
    grade: str
    outcome: str
    ms: int | None = None
    points: int = 0
    tie_ms: int = 0


@dataclass
class Played:
    """One match."""

    number: int
    mode: str
    night: int
    deeds: dict = field(default_factory=dict)
    teams: dict = field(default_factory=dict)
    team_scores: Counter = field(default_factory=Counter)
    removed: set = field(default_factory=set)
    erased: set = field(default_factory=set)
    places: dict = field(default_factory=dict)

    def score(self, name):
        return sum(deed.points for deed in self.deeds[name])

    def places_by_points(self):
        merits = {
            name: (-self.score(name), sum(deed.tie_ms for deed in deeds if deed.points))
            for name, deeds in self.deeds.items()
            if name not in self.removed
        }
        return {
            name: 1 + sum(other < merit for other in merits.values())
            for name, merit in merits.items()
        }

    @property
    def champion(self):
        firsts = [name for name, place in self.places.items() if place == 1]
        return firsts[0] if len(firsts) == 1 and self.score(firsts[0]) else None

    @property
    def is_contested(self):
        return sum(not is_bot(name) for name in self.places) > 1

    def best_of(self, names):
        """Which of one person's names counts in this match."""
        played = [name for name in names if name in self.deeds and name not in self.erased]
        return min(played, key=lambda n: (self.places.get(n, 999), -self.score(n)), default=None)

    def deeds_of(self, names):
        """One person's deeds, with the better one where two of their names had a hand."""
        best = {}
        deeds = (
            deed for name in names if name not in self.erased for deed in self.deeds.get(name, ())
        )
        for deed in sorted(deeds, key=lambda one: (BEST_FIRST.index(one.outcome), one.ms or 0)):
            best.setdefault(deed.hand, deed)
        return list(best.values())


def is_bot(name):
    return name.startswith("🤖")


def points_for(mode, place, helped, boost):
    if mode == "first":
        return 1 if place == 0 else 0
    usual = 1 if helped else {0: 5, 1: 4, 2: 3}.get(place, 2)
    return round(usual * boost / 100)


def counts(deeds):
    outcomes = Counter(deed.outcome for deed in deeds)
    times = [deed.ms for deed in deeds if deed.outcome == "solved"]
    return {
        "played": sum(outcomes[outcome] for outcome in COUNTED),
        "solved": outcomes["solved"],
        "helped": outcomes["helped"],
        "beaten": outcomes["beaten"],
        "median_ms": round(median(times)) if times else None,
    }


def earned(matches, names, night):
    """One person's matches, points and wins, and their points on this night."""
    total = Counter()
    for match in matches:
        if name := match.best_of(names):
            has_placed = match.is_contested and name in match.places and match.score(name)
            total["matches"] += 1
            total["points"] += match.score(name)
            total["wins"] += bool(has_placed) and match.champion == name
            if has_placed and match.night == night:
                total["night"] += NIGHT.get(match.places[name], 1)
    return total


def is_true(kind, value, cards, match, names):
    """Whether this can be said of a person. Players who have since been deleted count too."""
    own = match.deeds_of(names)
    unaided = [deed for deed in own if deed.outcome == "solved"]
    about = [deed for deed in unaided if cards and list(deed.cards) == list(cards)]
    everybody = [deed for deeds in match.deeds.values() for deed in deeds]
    if match.mode == "sprint":  # A bot's hands are its own.
        people = (deeds for name, deeds in match.deeds.items() if not is_bot(name))
        everybody = [deed for deeds in people for deed in deeds]
    theirs = {id(deed) for name in names for deed in match.deeds.get(name, ())}
    others = [deed for deed in everybody if id(deed) not in theirs]
    rivals = [deed for deed in others if about and deed.cards == about[0].cards]
    in_order = "".join(deed.outcome[:2] + " " for deed in sorted(own, key=lambda one: one.hand))
    took_that_long = any(deed.ms == value for deed in about)

    def beats(deeds):
        return all(deed.ms >= value for deed in deeds if deed.outcome == "solved")

    match kind:
        case "fastest":
            return took_that_long and beats(others)
        case "quickest":
            return took_that_long and beats(rivals)
        case "best_time":
            return took_that_long and beats(own)
        case "only_solver":
            return about and not any(deed.outcome in ("solved", "helped") for deed in rivals)
        case "hardest":
            return took_that_long and any(deed.outcome in COUNTED[1:] for deed in rivals)
        case "flawless":
            had = [deed for deed in own if deed.outcome in (*COUNTED, "beaten")]
            return len(unaided) == len(had) == value
        case "streak":
            return "so " * value in in_order.replace("sk ", "")
        case "hard":
            return sum(deed.grade == "hard" for deed in unaided) == value
        case "recovery":
            return took_that_long and "mi so" in in_order.replace("sk ", "")
        case "solved":
            return sum(deed.outcome in ("solved", "helped") for deed in own) == value
        case "unaided":
            return len(unaided) == value
        case "hint":
            return sum(deed.outcome == "helped" for deed in own) == value
        case "tried":
            return sum(deed.outcome in ("missed", "beaten") for deed in own) == value
        case "comeback":
            return _climb(match, match.best_of(names)) >= value
        case "own_way":  # All simulated players answer alike.
            return False
    raise AssertionError(kind)


def _climb(match, name):
    middle = max(deed.hand for deeds in match.deeds.values() for deed in deeds) // 2
    then = {
        one: sum(deed.points for deed in match.deeds[one] if deed.hand <= middle)
        for one in match.places
    }
    return 1 + sum(points > then[name] for points in then.values()) - match.places[name]
