"""How a learner is offered to visitors: a light run that improves plainly, and what they may change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

SCHEDULE = "exploration", "half_life", "least_exploration"


@dataclass(frozen=True)
class Showcase:
    """Visitors may set only the options that it lists, so one that names a path or a device stays closed."""

    game: str
    learner: str
    """A spec. Its settings become the visitor's defaults."""
    notice: str
    """What to look out for."""
    seconds: float
    pace: float
    """Moves a second on the board beside the curve."""
    learning: Sequence[str]
    rewards: Sequence[str] = ()
    features: Sequence[str] = ()
    narrowed: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """By option, a lower `maximum`; and for one that takes text, its `enum` or the `parts` that + joins."""
    races: bool = True
    """Whether what it learns is of any use in the game's race."""
