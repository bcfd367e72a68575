"""The ladders' agents, as players."""

import functools
from typing import NamedTuple

from ...agents.roster import roster
from ...engine.registry import GAMES, game_type
from ..matches.setup import rung_id


class LadderAgent(NamedTuple):
    player: str
    game: str
    contest: str
    contest_title: str
    rung: int
    name: str
    blurb: str


def title_of(game: str, kind: str) -> str:
    """What a game calls this kind of match."""
    return next((contest.title.lower() for contest in game_type(game).contests if contest.name == kind), kind)


@functools.cache
def rungs_of(game: str) -> dict[str, LadderAgent]:
    """By player id, each ladder's weakest first."""
    agents = [
        LadderAgent(
            rung_id(game, contest, number),
            game,
            contest,
            title_of(game, contest),
            number,
            rung.name,
            rung.blurb,
        )
        for contest, ladder in roster(game).ladders.items()
        for number, rung in enumerate(ladder, start=1)
    ]
    return {agent.player: agent for agent in agents}


def ladder_agent(player: str | None) -> LadderAgent | None:
    game = (player or "").partition("-")[0]
    return rungs_of(game).get(player or "") if game in GAMES else None
