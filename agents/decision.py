"""What every agent returns: its choice, and the numbers that made it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Term:
    """One part of a value. Where `feature` and `weight` are given, `value` is their product."""

    name: str
    value: float
    feature: float | None = None
    weight: float | None = None
    cells: tuple[int, ...] = ()
    option: str | None = None
    """The agent's option that sets `weight`."""


@dataclass(frozen=True)
class Branch:
    """One action in a search tree or an expected line, by a player or by CHANCE."""

    player: int
    action: int
    value: float | None
    """To the player at the root, in the decision's unit. None only where it was pruned."""
    probability: float | None = None
    visits: int | None = None
    best: bool = False
    """Whether the search expects this action here: the best for whoever plays it, or chance's likeliest."""
    expandable: bool = False
    chooser: Literal["max", "min", "chance"] | None = None
    """The kind of node that picks among this branch and its siblings."""
    actor: str | None = None
    """Who moves, such as "ghost 2"."""
    bound: Literal["at most", "at least"] | None = None
    """Set where pruning below it left `value` a mere bound."""
    pruned: bool = False
    """It was never searched."""
    nodes: int | None = None
    """Positions examined below it."""
    prior: float | None = None


@dataclass(frozen=True)
class Overlay:
    """Something that the agent saw or planned, to draw on the board."""

    name: str
    kind: Literal["cells", "area", "path", "heat"]
    """Single cells that it read, a region, a route in order, or a value from 0 to 1 for each cell."""
    cells: Sequence[int]
    values: Sequence[float] = ()


@dataclass(frozen=True)
class Plane:
    """One picture of a network's input, as rows of values from 0 to 1, top first."""

    name: str
    rows: Sequence[Sequence[float]]
    png: str | None = None
    """A picture too large for rows, in base64. Any rows are then a heat map to lay over it."""


@dataclass
class Candidate:
    action: int
    value: float
    """Higher is better for the player who decides."""
    visits: int | None = None
    probability: float | None = None
    terms: list[Term] = field(default_factory=list)
    """They add up to the value."""
    rated_after: int | None = 1
    """The terms are of the board after this many steps of its line; None if the line stops short of it."""
    caveat: str | None = None
    """Why this value is not on a par with the chosen one's: a bound, or a mere first look."""
    overlays: list[Overlay] = field(default_factory=list)
    spread: list[tuple[float, int]] | None = None
    """The samples whose mean is the value: each outcome, lowest first, and how often it came up."""
    prior: float | None = None
    """How likely a network thought this move before any search. Such a search plays the most visited."""


Tree = Callable[[Sequence[int]], list[Branch]]
"""The branches below a path of actions from the root; none where the search stopped."""


@dataclass
class Decision:
    action: int
    candidates: list[Candidate]
    """The chosen one first, then from best to worst."""
    unit: str
    note: str = ""
    nodes: int | None = None
    tree: Tree | None = None
    overlays: list[Overlay] = field(default_factory=list)
    inputs: list[Plane] = field(default_factory=list)
    unpruned_nodes: int | None = None
    """What plain minimax examines, to set beside `nodes`."""

    def __post_init__(self) -> None:
        self.candidates.sort(key=lambda candidate: (candidate.action != self.action, -candidate.value))

    def line(self, action: int, limit: int = 16) -> list[Branch]:
        """The play that the search expects, starting with a candidate's action."""
        if self.tree is None:
            return []
        line = [branch for branch in self.tree([]) if branch.action == action]
        while line and line[-1].expandable and len(line) < limit:
            line.append(next(b for b in self.tree([step.action for step in line]) if b.best))
        return line
