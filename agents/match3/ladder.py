"""The named opponents."""

from ..roster import Rung

_LADDER = (
    Rung("Flint", "Plays the first match that it sees", "beginner:notice=0.05", 1.2),
    Rung("Amber", "Looks about for a big match, and misses cascades", "beginner:notice=0.6", 1.1),
    Rung("Jasper", "Sees how the tiles will fall", "regular:notice=0.8", 1.0),
    Rung("Opal", "Imagines the new tiles too", "expert", 0.9),
    Rung("Diamond", "The champion: plans the moves that follow", "champion", 0.8),
)
LADDERS = {"race": _LADDER, "duel": _LADDER}
