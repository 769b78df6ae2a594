"""What each player made of each hand of a match or a set."""

from collections.abc import Iterable

from ..game.attempts import attempt_of
from ..game.matches.choosing import may_spoil
from ..game.state import Contest, Match, Room, Round, SeatId, Turn
from ..protocol import outgoing as out
from ..protocol.bodies import Feat
from ..reports.feats import own_feats
from ..reports.played import cached_infix


class Recaps:
    """The hands of a match or a set, read once, from which any seat's recap can be made."""

    def __init__(self, contest: Contest, hands: Iterable[Round | Turn]) -> None:
        self._contest = contest
        rules = contest.settings.rules
        self._hands = [
            (one, cached_infix(one.draw.cards, one.draw.solution, rules)) for one in hands
        ]

    def of(self, room: Room, seat: SeatId) -> out.Recap:
        contest = self._contest
        is_secret = may_spoil(room, self._contest)
        attempts = [attempt_of(seat, hand, contest.settings) for hand, _ in self._hands]
        rounds = [
            out.OwnRound(
                round=own.hand_id,
                grade=own.draw.grade,
                outcome=own.outcome,
                number=own.number,
                cards=own.draw.cards,
                solution=None if is_secret else solution,
                solved=own.is_solved,
                ms=own.ms,
                hints=own.hints,
                expression=(
                    cached_infix(own.draw.cards, own.merges, own.rules)
                    if own.merges and not is_secret
                    else None
                ),
                points=own.points,
            )
            for own, (_, solution) in zip(attempts, self._hands, strict=True)
        ]
        feats = [Feat(feat.kind, feat.value) for feat in own_feats(seat, attempts)]
        return out.Recap(contest.number if isinstance(contest, Match) else 0, rounds, feats)
