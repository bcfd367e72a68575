"""The named opponents. The race and the duel have the same five."""

from ..roster import Rung

_LADDER = (
    Rung("Flint", "Plays the first match that it sees, from the top", "beginner:notice=0.05,fade=0.5", 1.1),
    Rung("Amber", "Looks about for a big match, and foresees no cascade", "beginner:notice=0.25", 1.0),
    Rung("Jasper", "Misses some swaps, but sees how the tiles will fall", "regular:notice=0.35", 0.9),
    Rung("Opal", "Sees every swap, and imagines the new tiles", "expert", 0.8),
    Rung("Diamond", "The champion: plans the moves that follow", "champion", 0.7),
)
LADDERS = {"race": _LADDER, "duel": _LADDER}
