"""One board of a match: its state now, and a way back to every earlier one."""

import functools
import itertools
from collections import deque
from typing import NamedTuple

from ...agents.past import RECALLED, Past
from ...engine import rules
from ...engine.game import Game, Json, State
from ...engine.records import copy_of
from ...engine.rules import RIVAL

SNAPSHOT_EVERY = 64
_LATEST_BYTES = 16_000


class Step(NamedTuple):
    player: int
    action: int


_shared_step = functools.lru_cache(maxsize=4096)(Step)  # a long match would else be mostly copies of a few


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
        kept = max(_LATEST_BYTES // start.nbytes, 1 + RECALLED * game.players)  # so that few looks replay
        self._latest = deque([start], maxlen=kept)
        self.drawn: dict[str, tuple[object, Json]] = {}
        """What frames last showed of it, and for what."""
        self._stats: Json | None = None
        self._read_state()

    @property
    def stats(self) -> Json:
        if self._stats is None:
            self._stats = self.game.stats(self.state)
        return self._stats

    @property
    def settled_at(self) -> int:
        """When its last change has played out on screen."""
        return self.changed_at + self.game.settling_ms(self.state)

    def turn_in(self, state: State) -> list[int]:
        """The players to move; none once the board is finished."""
        capped = self._move_cap is not None and state["moves"] >= self._move_cap
        return [] if capped else self.game.to_move(state)

    def legal_actions(self, player: int) -> list[int]:
        if player not in self._legal:
            self._legal[player] = self.game.legal_actions(self.state, player)
        return self._legal[player]

    def check(self, player: int, action: int) -> None:
        if not (player in self.turn and action in self.legal_actions(player)):
            self.game.check(self.state, player, action)  # which says what is wrong

    def play(self, step: Step, tick: int) -> None:
        if step.player != RIVAL:
            self.check(*step)
        self._latest.append(self._after(self.state, [step]))
        self.steps.append(_shared_step(*step))
        if len(self.steps) % SNAPSHOT_EVERY == 0:
            self._snapshots.append(self._latest[-1])
        self._note_change(tick, was_undone=False)

    def undo(self, tick: int) -> None:
        self.steps.pop()
        self._latest.pop()
        del self._snapshots[len(self.steps) // SNAPSHOT_EVERY + 1 :]
        if not self._latest:
            self._latest.append(self._replayed_to(len(self.steps)))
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
        return self._latest[-1 - back] if back < len(self._latest) else self._replayed_to(count)

    def past_at(self, count: int, player: int) -> Past:
        """What an agent may recall when it moves after this many steps."""
        own = (step for step in reversed(range(count)) if self.steps[step].player == player)
        return {player: tuple(map(self.state_at, itertools.islice(own, RECALLED)))[::-1]}

    def stats_at(self, count: int) -> Json:
        return self.stats if count == len(self.steps) else self.game.stats(self.state_at(count))

    def _replayed_to(self, count: int) -> State:
        snapshot, since = divmod(count, SNAPSHOT_EVERY)
        return self._after(self._snapshots[snapshot], self.steps[count - since : count])

    def _after(self, state: State, steps: list[Step]) -> State:
        following, tables = copy_of(state), self.game.tables
        for player, action in steps:
            rules.step(following, tables, player, action)
            if self._dice_seed is not None:  # a state holds its next move's dice, from which events are told
                rules.reseed(following, self._dice_seed + int(following["moves"]))
        return following

    def _note_change(self, tick: int, *, was_undone: bool) -> None:
        self.version += 1
        self.changed_at, self.was_undone = tick, was_undone
        self._read_state()

    def _read_state(self) -> None:
        self.state: State = self._latest[-1]
        """Never changed in place: each step makes a new one."""
        self.moves = int(self.state["moves"])
        self.turn, self.beat = self.turn_in(self.state), self.game.beat(self.state)
        self._stats = None
        self._legal: dict[int, list[int]] = {}
