"""The kernels that every game fills in, and the moves composed from them.

A state is one record; `tables` is the game's read-only record. Kernels check nothing: `Game` is the checked
way in.
"""

import numpy as np

from .jit import Array, Record, kernel, layout
from .rng import seed_streams

CHANCE = -1
"""The player who rolls the dice, and `state.turn` while it is to move."""
RIVAL = -2
"""The player behind garbage from another board. Its action is how much, and it may come at any time."""
LEARNER = 0
"""The player whose actions an env takes."""
OVER = 0
"""`state.turn` once nobody is to move. Otherwise it has bit `1 << player` set for each player who is."""

_REAL_FUTURE = -1  # agents' copies use the move number as their purpose, so the two never meet


def state_layout(streams: int, players: int, score: object = np.int64, **fields: object) -> np.dtype[np.void]:
    """A game's state: the fields that shared code reads, then its own.

    Each source of chance has a stream. A game that pays fractions makes `score` float64.
    """
    return layout(
        rng=(np.uint64, (streams,)),
        scores=(score, (players,)),  # a player's reward for a move is the change in their score
        moves=np.int64,
        turn=np.int64,
        cut_off=np.bool_,  # it is OVER only because it was getting nowhere
        **fields,
    )


def set_up(state: Record, tables: Record) -> None:
    """Lay out a new game in a state that holds only its options and a fresh RNG."""
    raise NotImplementedError


def mark_legal(state: Record, tables: Record, player: int, mask: Array) -> None:
    """Write, for each of a player's actions, whether it is legal. None is when it is not their turn."""
    raise NotImplementedError


def apply(state: Record, tables: Record, player: int, action: int) -> None:
    """Play one legal action of a player or of CHANCE. Deterministic."""
    raise NotImplementedError


def sample_chance(state: Record, tables: Record) -> int:
    """Draw CHANCE's next action from the state's RNG."""
    raise NotImplementedError


def list_outcomes(state: Record, tables: Record, probabilities: Array) -> None:
    """Write the probability of each of CHANCE's actions."""
    raise NotImplementedError


def observe(state: Record, tables: Record, player: int, observation: Array) -> None:
    """Write what a player sees."""
    raise NotImplementedError


def hide(state: Record, tables: Record, player: int) -> None:
    """Erase what a player may not know, other than the RNG."""
    raise NotImplementedError


@kernel
def settle(state: Record, tables: Record) -> None:
    """Let chance move until a player is to."""
    while state.turn == CHANCE:
        apply(state, tables, CHANCE, sample_chance(state, tables))


@kernel
def step(state: Record, tables: Record, player: int, action: int) -> None:
    apply(state, tables, player, action)
    settle(state, tables)


@kernel
def reseed(state: Record, seed: int) -> None:
    seed_streams(state.rng, seed, _REAL_FUTURE)


@kernel
def begin(state: Record, tables: Record, seed: int) -> None:
    """Start a game in a state that holds only its options."""
    reseed(state, seed)
    set_up(state, tables)
    settle(state, tables)


@kernel
def conceal(state: Record, tables: Record, player: int, agent_seed: int) -> None:
    """Turn a copy of the state into what an agent may see: its own dice, and no hidden facts."""
    seed_streams(state.rng, agent_seed, state.moves * 64 + player)
    hide(state, tables, player)


# Python cannot call a kernel that games fill in, so these stand in front of them.


@kernel
def apply_from_python(state: Record, tables: Record, player: int, action: int) -> None:
    apply(state, tables, player, action)


@kernel
def mark_legal_from_python(state: Record, tables: Record, player: int, mask: Array) -> None:
    mark_legal(state, tables, player, mask)


@kernel
def list_outcomes_from_python(state: Record, tables: Record, probabilities: Array) -> None:
    list_outcomes(state, tables, probabilities)


@kernel
def observe_from_python(state: Record, tables: Record, player: int, observation: Array) -> None:
    observe(state, tables, player, observation)
