"""A game's MDP, found by playing every move and every outcome through the game's own kernels.

The game supplies the senses of `learn/tabular_senses.py`, so a planner solves the very problem that the
tabular learner faces. Their keys must tell apart any two positions whose futures differ.
"""

from typing import Any, NamedTuple

import numpy as np

from ...engine import rules
from ...engine.errors import InputError
from ...engine.game import Game, State
from ...engine.jit import Array, Record, inline, kernel
from ...engine.rules import CHANCE, OVER
from ..learn.tabular_senses import column_action, reward, state_key, state_key_from_python
from ..learn.tabular_table import NO_ROW, QTable, add_row, find_row, new_table
from ..learn.trial_and_error import PLAYER
from .mdp import Mdp

MOST_STATES = 1_000_000

_ENDED = -1
_ROOMY, _TOO_MANY_STATES, _TOO_MANY_OUTCOMES = range(3)


class Model(NamedTuple):
    mdp: Mdp
    game: Game
    senses: Any
    states: Array
    """A position for each of the MDP's states."""
    lookup: QTable
    """Its rows are the states, so `lookup.keys` matches them to a learner's."""

    def find(self, state: State) -> int:
        """The number of this position's state, or NO_ROW."""
        return find_row(self.lookup, state_key_from_python(self.senses, state, self.game.tables, PLAYER))


class _Survey(NamedTuple):
    lookup: QTable
    states: Array
    first: Array
    chances: Array
    rewards: Array
    targets: Array
    stack: Array
    """Positions that chance has yet to settle. A kernel cannot call itself."""
    stack_chances: Array
    legal: Array
    odds: Array


@kernel
def _number(senses: Any, survey: _Survey, state: Record, tables: Record) -> int:
    """Of this position's state. A new one joins the end of the list, unless that is full."""
    state.turn, state.cut_off = 1 << PLAYER, False  # a game that was cut off is valued as if it went on
    key = state_key(senses, state, tables, PLAYER)
    row = find_row(survey.lookup, key)
    if row == NO_ROW:
        row = add_row(survey.lookup, key)
        if row != NO_ROW:
            survey.states[row] = state
    return row


@inline
def _branch(survey: _Survey, top: int, tables: Record) -> int:
    """Replace the position on top of the stack with each of chance's answers. Returns the new height."""
    rules.list_outcomes(survey.stack[top], tables, survey.odds)
    spare, chance = len(survey.stack) - 1, survey.stack_chances[top]
    survey.stack[spare] = survey.stack[top]
    for luck in range(len(survey.odds) - 1, -1, -1):
        if survey.odds[luck] > 0:
            survey.stack[top], survey.stack_chances[top] = survey.stack[spare], chance * survey.odds[luck]
            rules.apply(survey.stack[top], tables, CHANCE, luck)
            top += 1
    return top


@kernel
def _explore(senses: Any, survey: _Survey, starts: Array, tables: Record) -> int:
    """A breadth-first search from the starts. Returns _ROOMY, or what it ran out of room for."""
    for start in range(len(starts)):
        _number(senses, survey, starts[start], tables)
    row = count = 0
    while row < survey.lookup.used[0]:
        state = survey.states[row]
        rules.mark_legal(state, tables, PLAYER, survey.legal)
        for column in range(senses.columns):
            action, height = column_action(senses, state, tables, PLAYER, column), 0
            if survey.legal[action]:
                survey.stack[0], survey.stack_chances[0], height = state, 1.0, 1
                rules.apply(survey.stack[0], tables, PLAYER, action)
            while height:
                if count == len(survey.targets) or height + len(survey.odds) >= len(survey.stack):
                    return _TOO_MANY_OUTCOMES
                height -= 1
                after = survey.stack[height]
                if after.turn == CHANCE:
                    height = _branch(survey, height, tables)
                    continue
                survey.chances[count] = survey.stack_chances[height]
                survey.rewards[count] = reward(senses, state, after, tables)
                survey.targets[count] = _ENDED
                if after.turn != OVER or after.cut_off:
                    survey.targets[count] = _number(senses, survey, after, tables)
                    if survey.targets[count] == NO_ROW:
                        return _TOO_MANY_STATES
                count += 1
            survey.first[row * senses.columns + column + 1] = count
        row += 1
    return _ROOMY


def build_model(game: Game, senses: Any, starts: Array, discount: float) -> Model:
    """Of every state that can follow these positions. They come first, in order, and each awaits a move."""
    rows, breadth = max(len(starts), senses.states, 64), 4
    while True:
        survey = _new_survey(game, senses.columns, rows, breadth)
        shortage = _explore(senses, survey, starts.copy(), game.tables)
        if shortage == _ROOMY:
            break
        if shortage == _TOO_MANY_OUTCOMES:
            breadth *= 2
        elif rows < MOST_STATES:
            rows = min(4 * rows, MOST_STATES)
        else:
            raise InputError(f"{game.spec} has over {MOST_STATES:,} states, which is too many to plan over")
    end = int(survey.lookup.used[0])
    first = survey.first[: end * senses.columns + 1]
    chances, rewards, targets = (
        each[: first[-1]] for each in (survey.chances, survey.rewards, survey.targets)
    )
    targets = np.where(targets == _ENDED, end, targets)
    # Numba indexes faster by unsigned numbers, which it need not test for counting from the back.
    mdp = Mdp(
        end, senses.columns, discount, first.astype(np.uint32), chances, rewards, targets.astype(np.uint32)
    )
    return Model(mdp, game, senses, survey.states[:end], survey.lookup)


def _new_survey(game: Game, columns: int, rows: int, breadth: int) -> _Survey:
    """With room for `breadth` outcomes of the average choice, and as many turns of chance in a row."""
    outcomes, height = rows * columns * breadth, breadth * game.action_count(CHANCE) + 2
    return _Survey(
        new_table(rows, 0),
        np.zeros(rows, game.blank.dtype),
        np.zeros(rows * columns + 1, np.int64),
        np.zeros(outcomes),
        np.zeros(outcomes),
        np.zeros(outcomes, np.int64),
        np.zeros(height, game.blank.dtype),
        np.zeros(height),
        np.zeros(game.action_count(PLAYER), np.bool_),
        np.zeros(game.action_count(CHANCE)),
    )
