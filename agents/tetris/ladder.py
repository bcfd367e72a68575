"""The named opponents. Each places pieces at a fixed pace, given here in seconds a piece."""

from ..roster import Rung

_CARELESS = "dellacherie:holes=-1,column_transitions=-0.3,wells=-0.3"
_BLIND = (
    "dellacherie:max_height=-1,"
    "landing_height=0,eroded_cells=0,row_transitions=0,column_transitions=0,holes=0,wells=0"
)

LADDERS = {
    "race": (
        Rung("Mossy", "In no hurry, and leaves a hole now and then", _CARELESS, 3.6),
        Rung("Mason", "Lays a flat wall, brick by brick", "dellacherie", 1.9),
        Rung("Joiner", "Leaves no gaps", "bcts", 1.25),
        Rung("Stacker", "Builds high, and clears four at a time", "champion:previews=0", 0.75),
        Rung("Spire", "The champion: plans with hold and the previews", "champion", 0.45),
    ),
    "duel": (
        Rung("Mossy", "Keeps its stack low, and never sees the holes", _BLIND, 2.5),
        Rung("Mason", "Keeps a flat wall, and seldom attacks", "dellacherie", 1.8),
        Rung("Joiner", "Saves up for tetrises, one piece at a time", "champion:previews=0", 1.1),
        Rung("Stacker", "Plans two pieces ahead", "champion:previews=2", 0.8),
        Rung("Spire", "The champion: plans with hold and the previews", "champion", 0.5),
    ),
}
