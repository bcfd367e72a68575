"""Tabular Q-learning and SARSA, for any game that gives them senses: the settings, schedule and file."""

from abc import abstractmethod
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import Field

from ...engine.errors import InputError
from ...engine.game import Game
from ...engine.specs import Options
from ..weights_file import WEIGHTS_FILE
from .learner import Slice
from .run import OutOfRoomError
from .tabular_table import load_table, new_table, save_table
from .tabular_updates import OWN_CHOICE, UPDATE, Lesson, practise
from .trial_and_error import QLearner


class TabularTraining(Options):
    rule: Literal["qlearning", "sarsa"] = Field(
        "qlearning", description="Whether a move is valued by the best move after it, or by the one made next"
    )
    rate: float = Field(
        1.0, ge=0.0001, le=1, description="α: the share of its error that a value's first update removes"
    )
    rate_decay: float = Field(
        0.6, ge=0, le=1, description="The nth update uses rate / n to this power: 0 is constant, 1 averages"
    )
    discount: float = Field(0.9, ge=0, le=1, description="γ: what a reward is worth one move earlier")
    exploration: float = Field(0.2, ge=0, le=1, description="ε: the share of moves drawn by lot, at first")
    half_life: int = Field(
        500_000, ge=0, le=10**12, description="Moves in which exploration halves; 0 keeps it constant"
    )
    least_exploration: float = Field(0.02, ge=0, le=1, description="Where exploration stops falling")
    start: Literal["zero", "random", "optimistic"] = Field(
        "zero", description="A new state's values: 0, anything within ± start_value, or start_value"
    )
    start_value: float = Field(500, ge=0, le=1e6, description="The size of a random or an optimistic start")
    rows: int = Field(1_000_000, ge=1, le=50_000_000, description="The most states that the table may hold")


class TabularLearner(QLearner):
    name = "qlearning"
    options: TabularTraining
    keying = ""
    """Whatever changes the meaning of a key, in a few words. It is saved with the table."""

    def __init__(self, game: Game, options: TabularTraining, jobs: int) -> None:
        super().__init__(game, options, jobs)
        self.senses = self.new_senses()
        self.table = new_table(min(options.rows, self.senses.states or options.rows), self.senses.columns)
        self.updates = np.zeros(2, UPDATE)
        """At LATEST, the last update that it made."""

    @abstractmethod
    def new_senses(self) -> Any:
        """The NamedTuple that `tabular_senses` describes."""

    @property
    def discount(self) -> float:
        return self.options.discount

    def readings(self) -> dict[str, float]:
        """`coverage` is the share of all possible states that it has met, where they can be counted."""
        met = int(self.table.used[0])
        coverage = {"coverage": met / self.senses.states} if self.senses.states else {}
        return {"exploration": self.exploration, "states": met, **coverage}

    def learn(self, seconds: float) -> Slice:
        if self._must_stop:
            raise OutOfRoomError(
                f"the Q-table is full at {len(self.table.keys):,} states; "
                "raise the option rows, or choose a game with fewer states"
            )
        return super().learn(seconds)

    def practise(self, steps: int, column: int = OWN_CHOICE) -> None:
        """A person steers by giving a column. Where it is not legal, the learner chooses."""
        options, size = self.options, self.options.start_value
        starts = {"zero": (0.0, 0.0), "random": (-size, size), "optimistic": (size, size)}[options.start]
        lesson = Lesson(
            options.rule == "sarsa",
            options.rate,
            options.rate_decay,
            self.discount,
            self.exploration,
            *starts,
            self.game.move_limit,
            np.zeros(self.senses.columns, np.bool_),
            self.updates,
        )
        self._must_stop = not practise(
            self.senses, self.table, lesson, self._bench, self._tally, self.game.tables, steps, column
        )

    def save(self, folder: Path) -> None:
        save_table(folder / WEIGHTS_FILE, self.game.name, self.table, self.keying)

    def restore(self, folder: Path) -> None:
        table, keying = load_table(folder / WEIGHTS_FILE, self.game.name, len(self.table.keys))
        if keying != self.keying or table.values.shape[1] != self.senses.columns:
            raise InputError(f"the table in {folder} was learned with {keying}, not with {self.keying}")
        self.table, self._tally["steps"] = table, table.visits.sum()
