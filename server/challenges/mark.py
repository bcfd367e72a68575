"""The mark to beat: a named agent plays a challenge's seed, as blind to its future as anybody else."""

import itertools

from ...agents.roster import make_visitors_agent, roster
from ...engine.registry import make_visitors_game
from ..live.thinking import Thought
from ..matches.match import Entry, Match
from ..matches.setup import agent_seat, fresh_seed
from ..store.challenges import Challenge

_MIDDLE_RUNG = 2


def play_mark(challenge: Challenge) -> Match:
    """It plays a whole game, so call it on a thread."""
    rung = roster(challenge.game).ladders["race"][_MIDDLE_RUNG]
    game = make_visitors_game(challenge.setup.game)
    agent = make_visitors_agent(game, rung.agent)
    seat = agent_seat(agent, fresh_seed()).model_copy(update={"name": rung.name})
    match = Match(
        challenge.setup.model_copy(update={"kind": "watch", "seats": (seat,), "challenge": challenge.id})
    )
    pace_ms = round(1000 * rung.pace)  # which is what holds it back in a game against the clock
    for tick in itertools.count(pace_ms, pace_ms):
        match.enforce_clock(tick)
        if (place := match.place_to_move(0)) is None:
            break
        [action] = Thought(game, match.boards[0].state.copy(), seat, place, 1).actions()
        match.record(Entry(tick, *place, action))
    return match
