"""Which agent grades a game's moves, and how its values become verdicts."""

import functools
import tomllib
from typing import Literal, NamedTuple, get_args

import numpy as np
from pydantic import BaseModel, ConfigDict

from ...agents.roster import make_visitors_agent
from ...engine.cache import ROOT
from ...engine.game import Game, State
from ...engine.registry import GAMES

Verdict = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
SLIPS = VERDICTS[2:]

_SEED = 0  # that of any opinion, so that the inspector shows the very numbers behind a grade
_DECISIVE = 1e7  # agents give a certain win or loss a value at least this large
_AS_GOOD = 0.1  # a move within this share of an inaccuracy counts as the best
_COSTS = 0, 0, 0.25, 0.5, 1  # of nothing given away, and where each verdict after the first begins


class Judgement(NamedTuple):
    verdict: Verdict
    loss: float
    """The best move's value less this one's."""
    fatal: bool
    """It loses outright, and another move did not."""
    cost: float
    """The loss on a scale that all games share, from 0 to 1."""
    stake: float
    """What a legal move picked at random would have cost, on average; 0 if there was no real choice."""
    best: int


class Examiner(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    when: dict[str, int | str] = {}
    """The game's options under which it grades."""
    player: int | None = None
    agent: str
    unit: str
    limits: tuple[float, float, float]
    """The losses at which an inaccuracy, a mistake and a blunder begin."""
    apart: int
    """Slips fewer moves apart than this are one moment."""
    fatal: float = _DECISIVE
    """A value this far below zero is a certain loss."""

    def judge(self, game: Game, state: State, player: int, action: int) -> Judgement:
        """The agent gets a concealed copy of the state, so luck that followed plays no part."""
        values = make_visitors_agent(game, self.agent).values(state, player, _SEED)
        legal = values[values > -np.inf]
        best, value = float(legal.max()), float(values[action])
        loss, starts = self._loss(best, value), (_AS_GOOD * self.limits[0], *self.limits)
        verdict = VERDICTS[sum(loss >= start for start in starts)]
        losses = [loss, *(self._loss(best, other) for other in legal.tolist())]
        cost, *costs = np.interp(losses, (0, *starts), _COSTS).tolist()
        is_only_way = value > -self.fatal and (legal > -self.fatal).sum() == 1
        is_fatal = value <= -self.fatal < best
        stake = 0 if is_only_way else sum(costs) / len(costs)
        return Judgement(verdict, loss, is_fatal, cost, stake, int(values.argmax()))

    def _loss(self, best: float, value: float) -> float:
        if best <= -self.fatal:  # all was lost already
            return 0
        if best >= _DECISIVE and value > -self.fatal:  # the finish came into view, and is only put off
            return 0 if value >= _DECISIVE else self.limits[0]
        return best - value


@functools.lru_cache(maxsize=64)
def examiner_for(game: Game, player: int) -> Examiner:
    """The first in the game's `examiners.toml` that fits its options and this player."""
    options = game.options.model_dump()
    return next(
        examiner
        for examiner in _examiners(game.name)
        if examiner.player in (None, player) and examiner.when.items() <= options.items()
    )


@functools.cache
def _examiners(game_name: str) -> list[Examiner]:
    text = (ROOT / "agents" / GAMES[game_name].folder / "examiners.toml").read_text("utf-8")
    return list(map(Examiner.model_validate, tomllib.loads(text)["examiner"]))
