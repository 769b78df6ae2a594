"""How a match ended: its part of the view, and the answers to what pages then ask."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from ..game.modes import mode_of
from ..game.parts import Named, Scorer
from ..game.seats import teams
from ..game.sight import Sight, front_half, named, shown_name
from ..game.state import Match, Ms, Room
from ..protocol.outgoing import Award, Awards, Everybody
from ..protocol.view import Finished, Leader, Night, Player
from ..reports.feats import Feat
from .room import shown_settings
from .scene import SHOWN, Ranking, Scene, shown_extra_time

MOST_LISTED = 200
REVEAL_STEP = 2000

ONE_SIDED = 1.35
"""A champion with this many times the runner-up's points, and three more, had it too easy."""

_CLOCKS_AGREE = 60_000


def finished(scene: Scene, sight: Sight) -> Finished | None:
    room = scene.room
    if room.running:
        return None
    ranking = scene.ranking.within(sight)
    match = ranking.match
    if not match:
        return None
    mode = mode_of(match.settings)
    leaders = ranking.leaders(match, sight)
    team_scores = ranking.teams if sight.sees_ranking else []
    champion = match.champion if sight.sees_ranking else None
    if champion and not shown_name(room, champion):
        champion = None
    final = mode.final_scores(match) if champion else {}
    most = min(SHOWN, ranking.front_half) if ranking.names_only_the_front(sight) else SHOWN
    # A match that seems to have ended in the future did so under a wrong date.
    is_long_over = scene.now < match.finished_at - _CLOCKS_AGREE
    return Finished(
        match=match.number,
        champion=named(Named, room, champion) if champion else None,
        winning_teams=teams.winners(team_scores),
        leaders=leaders,
        teams=team_scores,
        players=max(len(ranking.places), *ranking.places.values(), 0),
        decided_by=mode.decided_by(match, ranking.order) if champion else None,
        final=[named(Scorer, room, seat, score) for seat, score in islice(final.items(), most)],
        settings=replace(shown_settings(match.settings), own_hands=match.own_hands),
        traits=mode.traits,
        one_sided=sight.sees_outcome and _is_one_sided(ranking, match),
        goal=ranking.goal if sight.sees_outcome else None,
        night=_night(scene, sight),
        reveal_at=0 if is_long_over else _reveal_at(ranking, sight, match),
        lobby_at=0 if is_long_over else match.lobby_at,
    )


def _reveal_at(ranking: Ranking, sight: Sight, match: Match) -> Ms:
    """Return when the podium has been revealed, or 0 if it is shown at once.

    There is a step for each place on the podium, the same on every screen.

    A room with no countdown wants no suspense, and after a final everybody knows who won.
    """
    decider = mode_of(match.settings).decided_by(match, ranking.order)
    if match.settings.stages or decider not in ("points", "time"):
        return 0
    steps = sum(match.tallies[seat].score > 0 for seat in ranking.order[:3])
    wants_suspense = match.settings.countdown_seconds and not mode_of(match.settings).traits.private
    if steps > 1 and wants_suspense and match.lobby_at and sight.sees_ranking:
        return match.finished_at + steps * REVEAL_STEP
    return 0


def _is_one_sided(ranking: Ranking, match: Match) -> bool:
    settings = match.settings
    scores = [match.tallies[seat].score for seat in ranking.order[:2]]
    if len(scores) < 2 or settings.handicap or settings.stages:
        return False
    if match.sprint and not settings.levelled:
        return False
    return scores[0] >= max(ONE_SIDED * scores[1], scores[1] + 3)


def _night(scene: Scene, sight: Sight) -> Night | None:
    room = scene.room
    places = scene.ranking.night_places
    if not (room.night and places and sight.sees_outcome):
        return None
    lowest = front_half(places) if sight.front_only else len(places)
    most = SHOWN if sight.sees_ranking else 0
    leaders = [
        named(Leader, room, seat, room.night.points[seat], place)
        for seat, place in islice(places.items(), most)
        if place <= lowest
    ]
    return Night(room.night.matches, leaders)


def everybody(scene: Scene, sight: Sight) -> Everybody:
    """List the standings and who is present. Only the host is told what is hidden or private."""
    room = scene.room
    match = scene.room.match
    ranking = scene.ranking if sight.role == "host" else scene.ranking.within(sight)
    leaders = []
    if match and (sight.role == "host" or sight.sees_ranking):
        best = islice(ranking.places, MOST_LISTED)
        shown = [seat for seat in best if sight.role == "host" or not ranking.is_low(match, seat)]
        if sight.role != "host" and ranking.names_only_the_front(sight):
            shown = [seat for seat in shown if ranking.places[seat] <= ranking.front_half]
        leaders = [ranking.leader(match, seat) for seat in shown]
    here = islice(room.everybody_here.values(), MOST_LISTED)
    extra = shown_extra_time(room, sight)
    present = [named(Player, room, seat.id, seat.team, extra.get(seat.id)) for seat in here]
    return Everybody(leaders, present)


def awards(room: Room, match: int, feats: Iterable[Feat]) -> Awards:
    shown = [
        named(Award, room, feat.seat, feat.kind, feat.value, feat.cards, feat.way)
        for feat in feats
        if feat.kind == "own_way" or not room.settings.hide_ranking
    ]
    return Awards(match, [award for award in shown if award.name])
