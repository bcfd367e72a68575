"""An agent's turn at a board, cut into slices short enough to share a thread fairly."""

import functools
import time
from dataclasses import dataclass, field

from ...agents.past import Past
from ...agents.roster import make_visitors_agent
from ...engine.game import Game, State
from ..matches.match import Place
from ..matches.setup import Seat

MOST_MOVES = 250  # recording more at once would hold up the event loop
_SLICE_SECONDS = 0.02

_rungs_agent = functools.lru_cache(maxsize=128)(make_visitors_agent)  # others' agents never push these out


@dataclass(frozen=True)
class Thought:
    """A request for up to `moves` moves. It has its own copy of the state, so it can run on any thread."""

    game: Game
    state: State
    seat: Seat
    place: Place
    moves: int
    past: Past = field(default_factory=dict)

    def actions(self) -> list[int]:
        agent = (_rungs_agent if self.seat.rung else make_visitors_agent)(self.game, str(self.seat.agent))
        agent = agent.recalling(self.past)
        deadline = time.monotonic() + _SLICE_SECONDS
        actions: list[int] = []
        while len(actions) < self.moves and (not actions or time.monotonic() < deadline):
            batch = min(1 + len(actions) // 2, self.moves - len(actions))
            made = agent.play(self.state, [self.place.player], self.seat.seed, batch)["action"].tolist()
            actions += made
            if len(made) < batch:
                break
        return actions
