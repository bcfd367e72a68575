"""Pac-Man in the dark: he keeps odds on where the unseen ghosts are, and plans on those."""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine.game import Game, State
from ...engine.jit import Array, Record, implements, inline, kernel
from ...engine.pacman.board import ARCADE_GHOSTS, NONE, STATE, STOP, TRAIL
from ..agent import Agent
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision, Overlay, Term
from .champion import Champion
from .lookout import Lookout, look_out, new_lookout
from .planner import Planner, describe_route, new_planner, plan
from .routes import RISK, TERMS
from .style import PlannerOptions
from .tracker import Tracker, new_tracker, put, track_ghosts, whereabouts

_LURKING = len(TERMS)
_TERMS = (*TERMS, "other places where ghosts may be")
_MOSTLY = 0.9
_ELBOW = 3


class BeliefOptions(PlannerOptions):
    track: bool = Field(
        True, description="Whether it tracks unseen ghosts. If not, it plans as if they were gone"
    )
    worlds: int = Field(
        2,
        ge=1,
        le=256,
        description="On how many placings of the unseen ghosts it plans",
        json_schema_extra={"visitor_maximum": 16},
    )


class _Brain(NamedTuple):
    tracker: Tracker
    planner: Planner
    lookout: Lookout
    world: Array
    terms: Array
    """A row for each action."""
    nodes: Array
    track: bool
    worlds: int


@inline
def _weight(brain: _Brain, seen: Record, guess: Record, worlds: int) -> float:
    """Its chance, or none for an unlikely ghost at his elbow, which would upset all of a world's routes."""
    gap = brain.planner.atlas.distance[seen.pacman, guess.ghost.cell]
    is_scare = guess.ghost.scared <= gap <= _ELBOW and guess.chance * worlds < 1
    return 0.0 if is_scare else guess.chance


@kernel
def _imagine(brain: _Brain, seen: Record, index: int, worlds: int) -> None:
    """Make one of so many worlds. Each takes a ghost from the middle of its own slice of that ghost's odds.

    Dice would give other worlds at each move, and he would dither.
    """
    brain.world[0] = seen
    for number in range(seen.ghost_count):
        total = 0.0
        for guess in brain.tracker.guesses[number, : brain.tracker.tracks[number].count]:
            total += _weight(brain, seen, guess, worlds)
        to_go = total * ((index + number) % worlds + 0.5) / worlds
        for guess in brain.tracker.guesses[number, : brain.tracker.tracks[number].count]:
            to_go -= _weight(brain, seen, guess, worlds)
            if to_go < 0:
                put(brain.world[0], number, guess)
                break


@implements(weigh, _Brain)
def _weigh(brain: _Brain, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    if brain.track:
        track_ghosts(brain.tracker, seen, tables)
    look_out(brain.lookout, brain.tracker, seen, tables, legal, values)
    brain.terms[:], brain.nodes[0], worlds = 0, 0, 1
    for number in range(seen.ghost_count):
        if brain.tracker.tracks[number].count > 1:
            worlds = brain.worlds
    for index in range(worlds):
        _imagine(brain, seen, index, worlds)
        plan(brain.planner, brain.world[0], tables, legal, values)
        brain.nodes[0] += brain.planner.style[0].rounds
        for action in range(STOP + 1):
            for term in range(len(TERMS)):
                brain.terms[action, term] += brain.planner.routes[action].terms[term] / worlds
    for action in range(STOP + 1):
        terms = brain.terms[action]
        terms[RISK], terms[_LURKING] = brain.lookout.likely_risk[action], brain.lookout.added_risk[action]
        values[action] = terms.sum()


class Belief(CompiledAgent):
    name = "belief"
    summary = "Works out where unseen ghosts may be, and plans on that (Bayesian filtering)"
    how = (
        "It is for games with a limited sight. From where it last saw a ghost, it follows every way that the "
        "ghost could have gone, with its odds, and strikes out those that it would have seen. It runs the "
        "champion's planner on a few typical placings of the ghosts and takes the mean. Then it charges each "
        "move for every less likely place close by where a ghost may be lurking."
    )
    options_type = BeliefOptions

    @classmethod
    def for_game(cls, game: Game) -> type[Agent]:
        return cls if game.players == 1 else _DuelBelief

    def new_brain(self) -> _Brain:
        options = self.options
        # Escapes are the lookout's business.
        planner = new_planner(self.game, options.model_copy(update={"foresight": 0}))
        return _Brain(
            new_tracker(self.game),
            planner,
            new_lookout(self.game, options, planner),
            np.zeros(1, STATE),
            np.zeros((STOP + 1, len(_TERMS))),
            np.zeros(1, np.int64),
            options.track,
            options.worlds,
        )

    def explain(
        self, brain: _Brain, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        for candidate in candidates:
            describe_route(brain.planner, seen, candidate)
            terms = zip(_TERMS, brain.terms[candidate.action].tolist(), strict=True)
            candidate.terms = [Term(name, points) for name, points in terms if points]
        tracked = np.flatnonzero(brain.tracker.tracks["count"]).tolist()
        chances = [whereabouts(brain.tracker, number) for number in tracked]
        note = [_how_sure(seen, *ghost) for ghost in zip(tracked, chances, strict=True)]
        overlays = []
        if tracked:
            occupied = 1 - np.prod(1 - np.array(chances), axis=0)
            cells, most = np.flatnonzero(occupied > 0), occupied.max()
            shades = (occupied[cells] / most).tolist()
            overlays.append(Overlay("where unseen ghosts may be", "heat", cells.tolist(), shades))
            note.append(f"The strongest shade is a chance of {most:.0%}.")
            if self.game.tables["arcade"] or self.game.tables["behaviour"] == ARCADE_GHOSTS:
                note.append("With these rules the odds are an estimate.")
        if brain.tracker.tracks["count"].max() > 1 and brain.worlds > 1:
            note.append(f"Points are the mean of {brain.worlds} placings, and the route is for one of them.")
        elif not tracked:
            is_blind = NONE in seen["ghosts"]["cell"][: seen["ghost_count"]]
            note.append(
                "It ignores the ghosts that it cannot see." if is_blind else "No ghost is hidden from it."
            )
        return Decision(action, candidates, "points", " ".join(note), int(brain.nodes[0]), overlays=overlays)


def _how_sure(seen: State, number: int, chances: Array) -> str:
    ago, likeliest = int(seen["unseen_for"][number]), np.sort(chances[chances > 0])[::-1]
    when = f"over {TRAIL} moves" if ago > TRAIL else "1 move" if ago == 1 else f"{ago} moves"
    cells = int(np.searchsorted(likeliest.cumsum(), _MOSTLY)) + 1
    if len(likeliest) == 1:
        return f"Ghost {number + 1}, unseen for {when}, can be on just one cell."
    where = "one cell" if cells == 1 else f"one of {cells} cells"
    percent = min(round(100 * likeliest[:cells].sum()), 99 + (cells == len(likeliest)))
    return f"Ghost {number + 1}, unseen for {when}, is {percent}% likely to be on {where}."


class _DuelBelief(Champion):
    name = Belief.name
    summary = "A duel hides no ghost, so it plays as the champion does (beam search)"


class BelievingChampion(Belief):
    """The champion wherever `sight` is set."""

    name = Champion.name
