"""Pac-Man in the dark: he keeps odds on where the unseen ghosts are, and plans on those."""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine.game import Game, State
from ...engine.jit import Array, Record, implements, inline, kernel
from ...engine.pacman.board import NONE, STATE, STOP, TRAIL
from ..agent import Agent
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision, Overlay, Term
from .atlas import chart
from .champion import Champion
from .planner import Planner, describe_route, new_planner, plan
from .routes import RISK, TERMS
from .style import PlannerOptions
from .tracker import Tracker, new_tracker, track_ghosts, whereabouts

_LURKING = len(TERMS)
_TERMS = (*TERMS, "risk of an unseen ghost close by")
_MOSTLY = 0.9


class BeliefOptions(PlannerOptions):
    track: bool = Field(
        True, description="Whether it tracks unseen ghosts. If not, it plans as if they were gone"
    )
    worlds: int = Field(
        4,
        ge=1,
        le=256,
        description="On how many placings of the unseen ghosts it plans",
        json_schema_extra={"visitor_maximum": 16},
    )
    alert: int = Field(
        4, ge=0, le=12, description="Within so many moves of him it weighs even a ghost's unlikely places"
    )
    rare: float = 0.25
    fear: float = 1.0


class _Brain(NamedTuple):
    tracker: Tracker
    planner: Planner
    lookout: Planner
    """Plans a single move, for the sake of its risk."""
    world: Array
    terms: Array
    """A row for each action."""
    nodes: Array
    track: bool
    worlds: int
    alert: int
    rare: float
    fear: float


@inline
def _is_lurking(brain: _Brain, seen: Record, guess: Record) -> bool:
    """Dangerous, but so unlikely that a few worlds would either miss it or make too much of it."""
    gap = brain.planner.atlas.distance[seen.pacman, guess.ghost.cell]
    return bool(gap <= brain.alert and guess.ghost.scared <= gap and guess.chance < brain.rare)


@inline
def _put(world: Record, number: int, guess: Record) -> None:
    ghost = world.ghosts[number]
    ghost.cell, ghost.heading, ghost.progress = guess.ghost.cell, guess.ghost.heading, guess.ghost.progress


@kernel
def _imagine(brain: _Brain, seen: Record, index: int, worlds: int) -> None:
    """Make one of so many worlds. Each takes a ghost from the middle of its own slice of that ghost's odds.

    Dice would give other worlds at each move, and he would dither.
    """
    brain.world[0] = seen
    for number in range(seen.ghost_count):
        guesses, total = brain.tracker.guesses[number, : brain.tracker.tracks[number].count], 0.0
        for guess in guesses:
            total += guess.chance * (not _is_lurking(brain, seen, guess))
        to_go = total * ((index + number) % worlds + 0.5) / worlds
        for guess in guesses:
            to_go -= guess.chance * (not _is_lurking(brain, seen, guess))
            if to_go < 0:
                _put(brain.world[0], number, guess)
                break


@kernel
def _add_lurkers(brain: _Brain, seen: Record, tables: Record, legal: Array, values: Array) -> None:
    """Charge each action for the risk that each lurking guess adds, times its chance."""
    lookout, total = brain.lookout, 0.0
    for number in range(seen.ghost_count):
        for guess in brain.tracker.guesses[number, : brain.tracker.tracks[number].count]:
            if _is_lurking(brain, seen, guess):
                brain.world[0] = seen
                _put(brain.world[0], number, guess)
                plan(lookout, brain.world[0], tables, legal, values)
                total += guess.chance * brain.fear
                for action in range(STOP + 1):
                    brain.terms[action, _LURKING] += (
                        guess.chance * brain.fear * lookout.routes[action].terms[RISK]
                    )
    if total:
        plan(lookout, seen, tables, legal, values)
        for action in range(STOP + 1):
            brain.terms[action, _LURKING] -= total * lookout.routes[action].terms[RISK]


@implements(weigh, _Brain)
def _weigh(brain: _Brain, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    brain.terms[:], brain.nodes[0], worlds = 0, 0, 1
    if brain.track:
        track_ghosts(brain.tracker, seen, tables)
        chart(brain.planner.atlas, seen, tables)
        _add_lurkers(brain, seen, tables, legal, values)
        for number in range(seen.ghost_count):
            if brain.tracker.tracks[number].count > 1:
                worlds = brain.worlds
    for index in range(worlds):
        _imagine(brain, seen, index, worlds)
        plan(brain.planner, brain.world[0], tables, legal, values)
        brain.nodes[0] += brain.planner.style[0].rounds
        for action in range(STOP + 1):
            for term in range(_LURKING):
                brain.terms[action, term] += brain.planner.routes[action].terms[term] / worlds
    for action in range(STOP + 1):
        values[action] = brain.terms[action].sum()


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
        options, planner = self.options, new_planner(self.game, self.options)
        lookout = new_planner(self.game, options.model_copy(update={"depth": 1, "width": 1}))
        return _Brain(
            new_tracker(self.game),
            planner,
            lookout._replace(atlas=planner.atlas),
            np.zeros(1, STATE),
            np.zeros((STOP + 1, len(_TERMS))),
            np.zeros(1, np.int64),
            options.track,
            options.worlds,
            options.alert,
            options.rare,
            options.fear,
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
