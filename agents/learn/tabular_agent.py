"""The agent that plays a Q-table: it looks its state up, and takes the move of highest value."""

from abc import abstractmethod
from typing import Any, NamedTuple

from ...engine.errors import InputError
from ...engine.game import Game, State
from ...engine.jit import Array, Record, implements
from ...engine.specs import Options
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision, Overlay
from ..weights_file import content_hash, find_weights_file, weights_option
from .tabular_senses import column_action, column_action_from_python, state_key, state_key_from_python
from .tabular_table import NO_ROW, QTable, find_row, load_table


class _Memory(NamedTuple):
    senses: Any
    table: QTable


@implements(weigh, _Memory)
def _look_up(brain: _Memory, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    row = find_row(brain.table, state_key(brain.senses, seen, tables, player))
    for column in range(brain.senses.columns):
        action = column_action(brain.senses, seen, tables, player, column)
        values[action] = 0.0 if row == NO_ROW else brain.table.values[row, column]


class TabularOptions(Options):
    weights: str = weights_option("qlearning")


class TabularAgent(CompiledAgent):
    name = "qlearning"
    options_type = TabularOptions

    def __init__(self, game: Game, options: TabularOptions) -> None:
        super().__init__(game, options)
        path = find_weights_file(game.name, self.name, options.weights)
        self.table, keying = load_table(path, game.name)
        self.senses, self._hash = self.senses_for(keying), content_hash(path)
        if self.senses is None or self.table.values.shape[1] != self.senses.columns:
            raise InputError(f"{path} was learned with {keying}, which does not fit {game.spec}")

    @abstractmethod
    def senses_for(self, keying: str) -> Any:
        """The senses of a learner with this `keying`, or None if its table cannot play this game."""

    @abstractmethod
    def describe(self, seen: State, player: int) -> tuple[str, list[Overlay]]:
        """The state that it is in, as a sentence and on the board."""

    @property
    def content_hash(self) -> str:
        return self._hash

    def new_brain(self) -> _Memory:
        return _Memory(self.senses, self.table)

    def explain(
        self, brain: _Memory, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        situation = self.senses, seen, self.game.tables, player
        row = find_row(self.table, state_key_from_python(*situation))
        columns = {
            column_action_from_python(*situation, column): column for column in range(self.senses.columns)
        }
        for candidate in candidates:
            candidate.visits = 0 if row == NO_ROW else int(self.table.visits[row, columns[candidate.action]])
            if row != NO_ROW and not candidate.visits:
                candidate.caveat = (
                    "It never tried this move in this state, so the value is the one it began with."
                )
        note, overlays = self.describe(seen, player)
        if row == NO_ROW:
            note += " It never met this state in training, so it drew lots."
        return Decision(action, candidates, "expected reward (Q-value)", note, overlays=overlays)
