"""The named opponents, who are the same five in both contests."""

from ...engine.pacman.game import Pacman
from ..roster import ladder_on_beat

_CARELESS = "champion:depth=2,width=2,foresight=0,hunts=false,squeeze=0,spoil=0"
_HUNTER = "champion:width=2,spoil=0"

_OPPONENTS = (  # name, blurb, agent, speed
    ("Crumb", "Dawdles at every turning, and walks into ghosts", f"{_CARELESS},notice=0,hesitation=9", 5),
    ("Muncher", "Eats the nearest dot, and spots a ghost late", f"{_CARELESS},notice=2,hesitation=6", 5),
    ("Snapper", "Slow to choose, but bites back", f"{_HUNTER},depth=3,foresight=4,hesitation=7", 6),
    ("Prowler", "Keeps a way out, and saves its capsules", f"{_HUNTER},depth=6,foresight=8,hesitation=2", 7),
    ("Glutton", "The champion: lures the ghosts, then eats the lot", "champion", 8),
)

LADDERS = {str(contest.name): ladder_on_beat(contest, *_OPPONENTS) for contest in Pacman.contests}
