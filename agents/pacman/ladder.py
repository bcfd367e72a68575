"""The named opponents."""

from ...engine.pacman.game import Pacman
from ...engine.specs import join_spec, split_spec
from ..roster import Rung

_CONTESTS = {contest.name: contest for contest in Pacman.contests}


def _ladder(contest: str, *rungs: tuple[str, str, str, int]) -> tuple[Rung, ...]:
    game, settings = split_spec(_CONTESTS[contest].game)
    return tuple(
        Rung(name, blurb, agent, 1 / speed, join_spec(game, {**settings, "speed": speed}))
        for name, blurb, agent, speed in rungs
    )


_RUNGS = (
    (
        "Crumb",
        "Dawdles at every turning",
        "champion:depth=1,foresight=0,hunts=false,notice=1,hesitation=10",
        5,
    ),
    (
        "Muncher",
        "Eats the nearest dot, and spots ghosts late",
        "champion:depth=2,foresight=0,hunts=false,notice=2,hesitation=3",
        5,
    ),
    (
        "Dodger",
        "Keeps out of trouble, but never hunts",
        "champion:depth=8,width=2,foresight=6,hunts=false",
        6,
    ),
    ("Prowler", "Hunts the ghosts that come near", "champion:depth=8,width=2,foresight=6", 7),
    ("Glutton", "The champion: lures the ghosts, then eats the lot", "champion", 8),
)
LADDERS = {"race": _ladder("race", *_RUNGS), "duel": _ladder("duel", *_RUNGS)}
