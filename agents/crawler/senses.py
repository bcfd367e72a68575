"""The Crawler as the planners and the tabular learner see it: the state is its pose, wherever it is."""

from typing import NamedTuple

from ...engine.crawler.rules import ACTIONS, POSES
from ...engine.jit import Record, implements
from ..learn import tabular_senses


class PoseSenses(NamedTuple):
    states: int = POSES
    columns: int = len(ACTIONS)


@implements(tabular_senses.state_key, PoseSenses)
def _state_key(senses: PoseSenses, seen: Record, tables: Record, player: int) -> int:
    return int(seen.pose)


tabular_senses.plays_for_score(PoseSenses)
