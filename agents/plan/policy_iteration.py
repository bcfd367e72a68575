"""Policy iteration: work out what a policy is worth, let each state switch to a better choice, and repeat.

The policy is evaluated by sweeps too, so that its backups can be counted and watched. They stop a little
short of the exact values, which is known as modified policy iteration.
"""

import numpy as np

from ...engine.jit import Array, Record, inline, kernel, layout, new_record
from .mdp import Mdp, q_value
from .planner import Planner

ROUND = layout(
    number=np.int64,  # from 0
    improving=np.bool_,
    sweeps=np.int64,  # of evaluation, in this round
    first_change=np.float64,  # in the first of them
)

_MOST_SWEEPS = 20
_SETTLED = 0.01  # evaluation ends when a sweep changes this little, beside the round's first


@inline
def _end_sweep(progress: Record, this_round: Record) -> None:
    if this_round.improving:
        progress.done = progress.change <= progress.tolerance
        this_round.number += not progress.done
        this_round.improving, this_round.sweeps = False, 0
    else:
        this_round.sweeps += 1
        if this_round.sweeps == 1:
            this_round.first_change = progress.change
        enough = max(_SETTLED * this_round.first_change, progress.tolerance)
        this_round.improving = progress.change <= enough or this_round.sweeps == _MOST_SWEEPS
    progress.next, progress.change = 0, 0.0


@kernel
def _advance(
    mdp: Mdp, values: Array, policy: Array, progress: Record, this_round: Record, backups: int
) -> None:
    for _ in range(backups):
        if progress.done:
            break
        state = progress.next
        value = q_value(mdp, values, policy[state])
        if this_round.improving:
            to_beat = value + progress.tolerance / 2  # switching on a tie could go on for ever
            for choice in range(state * mdp.columns, (state + 1) * mdp.columns):
                rival = q_value(mdp, values, choice)
                if rival > to_beat:
                    policy[state], value, to_beat = choice, rival, rival
        progress.change = max(progress.change, abs(value - values[state]))
        values[state] = value
        progress.backups += 1
        progress.next += 1
        if progress.next == mdp.end:
            _end_sweep(progress, this_round)


class PolicyIteration(Planner):
    title = "Policy iteration"
    most_backups = 600_000_000

    def __init__(self, mdp: Mdp) -> None:
        super().__init__(mdp)
        self.choices = self.opening.policy.copy()
        """The policy so far."""
        self.round = new_record(ROUND)

    def advance(self, backups: int) -> None:
        _advance(self.mdp, self.values, self.choices, self.progress, self.round, backups)

    @property
    def followed(self) -> Array | None:
        return None if self.round["improving"] or self.done else self.choices

    def leanings(self) -> Array:
        return super().leanings() if self.done else self._marked(self.choices)
