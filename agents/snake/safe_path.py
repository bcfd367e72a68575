"""The agent that takes the shortest safe way to the fruit. The board-fillers fall back on it."""

from collections.abc import Sequence

from ...engine.game import State
from ...engine.jit import Array, Record, implements
from ...engine.snake.board import NONE
from ...engine.snake.game import Snake
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision, Overlay, Term
from .filling import escape
from .filling.escape import Pathfinder, new_pathfinder, weigh_safe_paths

_NOTES = {
    escape.CRASHES: "Every move crashes.",
    escape.TRAPPED: "It cannot reach its tail, so it keeps the most room that it can.",
    escape.STALLS: "No shortest way to the fruit is safe, so it plays for time behind its tail.",
    escape.GETS_BONUS: "It can reach the bonus in time, and get out again.",
    escape.TO_FOOD: "It takes the shortest way to the fruit that leaves it a way out.",
}


@implements(weigh, Pathfinder)
def _weigh(brain: Pathfinder, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    weigh_safe_paths(brain, seen, tables, player, legal, values)


def describe_plans(
    candidates: list[Candidate],
    head: int,
    names: Sequence[str],
    terms: Array,
    routes: Array | Sequence[Array],
) -> None:
    """Give each candidate its row of terms, less those that are zero, and its route, which NONE ends."""
    for candidate in candidates:
        row, route = terms[candidate.action].tolist(), routes[candidate.action].tolist()
        candidate.terms = [Term(name, value) for name, value in zip(names, row, strict=True) if value]
        if cells := route[: route.index(NONE)]:
            candidate.overlays = [Overlay("planned path", "path", [head, *cells])]


def explain_safe_path(
    finder: Pathfinder, head: int, action: int, candidates: list[Candidate], because: str = ""
) -> Decision:
    """`because` says why an agent with a better plan had to fall back on this search."""
    describe_plans(candidates, head, escape.TERMS, finder.terms, finder.routes)
    note = next(note for term, note in _NOTES.items() if finder.terms[action, term])
    if finder.terms[action, escape.GAMBLES]:
        note = "It has gone hungry for so long that it goes for the fruit with no sure way out."
    if because:
        note = f"It falls back on safe path search, because {because}. {note}"
    return Decision(action, candidates, "moves saved", note)


class SafePath(CompiledAgent):
    name = "safe-path"
    summary = "Takes the shortest way to the fruit that leaves a way out (breadth-first search)"
    how = (
        "It finds the shortest way to the fruit, knowing when each cell of its body will come free, and "
        "takes it if it could still reach its tail afterwards. If not, it follows its tail until it can."
    )
    game: Snake

    def new_brain(self) -> Pathfinder:
        return new_pathfinder(self.game.size)

    def explain(
        self, brain: Pathfinder, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        return explain_safe_path(brain, int(seen["head"][player]), action, candidates)
