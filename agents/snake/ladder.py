"""The named opponents. Both seats move at the game's speed, so a rung's pace is one tick of its game."""

from ...engine.snake.game import Snake
from ...engine.specs import join_spec, split_spec
from ..roster import Rung

_CONTESTS = {contest.name: contest for contest in Snake.contests}


def _ladder(contest: str, *rungs: tuple[str, str, str, int]) -> tuple[Rung, ...]:
    """From each rung's name, blurb, agent and speed."""
    game, settings = split_spec(_CONTESTS[contest].game)
    return tuple(
        Rung(name, blurb, agent, 1 / speed, join_spec(game, {**settings, "speed": speed}))
        for name, blurb, agent, speed in rungs
    )


LADDERS = {
    "race": _ladder(
        "race",
        ("Noodle", "Daydreams after every meal", "racer:reaction=20,bonus=false,room=false", 5),
        (
            "Nibbler",
            "Slow to spot a fruit, and blind to bonuses",
            "racer:reaction=8,bonus=false,room=false",
            5,
        ),
        ("Dart", "Straight to the fruit, with no thought for the way out", "racer:bonus=false,room=false", 8),
        ("Magpie", "Loves a bonus, but takes a moment to look round", "racer:reaction=3", 8),
        ("Quicksilver", "The champion: the shortest safe path, every time", "racer", 10),
    ),
    "duel": _ladder(
        "duel",
        (
            "Noodle",
            "Sees the fruit and nothing else",
            "duelist:depth=1,wary=false,territory=0,centre=0,approach=1",
            4,
        ),
        ("Nibbler", "Minds your head, but sees only what is near", "duelist:depth=1,sight=3,foresight=0", 4),
        ("Dart", "Claims space, one move at a time", "duelist:depth=1", 5),
        ("Coil", "Looks two moves ahead to hem you in", "duelist:depth=2", 5),
        ("Quicksilver", "Searches deep, and takes the board from you", "duelist:nodes=1000", 5),
    ),
}
