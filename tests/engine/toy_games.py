"""Two one-move games with different record layouts. Run with their names, it prints what each scores."""

import sys

import numpy as np

from qcade.engine import rules
from qcade.engine.jit import implements, layout, new_record

STATES = {
    "ones": rules.state_layout(streams=1, players=1, ones=np.int64),
    "tens": rules.state_layout(streams=1, players=1, spare=np.int64, tens=np.int64),
}


@implements(rules.apply, "ones")
def _apply_ones(state, tables, player, action):
    state.scores[player] += action


@implements(rules.apply, "tens")
def _apply_tens(state, tables, player, action):
    state.scores[player] += 10 * action


if __name__ == "__main__":
    for name in sys.argv[1:]:
        state = new_record(STATES[name])
        rules.apply_from_python(state, new_record(layout(nothing=np.int8)), 0, 7)
        print(f"{name} scores {state['scores'][0]}")
    print(f"{rules.apply_from_python.stats.cache_hits.total()} from the cache")
