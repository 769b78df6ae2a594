"""What a player made of each hand of a match or a set."""

from collections.abc import Sequence

from ..game.attempts import Attempt
from ..game.matches.hand_rules import may_spoil
from ..game.state import Contest, Match, Merges, Room, SeatId
from ..protocol import outgoing as out
from ..protocol.bodies import Feat
from ..reports.feats import own_feats
from ..reports.played import cached_infix


def recap(room: Room, contest: Contest, seat: SeatId, attempts: Sequence[Attempt]) -> out.Recap:
    is_secret = may_spoil(room, contest)

    def written(attempt: Attempt, merges: Merges | None) -> str | None:
        if is_secret or not merges:
            return None
        return cached_infix(attempt.draw.cards, merges, attempt.rules, grouped=True)

    rounds = [
        out.OwnRound(
            round=own.hand_id,
            grade=own.draw.grade,
            outcome=own.outcome,
            number=own.number,
            cards=own.draw.cards,
            solution=written(own, own.draw.solution),
            solved=own.is_solved,
            ms=own.ms,
            hints=own.hints,
            expression=written(own, own.merges),
            points=own.points,
        )
        for own in attempts
    ]
    feats = [Feat(feat.kind, feat.value) for feat in own_feats(seat, attempts)]
    return out.Recap(contest.number if isinstance(contest, Match) else 0, rounds, feats)
