"""The named opponents, who are the same five in both contests. A rung's pace is one tick of its game."""

from ...engine.pacman.game import Pacman
from ..roster import Rung

_CARELESS = "champion:depth=2,width=2,foresight=0,hunts=false,squeeze=0,spoil=0"

_OPPONENTS = (  # name, blurb, agent, speed
    ("Crumb", "Dawdles at every turning", f"{_CARELESS},notice=1,hesitation=14", 5),
    ("Muncher", "Eats the nearest dot, and spots a ghost late", f"{_CARELESS},notice=2,hesitation=3", 5),
    (
        "Dodger",
        "Keeps out of trouble, but never hunts",
        "champion:depth=8,width=2,foresight=6,hunts=false,spoil=0",
        6,
    ),
    ("Prowler", "Hunts whatever comes near", "champion:depth=6,width=2,foresight=8,spoil=0", 7),
    ("Glutton", "The champion: lures the ghosts, then eats the lot", "champion", 8),
)

LADDERS: dict[str, tuple[Rung, ...]] = {
    contest.name: tuple(
        Rung(name, blurb, agent, 1 / speed, f"{contest.game},speed={speed}")
        for name, blurb, agent, speed in _OPPONENTS
    )
    for contest in Pacman.contests
}
