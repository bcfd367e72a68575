"""Value iteration: sweep over the states, giving each the best Q-value that the last sweep's values allow."""

from ...engine.jit import Array, Record, kernel
from .mdp import Mdp, best_value
from .planner import Planner


@kernel
def _advance(mdp: Mdp, values: Array, previous: Array, progress: Record, backups: int) -> None:
    for _ in range(backups):
        if progress.done:
            break
        state = progress.next
        values[state] = best_value(mdp, previous, state)
        progress.change = max(progress.change, abs(values[state] - previous[state]))
        progress.backups += 1
        progress.next += 1
        if progress.next == mdp.end:
            progress.done = progress.change <= progress.tolerance
            progress.next, progress.change = 0, 0.0
            for each in range(mdp.end):
                previous[each] = values[each]


class ValueIteration(Planner):
    """After k sweeps from zero, a value is what the best play earns in k moves."""

    title = "Value iteration"
    most_backups = 300_000_000

    def __init__(self, mdp: Mdp) -> None:
        super().__init__(mdp)
        self._previous = self.values.copy()

    def advance(self, backups: int) -> None:
        _advance(self.mdp, self.values, self._previous, self.progress, backups)

    @property
    def sources(self) -> Array:
        return self._previous
