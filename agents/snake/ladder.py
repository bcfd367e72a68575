"""The named opponents. Both seats move at the game's speed, so a rung's pace is one tick of its game."""

from ...engine.contest import Contest
from ...engine.snake.game import Snake
from ...engine.specs import join_spec, split_spec
from ..roster import Rung

_CONTESTS: dict[str, Contest] = {contest.name: contest for contest in Snake.contests}


def _ladder(contest: str, *rungs: tuple[str, str, str, int]) -> tuple[Rung, ...]:
    """From each rung's name, blurb, agent and speed."""
    game, settings = split_spec(_CONTESTS[contest].game)
    return tuple(
        Rung(name, blurb, agent, 1 / speed, join_spec(game, {**settings, "speed": speed}))
        for name, blurb, agent, speed in rungs
    )


_SLEEPY = "racer:bonus=false,room=false,reaction="
_ONE_MOVE = "duelist:depth=1,foresight=0"
_BLIND_TO_ROOM = f"{_ONE_MOVE},territory=0,cramp=0,approach=1"
_TIMID = f"{_BLIND_TO_ROOM},sight=2,bold=false,nimble=2,length=1,claim=0,hunger=0,centre=2,turn=-0.1"

LADDERS = {
    "race": _ladder(
        "race",
        ("Noodle", "Daydreams after every meal", f"{_SLEEPY}6", 5),
        ("Nibbler", "Quick to the fruit, but blind to bonuses", f"{_SLEEPY}2", 5),
        ("Dart", "Chases bonuses, with no thought for the way out", "racer:reaction=5,room=false", 8),
        ("Coil", "Leaves itself room, and takes only a blink to look round", "racer:reaction=2", 8),
        ("Quicksilver", "The shortest safe path, every time", "racer", 8),
    ),
    "duel": _ladder(
        "duel",
        ("Noodle", "Shy, short-sighted and slow to turn", _TIMID, 4),
        (
            "Nibbler",
            "Avoids a fight, and gets clumsy as it grows",
            f"{_ONE_MOVE},sight=4,bold=false,nimble=6",
            4,
        ),
        ("Dart", "Rushes every fruit, and ties itself in knots", _BLIND_TO_ROOM, 5),
        ("Coil", "Claims space, and watches the walls", "duelist:depth=1", 5),
        ("Quicksilver", "Looks far ahead, and takes the board from you", "duelist:nodes=2500", 5),
    ),
}
