"""Many games at once, each move chosen by a search. The searches ask the network in one batch."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ....engine import rules
from ....engine.bits import count_ones, lowest_one
from ....engine.jit import Array, Record, kernel
from ....engine.rules import OVER
from ...search.tree import NONE
from ..deep.tally import Tally
from .lens import Lens, lead, reward
from .options import GuidedTraining
from .search import Searches, descend, merit, new_searches, plant, take_answer

_NOISE_SHAPE = 3.0  # shared among the legal moves, so that the noise favours a few however many there are


class Round(NamedTuple):
    """One move in each game. All is from the side of the player who made it."""

    seen: Array
    players: Array
    priors: Array
    values: Array
    """The search's, for each action."""
    actions: Array
    rewards: Array
    weights: Array
    """What the next position's value counts for: the discount, or 0 where the game ended."""
    is_stopped: Array
    """The game could have gone on, but had reached its limit of moves."""


@kernel
def _plant_all(searches: Searches, states: Array, tables: Record, seeds: Array) -> None:
    for index in range(len(states)):
        player = lowest_one(states[index].turn)
        searches.roots[index] = states[index]
        rules.conceal(searches.roots[index], tables, player, seeds[index])
        plant(searches, index, tables, player)


@kernel
def _take_answers(searches: Searches, tables: Record) -> None:
    for index in range(len(searches.trees)):
        take_answer(searches, index, tables)


@kernel
def _descend_all(searches: Searches, tables: Record) -> None:
    for index in range(len(searches.trees)):
        descend(searches, index, tables)


@kernel
def _move_all(searches: Searches, states: Array, tables: Record, played: Round) -> None:
    for index in range(len(states)):
        tree, state, player = searches.trees[index], states[index], played.players[index]
        best = child = tree[0].first_child
        while child != NONE:
            option = tree[child]
            played.values[index, option.action] = option.gains / option.visits
            best = child if merit(option) > merit(tree[best]) else best
            child = option.next_sibling
        played.actions[index] = tree[best].action

        before, others_to_choose = lead(state, player, searches.players), count_ones(state.turn) > 1
        rules.step(state, tables, player, played.actions[index])
        if others_to_choose:
            played.weights[index] = 1
        else:
            played.rewards[index] = reward(
                searches.eyes, state, lead(state, player, searches.players) - before
            )
            played.weights[index] = 0 if state.turn == OVER else searches.discount


class SelfPlay(Tally):
    def __init__(self, lens: Lens, options: GuidedTraining, first_seed: int) -> None:
        self._game, self._dice = lens.game, np.random.default_rng(first_seed)
        self._simulations = options.simulations
        self._searches = new_searches(
            lens, options.envs, options.simulations, options.curiosity, options.discount
        )
        self._states = np.zeros(options.envs, lens.game.blank.dtype)
        self._seeds, self._next_seed = np.zeros(options.envs, np.int64), first_seed
        for index in range(options.envs):
            self._begin(index)
        self.latest_wins: deque[bool] = deque(maxlen=200)

    def play(self, network: Callable[[Array], Array], doubt: float) -> Round:
        """Move once in every game."""
        searches, tables, count = self._searches, self._game.tables, len(self._states)
        _plant_all(searches, self._states, tables, self._seeds)
        self._ask(network)
        seen, players = searches.roots.copy(), searches.progress["me"].copy()
        priors = searches.priors[np.arange(count), 0, players]
        searches.priors[np.arange(count), 0, players] = (1 - doubt) * priors + doubt * self._noise(priors > 0)
        for _ in range(max(self._simulations, np.count_nonzero(priors, axis=1).max())):
            _descend_all(searches, tables)
            self._ask(network)

        by_game = (np.zeros(count, kind) for kind in (np.int64, np.float32, np.float32, np.bool_))
        played = Round(seen, players, priors, np.zeros_like(priors), *by_game)
        _move_all(searches, self._states, tables, played)
        is_over = self._states["turn"] == OVER
        played.is_stopped[:] = ~is_over & (self._states["moves"] >= self._game.move_limit)
        ended = np.flatnonzero(is_over | played.is_stopped)
        self.count(count, played.rewards, self._states["scores"][ended, 0])
        for index in ended.tolist():
            self.latest_wins.append(self._game.won(self._states[index]))
            self._begin(index)
        return played

    def _ask(self, network: Callable[[Array], Array]) -> None:
        inputs, answers = self._searches.inputs, self._searches.answers
        answers[:] = network(inputs.reshape(-1, inputs.shape[-1])).reshape(answers.shape)
        _take_answers(self._searches, self._game.tables)

    def _noise(self, legal: Array) -> Array:
        """Dirichlet, over each game's legal moves."""
        drawn = (
            self._dice.gamma(_NOISE_SHAPE / legal.sum(1, keepdims=True), size=legal.shape) + 1e-9
        ) * legal
        shares: Array = drawn / drawn.sum(1, keepdims=True)
        return shares

    def _begin(self, index: int) -> None:
        self._states[index], self._seeds[index] = self._game.new_state(self._next_seed), self._next_seed
        self._next_seed += 1
