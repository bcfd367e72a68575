"""Finished matches of any length, played by quick agents."""

import functools
import itertools

from qcade.agents.roster import make_agent
from qcade.engine.registry import make_game
from qcade.server.matches.export import export_match
from qcade.server.matches.match import Entry, Match
from qcade.server.matches.setup import Seat, Setup, agent_seat

from .sheet import SEED

LENGTHS = 200, 2000, 20_000
_FEWER_MOVES = {"tetris": (20, 200, 2000), "match3": (10, 100, 1000)}
_LONG_LIVED = {
    "2048": ("2048", "ntuple"),
    "tetris": ("tetris:mode=endless", "bcts"),
    "snake": ("snake", "hamilton"),
    "pacman": ("pacman:lives=0,levels=99,seconds=3600", "reflex"),
    "match3": ("match3:moves=1000", "regular"),
}
ARCADE = tuple(_LONG_LIVED)


def lengths_of(name: str) -> tuple[int, ...]:
    """A short match, a usual one, and one ten times as long."""
    return _FEWER_MOVES.get(name, LENGTHS)


@functools.cache
def match_file(name: str, moves: int, number: int = 0, *, watched: bool = False) -> bytes:
    """An export of exactly so many moves. Each `number` is another game. A watched one names its agent."""
    spec, player = _LONG_LIVED[name]
    game = make_game(spec)
    agent = make_agent(game, player)
    for seed in itertools.count(SEED + 1000 * number):
        actions = agent.play(game.new_state(seed), [0], seed, moves)["action"].tolist()
        if len(actions) == moves:
            break
    kind, seat = ("watch", agent_seat(agent, seed)) if watched else ("solo", Seat(name="Player"))
    setup = Setup(kind=kind, game=game.resolved_spec, seed=seed, seats=(seat,), move_cap=moves)
    return export_match(Match(setup, (Entry(0, 0, 0, action) for action in actions))).encode()
