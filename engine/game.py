"""The Python face of a game: checked moves, and everything around the kernels that people read."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeAlias

import numpy as np

from . import rules
from .contest import Contest
from .errors import InputError, shorten
from .jit import Array, Record
from .records import copy_of
from .rules import CHANCE, OVER
from .specs import Options
from .timing import Beat, Timing

State: TypeAlias = Record
Json: TypeAlias = dict[str, Any]

MAX_SEED = 2**53 - 1  # the largest integer that JavaScript holds exactly
RIVALS = "rival_"
"""Where two players score on one board, this goes before the names of the second one's stats."""


@dataclass(frozen=True)
class Observation:
    shape: tuple[int, ...]
    dtype: type[np.number[Any]]
    low: float
    high: float


class Merit(NamedTuple):
    amount: float
    reason: str
    """Why the one who has more of it wins."""


class Game(ABC):
    """One game under one set of options. It holds no state of play, so it can be shared."""

    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    roles: ClassVar[tuple[str, ...]]
    """What each player does, in a word or two."""
    options_type: ClassVar[type[Options]]
    contests: ClassVar[tuple[Contest, ...]]
    step_limit: ClassVar[int]
    """Where a Gymnasium episode is cut off by default."""

    players: int
    observation: Observation
    tables: Record
    blank: State
    """A state that holds only the options. Every game starts as a copy of it."""
    timing: Timing | None = None
    """Set where people play against the clock, and a turn lasts as long as their keys make it."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.spec = options.spec(self.name)
        self.resolved_spec = options.spec(self.name, resolved=True)

    @abstractmethod
    def action_count(self, player: int) -> int:
        """How many action numbers a player, or CHANCE, has."""

    @abstractmethod
    def label(self, player: int, action: int) -> str: ...

    @abstractmethod
    def to_text(self, state: State) -> str:
        """The position without its RNG."""

    @abstractmethod
    def read_text(self, text: str, state: State) -> None:
        """Fill a blank state from position text, or raise an InputError that gives line and column."""

    @abstractmethod
    def view(self, state: State) -> Json:
        """What the browser draws."""

    @abstractmethod
    def events(self, before: State, player: int, action: int, after: State) -> Json:
        """What the browser animates between two states."""

    @abstractmethod
    def picture(self, state: State) -> Array:
        """The board as height × width × RGB bytes."""

    def stats(self, state: State) -> Json:
        """Whole numbers by name, but for the score of a game that pays fractions."""
        return {"score": state["scores"].item(0), "moves": int(state["moves"])}

    @abstractmethod
    def won(self, state: State) -> bool: ...

    def ending(self, state: State) -> str:
        """How a finished game ended, in a few words."""
        return "No moves left"

    def merits(self, state: State) -> list[Merit]:
        """What ranks two solo games from one seed, the first deciding."""
        stats, won = self.stats(state), self.won(state)
        return [
            Merit(stats["score"], "Higher score"),
            Merit(won, "Won its game, on the tie-break"),
            Merit(-stats["moves"], "Won in fewer moves")
            if won
            else Merit(stats["moves"], "Lasted more moves, on the tie-break"),
        ]

    def beat(self, state: State) -> Beat | None:
        """When the next step falls, in a game that steps by the clock."""
        return None

    def settling_ms(self, state: State) -> int:
        """How long the latest move takes to play out on screen. Turn clocks and agents wait for it."""
        return 0

    def survey(self, state: State, player: int, action: int) -> Json | None:
        """Facts about a move, which the inspector shows beside any agent's value for it."""
        return None

    @classmethod
    def browser_tables(cls) -> Json:
        """What a browser needs in order to move pieces by itself."""
        return {}

    @classmethod
    def maze_option(cls, text: str) -> str:
        """The value of the `maze` option that stands for a maze file's text."""
        raise InputError(f"{cls.title} has no mazes")

    @property
    def move_limit(self) -> int:
        """Where an evaluation cuts a game off by default."""
        return self.step_limit

    @property
    def solo_spec(self) -> str:
        """The spec under which one player takes over from this game's positions."""
        return self.options.for_one_player().spec(self.name)

    def new_state(self, seed: int, position: str | None = None) -> State:
        """The start of a game, or a written position with a fresh future."""
        if not 0 <= seed <= MAX_SEED:
            raise InputError(f"a seed is a whole number from 0 to {MAX_SEED}, not {shorten(seed)}")
        if position is None:
            state = copy_of(self.blank)
            rules.begin(state, self.tables, seed)
        else:
            state = self.from_text(position)
            rules.reseed(state, seed)
            rules.settle(state, self.tables)
        return state

    def from_text(self, text: str) -> State:
        state = copy_of(self.blank)
        self.read_text(text, state)
        return state

    def to_move(self, state: State) -> list[int]:
        """The players to move: none when the game is over, and [CHANCE] between a move and its luck."""
        turn = int(state["turn"])
        return [CHANCE] if turn == CHANCE else [p for p in range(self.players) if turn >> p & 1]

    def is_over(self, state: State) -> bool:
        return bool(state["turn"] == OVER)

    def legal_mask(self, state: State, player: int) -> Array:
        mask = np.zeros(self.action_count(player), np.bool_)
        rules.mark_legal_from_python(state, self.tables, player, mask)
        return mask

    def legal_actions(self, state: State, player: int) -> list[int]:
        return list(self.legal_mask(state, player).nonzero()[0].tolist())

    def outcomes(self, state: State) -> dict[int, float]:
        """Each action of CHANCE with its probability; none unless it is to move."""
        probabilities = np.zeros(self.action_count(CHANCE))
        if state["turn"] == CHANCE:
            rules.list_outcomes_from_python(state, self.tables, probabilities)
        return {action: p for action, p in enumerate(probabilities.tolist()) if p}

    def check_turn(self, state: State, player: int) -> None:
        if player not in self.to_move(state):
            raise InputError(
                "the game is over" if self.is_over(state) else f"it is not player {player}'s turn"
            )

    def check(self, state: State, player: int, action: int) -> None:
        self.check_turn(state, player)
        if not 0 <= action < self.action_count(player):
            raise InputError(f"an action is 0 to {self.action_count(player) - 1}, not {shorten(action)}")
        if not self.legal_mask(state, player)[action]:
            raise InputError(f"{self.label(player, action)} is not legal in this position")

    def step(self, state: State, player: int, action: int) -> None:
        """Play an action, and the luck that follows it, in place."""
        self.check(state, player, action)
        rules.step(state, self.tables, player, action)

    def after(self, state: State, player: int, action: int) -> State:
        """A new state with one action of a player or of CHANCE played, and no luck drawn."""
        self.check(state, player, action)
        following = copy_of(state)
        rules.apply_from_python(following, self.tables, player, action)
        return following

    def observe(self, state: State, player: int) -> Array:
        observation = np.empty(self.observation.shape, self.observation.dtype)
        rules.observe_from_python(state, self.tables, player, observation)
        return observation

    def concealed(self, state: State, player: int, agent_seed: int) -> State:
        """The copy that an agent gets. Its RNG depends on the agent's seed and the move number alone."""
        copy = copy_of(state)
        rules.conceal(copy, self.tables, player, agent_seed)
        return copy
