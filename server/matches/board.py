"""One board of a match: its state now, and a way back to every earlier one."""

from typing import NamedTuple

from ...engine import rules
from ...engine.game import Game, State

_SNAPSHOT_EVERY = 64


class Step(NamedTuple):
    player: int
    action: int


class Board:
    def __init__(self, game: Game, start: State, move_cap: int | None) -> None:
        self.game = game
        self.state = start.copy()
        self.steps: list[Step] = []
        self.version = 0
        """Rises with each step and undo."""
        self.changed_at = 0
        self.was_undone = False
        """Whether the last change was an undo."""
        self._move_cap = move_cap
        self._snapshots = [start]
        self.turn = self.turn_in(start)

    @property
    def moves(self) -> int:
        return int(self.state["moves"])

    def turn_in(self, state: State) -> list[int]:
        """The players to move; none once the board is finished."""
        capped = self._move_cap is not None and state["moves"] >= self._move_cap
        return [] if capped else self.game.to_move(state)

    def play(self, step: Step, tick: int) -> None:
        self.game.step(self.state, *step)
        self.steps.append(step)
        if len(self.steps) % _SNAPSHOT_EVERY == 0:
            self._snapshots.append(self.state.copy())
        self._note_change(tick, was_undone=False)

    def undo(self, tick: int) -> None:
        self.steps.pop()
        del self._snapshots[len(self.steps) // _SNAPSHOT_EVERY + 1 :]
        self.state = self.state_at(len(self.steps))
        self._note_change(tick, was_undone=True)

    def state_at(self, count: int) -> State:
        """A copy of the state after this many steps."""
        state = self._snapshots[count // _SNAPSHOT_EVERY].copy()
        for step in self.steps[count - count % _SNAPSHOT_EVERY : count]:
            rules.step(state, self.game.tables, *step)
        return state

    def _note_change(self, tick: int, *, was_undone: bool) -> None:
        self.version += 1
        self.changed_at, self.was_undone = tick, was_undone
        self.turn = self.turn_in(self.state)
