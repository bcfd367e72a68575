"""What a user's own agent is given: one position, and the means to look ahead from it."""

import functools
import numbers
from collections.abc import Callable

import numpy as np

from ..engine.errors import InputError, shorten, unknown
from ..engine.game import MAX_SEED, Game, Json, State
from ..engine.jit import Array
from ..engine.rules import CHANCE


class Turn:
    """A position as one player sees it. It never changes, and holds nothing of the real game's future."""

    def __init__(self, game: Game, seen: State, player: int, parent: "Turn | None" = None) -> None:
        self._game, self._state = game, seen
        self._dice: Callable[[], np.random.Generator] = (
            parent._dice if parent else functools.cache(lambda: np.random.default_rng(seen["rng"]))
        )
        self.player = player
        """You, also while looking ahead at another player's move."""
        self.score: float = seen["scores"][player].item()
        self.points: float = self.score - parent.score if parent else 0
        """What you gained on the step that led here from the turn before."""

    def __repr__(self) -> str:
        return self.text

    @property
    def game(self) -> str:
        """Its name, for an agent that plays several."""
        return self._game.name

    @property
    def view(self) -> Json:
        """The board in the parts that a browser draws."""
        return self._game.view(self._state)

    @property
    def rng(self) -> np.random.Generator:
        """Your dice. They depend on your seed and the move number alone, so a game can be repeated."""
        return self._dice()

    @property
    def observation(self) -> Array:
        return self._game.observe(self._state, self.player)

    @property
    def text(self) -> str:
        """The position as `qcade explain --position` reads it."""
        return self._game.to_text(self._state)

    @property
    def stats(self) -> dict[str, int]:
        return self._game.stats(self._state)

    @property
    def over(self) -> bool:
        return self._game.is_over(self._state)

    @property
    def to_move(self) -> int | None:
        """The player to move; None when chance is, or when the game is over."""
        movers = self._game.to_move(self._state)
        if self.player in movers:
            return self.player
        return None if movers in ([], [CHANCE]) else movers[0]

    @property
    def legal_actions(self) -> list[int]:
        """Of the player to move. Empty when the game is over."""
        return self._game.legal_actions(self._state, self._mover())

    @property
    def labels(self) -> tuple[str, ...]:
        """The name of each action number, legal or not, of the player to move."""
        return _labels(self._game, self._mover())

    def action(self, choice: object) -> int:
        """The action number that a number or a label stands for."""
        labels = self.labels
        if isinstance(choice, str):
            if choice not in labels:
                raise unknown("move", str(choice), labels)
            return labels.index(choice)
        if isinstance(choice, bool) or not isinstance(choice, numbers.Integral):
            raise InputError(f"a move is an action number or a label, not {shorten(choice)}")
        if not 0 <= int(choice) < len(labels):
            raise InputError(f"an action is 0 to {len(labels) - 1}, not {shorten(int(choice))}")
        return int(choice)

    def after(self, move: int | str) -> "Turn":
        """The turn right after a legal move, before any luck. Its `points` are what the move scored."""
        return self._following(self._game.after(self._state, self._mover(), self.action(move)))

    def outcomes(self) -> list[tuple[float, "Turn"]]:
        """Each thing that chance can do now, as (probability, turn). Just this turn where it has no say."""
        listed = self._game.outcomes(self._state).items()
        return [(p, self._following(self._game.after(self._state, CHANCE, luck))) for luck, p in listed] or [
            (1.0, self._following(self._state))
        ]

    def step(self, move: int | str) -> "Turn":
        """The turn after a legal move and the luck that follows it, drawn afresh from `rng`."""
        state = self._game.concealed(self._state, self.player, int(self.rng.integers(MAX_SEED)))
        self._game.step(state, self._mover(), self.action(move))
        return self._following(state)

    def _following(self, state: State) -> "Turn":
        return Turn(self._game, state, self.player, self)

    def _mover(self) -> int:
        mover = self.to_move
        if mover is None and not self.over:
            raise InputError("chance moves next; go on from turn.outcomes(), or use turn.step(move)")
        return self.player if mover is None else mover


@functools.lru_cache(maxsize=64)
def _labels(game: Game, player: int) -> tuple[str, ...]:
    return tuple(game.label(player, action) for action in range(game.action_count(player)))
