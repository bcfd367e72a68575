"""The named opponents."""

from ...engine.snake.game import Snake
from ..roster import ladder_on_beat

_RACE, _DUEL = Snake.contests

_SLEEPY = "racer:bonus=false,room=false,reaction="
_ONE_MOVE = "duelist:depth=1,foresight=0"
_BLIND_TO_ROOM = f"{_ONE_MOVE},territory=0,cramp=0,approach=1"
_TIMID = f"{_BLIND_TO_ROOM},sight=2,bold=false,nimble=2,length=1,claim=0,hunger=0,centre=2,turn=-0.1"

LADDERS = {
    "race": ladder_on_beat(
        _RACE,
        ("Noodle", "Daydreams after every meal", f"{_SLEEPY}6", 5),
        ("Nibbler", "Quick to the fruit, but blind to bonuses", f"{_SLEEPY}2", 5),
        ("Dart", "Chases bonuses, with no thought for the way out", "racer:reaction=5,room=false", 8),
        ("Coil", "Leaves itself room, and takes only a blink to look round", "racer:reaction=2", 8),
        ("Quicksilver", "The shortest safe path, every time", "racer", 8),
    ),
    "duel": ladder_on_beat(
        _DUEL,
        ("Noodle", "Shy, short-sighted and slow to turn", _TIMID, 4),
        (
            "Nibbler",
            "Avoids a fight, and gets clumsy as it grows",
            f"{_ONE_MOVE},sight=4,bold=false,nimble=6",
            4,
        ),
        ("Dart", "Rushes every fruit, and ties itself in knots", _BLIND_TO_ROOM, 5),
        ("Coil", "Claims space, and watches the walls", "duelist:depth=1", 5),
        ("Quicksilver", "Taught itself, by duelling its own double", "guided:simulations=40", 5),
    ),
}
