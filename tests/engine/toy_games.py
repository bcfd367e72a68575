"""Two toy games with different record layouts. Run with their names, it plays a move in each.

Their rules print. That shows whose rules ran, and makes `settle` too large to be inlined, as it is in a real
game: Numba's mix-up happens where one cached kernel calls another by name.
"""

import sys

import numpy as np

from qcade.engine import rules
from qcade.engine.jit import implements, layout, new_record
from qcade.engine.rules import CHANCE, OVER

STATES = {
    "coin": rules.state_layout(streams=1, players=1, coin=np.int64),
    "die": rules.state_layout(streams=1, players=1, spare=np.int64, die=np.int64),
}


@implements(rules.apply, STATES["coin"])
def _call_the_coin(state, tables, player, action):
    state.turn = OVER if player == CHANCE else CHANCE


@implements(rules.sample_chance, STATES["coin"])
def _toss(state, tables):
    print("a", "coin", "is", "tossed")
    return 0


@implements(rules.apply, STATES["die"])
def _call_the_die(state, tables, player, action):
    state.turn = OVER if player == CHANCE else CHANCE


@implements(rules.sample_chance, STATES["die"])
def _roll(state, tables):
    print("a", "die", "is", "rolled")
    return 0


if __name__ == "__main__":
    for name in sys.argv[1:]:
        rules.step(new_record(STATES[name]), new_record(layout(nothing=np.int8)), 0, 0)
    print(f"{rules.step.stats.cache_hits.total()} from the cache")
