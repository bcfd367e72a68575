"""The level designer's three players. None counts its moves, so one long game rates every move limit."""

from .champion import Champion, ChampionOptions
from .knobs import Cascades, Goal, Lookahead, Notice, Promise, Samples, Specials


class ExpertOptions(ChampionOptions):
    samples: Samples = 16
    lookahead: Lookahead = 0
    promise: Promise = 1


class Expert(Champion):
    name = "expert"
    summary = "Sees every swap, and imagines how new tiles may fall (Monte Carlo)"
    how = (
        "It tries every swap with a few refills of its own invention, and takes the best average. Tiles that "
        "the goal needs count extra, and so do specials. It never counts the moves left."
    )
    options_type = ExpertOptions
    counts_moves = False


class RegularOptions(ExpertOptions):
    notice: Notice = 0.6
    cascades: Cascades = "visible"
    goal: Goal = 2
    specials: Specials = 0.6


class Regular(Expert):
    name = "regular"
    summary = "Sees most swaps, and how the tiles on the board will fall"
    how = (
        "It misses some small matches. For the rest it follows the tiles as they fall, but gives new ones no "
        "thought. It minds the goal, likes specials, and never counts the moves left."
    )
    options_type = RegularOptions


class BeginnerOptions(ExpertOptions):
    notice: Notice = 0.35
    cascades: Cascades = "none"
    goal: Goal = 3
    specials: Specials = 0.5


class Beginner(Expert):
    name = "beginner"
    summary = "Spots a few swaps, and foresees no cascade"
    how = (
        "It overlooks most small matches. Of those that it sees, it takes the one that does most for the "
        "goal at once, or makes a special. It never counts the moves left."
    )
    options_type = BeginnerOptions
