"""One board of a match: its state now, and a way back to every earlier one."""

from collections import deque
from typing import NamedTuple

from ...engine import rules
from ...engine.game import Game, State
from ...engine.rules import RIVAL

SNAPSHOT_EVERY = 64


class Step(NamedTuple):
    player: int
    action: int


class Board:
    def __init__(self, game: Game, start: State, move_cap: int | None, dice_seed: int | None = None) -> None:
        """With a `dice_seed`, each move's chance depends on that and the move's number alone."""
        self._dice_seed = dice_seed
        self.game = game
        self.steps: list[Step] = []
        self.version = 0
        """Rises with each step and undo."""
        self.changed_at = 0
        self.was_undone = False
        """Whether the last change was an undo."""
        self._move_cap = move_cap
        self._snapshots = [start]
        self._latest = deque([start], maxlen=2 * SNAPSHOT_EVERY)  # so that undoing seldom replays
        self.turn, self.beat = self.turn_in(start), game.beat(start)

    @property
    def state(self) -> State:
        """Never changed in place: each step makes a new one."""
        return self._latest[-1]

    @property
    def moves(self) -> int:
        return int(self.state["moves"])

    @property
    def settled_at(self) -> int:
        """When its last change has played out on screen."""
        return self.changed_at + self.game.settling_ms(self.state)

    def turn_in(self, state: State) -> list[int]:
        """The players to move; none once the board is finished."""
        capped = self._move_cap is not None and state["moves"] >= self._move_cap
        return [] if capped else self.game.to_move(state)

    def play(self, step: Step, tick: int) -> None:
        if step.player != RIVAL:
            self.game.check(self.state, *step)
        self._latest.append(self._after(self.state, step))
        self.steps.append(step)
        if len(self.steps) % SNAPSHOT_EVERY == 0:
            self._snapshots.append(self.state)
        self._note_change(tick, was_undone=False)

    def undo(self, tick: int) -> None:
        self.steps.pop()
        self._latest.pop()
        del self._snapshots[len(self.steps) // SNAPSHOT_EVERY + 1 :]
        if not self._latest:
            self._latest.extend(self._replayed_to(len(self.steps)))
        self._note_change(tick, was_undone=True)

    def forget(self, count: int) -> None:
        """Start from after this many steps: a multiple of SNAPSHOT_EVERY, or more than there are."""
        self._snapshots = (
            self._snapshots[count // SNAPSHOT_EVERY :] if count < len(self.steps) else [self.state]
        )
        del self.steps[:count]

    def state_at(self, count: int) -> State:
        """The state after this many steps."""
        back = len(self.steps) - count
        return self._latest[-1 - back] if back < len(self._latest) else self._replayed_to(count)[-1]

    def _replayed_to(self, count: int) -> list[State]:
        states = [self._snapshots[count // SNAPSHOT_EVERY]]
        for step in self.steps[count - count % SNAPSHOT_EVERY : count]:
            states.append(self._after(states[-1], step))
        return states

    def _after(self, state: State, step: Step) -> State:
        following = state.copy()
        rules.step(following, self.game.tables, *step)
        if self._dice_seed is not None:  # a state holds its next move's dice, from which events are told
            rules.reseed(following, self._dice_seed + int(following["moves"]))
        return following

    def _note_change(self, tick: int, *, was_undone: bool) -> None:
        self.version += 1
        self.changed_at, self.was_undone = tick, was_undone
        self.turn, self.beat = self.turn_in(self.state), self.game.beat(self.state)
