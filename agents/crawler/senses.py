"""The Crawler as the planners and the tabular learner see it: the state is its pose, wherever it is."""

from typing import NamedTuple

from ...engine.crawler.rules import ACTIONS, POSES, ROBOT
from ...engine.jit import Record, implements
from ..learn import tabular_senses


class PoseSenses(NamedTuple):
    states: int = POSES
    columns: int = len(ACTIONS)


@implements(tabular_senses.state_key, PoseSenses)
def _state_key(senses: PoseSenses, seen: Record, tables: Record, player: int) -> int:
    return int(seen.pose)


@implements(tabular_senses.column_action, PoseSenses)
def _column_action(senses: PoseSenses, seen: Record, tables: Record, player: int, column: int) -> int:
    return column


@implements(tabular_senses.reward, PoseSenses)
def _reward(senses: PoseSenses, before: Record, after: Record, tables: Record) -> float:
    return float(after.scores[ROBOT] - before.scores[ROBOT])
