"""Today's scores at the booth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Played(NamedTuple):
    turn: str
    player: str
    name: str | None
    game: str
    kind: str
    rung: int
    match_id: str
    score: int
    points: float


@dataclass(frozen=True)
class Scores:
    played: Sequence[Played]
    people: int
    machines: int
    best: list[Played]
    """Each named player's best match, ranked."""


def scores_of(played: Sequence[Played]) -> Scores:
    """`played` is in order of time, which breaks ties.

    Scores in different contests do not compare, so the result and the opponent's rung rank first.
    """
    top: dict[tuple[str, str], int] = {}
    for match in played:
        top[match.game, match.kind] = max(top.get((match.game, match.kind), 1), match.score)

    def merit(match: Played) -> tuple[float, int, float]:
        beaten = match.rung if match.points else 0
        return match.points, beaten, match.score / top[match.game, match.kind]

    best: dict[str, Played] = {}
    for match in sorted(played, key=merit, reverse=True):
        if match.name is not None:
            best.setdefault(match.player, match)
    wins = [match.points for match in played]
    return Scores(played, wins.count(1), wins.count(0), list(best.values()))
