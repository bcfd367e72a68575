"""All that a game tells the tabular Q-learner: a NamedTuple of "senses", and three kernels for it.

Besides whatever its kernels need, the NamedTuple has two fields: `columns`, the values in a row, and
`states`, how many keys there can be, or 0 where there are too many to count.
"""

from typing import Any

from ...engine.jit import Record, implements, kernel
from .trial_and_error import PLAYER, reward

__all__ = [
    "column_action",
    "column_action_from_python",
    "plays_for_score",
    "reward",
    "state_key",
    "state_key_from_python",
]


def state_key(senses: Any, seen: Record, tables: Record, player: int) -> int:
    """An int64. Positions with the same key share a row, so the learner cannot tell them apart."""
    raise NotImplementedError


def column_action(senses: Any, seen: Record, tables: Record, player: int, column: int) -> int:
    """The action that a column stands for here. It may be illegal, but each legal one needs a column."""
    raise NotImplementedError


def plays_for_score(owner: type) -> None:
    """Fill in two kernels for these senses: a column is its action, and a reward is the score gained."""

    @implements(column_action, owner)
    def _column_action(senses: Any, seen: Record, tables: Record, player: int, column: int) -> int:
        return column

    @implements(reward, owner)
    def _reward(senses: Any, before: Record, after: Record, tables: Record) -> float:
        return float(after.scores[PLAYER] - before.scores[PLAYER])


# Python cannot call a kernel that games fill in, so these stand in front of them.


@kernel
def state_key_from_python(senses: Any, seen: Record, tables: Record, player: int) -> int:
    return state_key(senses, seen, tables, player)


@kernel
def column_action_from_python(senses: Any, seen: Record, tables: Record, player: int, column: int) -> int:
    return column_action(senses, seen, tables, player, column)
