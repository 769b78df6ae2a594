"""The promises, checked between what the clients were told and what the reports say in the end."""

from collections import defaultdict
from itertools import combinations

from race24_server.game.state import set_of

ONE_WINNER = "at most one winner a round"
SCORES = "scores equal to the announced results"
ACCEPTED = "every accepted answer counted once"
ENDS = "every match ends"
SAME_HAND = "each player returns to the hand that they had"


def is_at_rest(clients):
    """All who are left have heard the same match finish, and have a verdict on every answer."""
    here = [client for client in clients if not client.has_left]
    return len({client.finished for client in here}) == 1 and all(
        client.is_in and client.phase == "finished" and not client.unanswered for client in here
    )


def broken_promises(clients, reports):
    """For one room, each promise that was broken, with its first example."""
    broken = {}
    reports = {report["match"]: _as_dealt(report) for report in reports}
    for promise, check in (
        (ONE_WINNER, _second_winners),
        (SCORES, _wrong_scores),
        (ACCEPTED, _miscounted_answers),
        (ENDS, _loose_ends),
        (SAME_HAND, _changed_hands),
    ):
        if example := next(check(clients, reports), None):
            broken[promise] = example
    return broken


def _as_dealt(report):
    """With all divisions' players, and their answers in the order in which they got the hands."""
    report["players"] += [row for other in report["other_divisions"] for row in other["players"]]
    for row in report["players"]:
        dealt = (attempt for attempt in row["answers"] if attempt["number"])
        row["answers"] = sorted(dealt, key=lambda attempt: attempt["number"])
    return report


def _changed_hands(clients, reports):
    """A run's hand may also give way to the next only by its player's own answer or pass."""
    for client in clients:
        dealt = {}
        for match, deal in client.heard:
            if deal["type"] == "deal":
                hand = deal["round"], deal["cards"]
                if dealt.setdefault((match, deal["number"]), hand) != hand:
                    yield f"{client.name} had {dealt[match, deal['number']]}, and then {hand}"
                before = "worth" in deal and dealt.get((match, deal["number"] - 1))
                if before and before[0] not in {*client.answered, *client.passed}:
                    yield f"{client.name} lost the hand {before}"


def _results(client):
    """With those that came in a welcome. Each has the number of its match, and the view."""
    for match, message in client.heard:
        if message["type"] == "result":
            yield match, message, message.view
        elif message["type"] == "welcome" and (result := message.view.get("result")):
            yield from [(match, result, message.view)] * (not set_of(result["round"]))


def _own_finish(finished):
    return finished.view.get("me", {}).get("finish")


def _row(reports, match, seat):
    rows = reports[match]["players"] if match in reports else ()
    return next((row for row in rows if row["id"] == seat), {"answers": [], "score": 0})


def _was_solved(attempt):
    return attempt["outcome"] in ("solved", "helped")


def _second_winners(clients, reports):
    at_tables = any(report["mode"] == "tables" for report in reports.values())
    announced = defaultdict(dict)
    for client in clients:
        rounds = [result["round"] for result in client.all_of("result")]
        if len(rounds) != len(set(rounds)):
            yield f"{client.name} heard a round close twice: {rounds}"
        for _, result, _ in _results(client):
            solvers = {time["id"] for time in result.get("times", ())}
            announced[result["round"]][result["winner"]] = solvers
    for round_id, winners in announced.items():
        for one, other in combinations(winners, 2):
            if not at_tables or winners[one] & winners[other]:
                yield f"round {round_id} was given to {one} and to {other}"
    heard = (told for client in clients for told in _results(client))
    ties = {(match, one["number"]): one["tied"] for match, one, _ in heard if "tied" in one}
    for report in reports.values():
        for index in range(len(report["hands"]) if report["mode"] == "first" else 0):
            points = [row["answers"][index]["points"] for row in report["players"]]
            if sum(points) > ties.get((report["match"], index + 1), 1):
                yield f"hand {index + 1} of match {report['match']} gave the points {points}"


def _wrong_scores(clients, reports):
    for report in reports.values():
        for row in report["players"]:
            if row["score"] != sum(attempt["points"] for attempt in row["answers"]):
                yield f"the rounds do not add up to the score: {row}"
    for client in clients:
        for match, result, view in _results(client):
            if (you := view.get("mine", {}).get("result")) is not None:
                answers = _row(reports, match, client.id)["answers"][: result["number"]]
                points = [attempt["points"] for attempt in answers] or [0]
                if (you.get("points", 0), view["me"]["score"]) != (points[-1], sum(points)):
                    yield f"{client.name} heard {you} in round {result['round']}, but has {points}"
        for finished in client.all_of("finished"):
            score = _row(reports, finished["match"], client.id)["score"]
            if (you := _own_finish(finished)) and you["score"] != score:
                yield f"{client.name} finished with {you}, but has {score}"


def _miscounted_answers(clients, reports):
    for client in clients:
        counted = {
            (match, number)
            for match in reports
            for number, attempt in enumerate(_row(reports, match, client.id)["answers"], 1)
            if _was_solved(attempt)
        }
        for verdict in client.all_of("verdict"):
            if verdict["status"] == "accepted" and client.answered[verdict["round"]] not in counted:
                yield f"{client.name}'s accepted answer in round {verdict['round']} is gone"
        if invented := counted - set(client.answered.values()):
            yield f"{client.name} never sent answers to {invented}"
        for finished in client.all_of("finished"):
            solved = sum(match == finished["match"] for match, _ in counted)
            if (you := _own_finish(finished)) and you["solved"] != solved:
                yield f"{client.name} finished with {you}, but solved {solved}"


def _loose_ends(clients, reports):
    for client in clients:
        for error in client.all_of("error"):
            if error["code"] == "server_error":
                yield f"{client.name} got {error}"
        matches = [finished["match"] for finished in client.all_of("finished")]
        if len(matches) != len(set(matches)):
            yield f"{client.name} heard a match end twice: {matches}"
    if not is_at_rest(clients):
        here = [client for client in clients if not client.has_left]
        yield "stuck: " + str({(c.is_in, c.phase, c.finished, len(c.unanswered)) for c in here})
    for report in reports.values():
        if not report["finished"]:
            yield f"match {report['match']} is not finished"
