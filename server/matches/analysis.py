"""An agent's decision about one position, recomputed on request and put in the protocol's shapes."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ...agents.agent import Agent
from ...agents.decision import Branch, Candidate, Decision
from ...agents.past import Past
from ...agents.roster import make_visitors_agent
from ...engine.errors import InputError
from ...engine.game import Game, Json, State
from ...engine.rules import RIVAL
from ..titles import reworded
from .match import Match
from .timeline import choice

_OPINION_SEED = 0


@dataclass(frozen=True)
class Question:
    """Whose decision is wanted, and about what. It has its own state, so a thread may answer it."""

    game: Game
    state: State
    player: int
    agent: str
    seed: int = _OPINION_SEED
    played: int | None = None
    fingerprint: str | None = None
    """When asking why a seat moved: its agent as it was then."""
    past: Past = field(default_factory=dict)

    @functools.cached_property
    def seen(self) -> State:
        """The board as the agent has it, from which its imagined play goes on."""
        return self.game.concealed(self.state, self.player, self.seed)


def ask_of_position(game: Game, state: State, agent: str | None) -> Question:
    if agent is None:
        raise InputError("no agent moved from this position; name one whose opinion you want")
    movers = game.to_move(state)
    if not movers:
        raise InputError("the game is over in this position, so there is nothing to decide")
    if movers[0] < 0:
        raise InputError("chance is to move in this position, so there is nothing to decide")
    return Question(game, state, movers[0], agent)


def ask_of_match(
    match: Match, board: int, step: int, agent: str | None, asker: int | None = None
) -> Question:
    """Where two have yet to choose, whoever holds the seat `asker` is told about their own move."""
    step = deciding_step(match, board, step)
    state, steps = match.boards[board].state_at(step), match.boards[board].steps
    if step == len(steps):
        question = ask_of_position(match.game, state, agent)
        for player in match.game.to_move(state):
            if match.seat_at(board, player) == asker:
                question = replace(question, player=player)
    else:
        question = Question(match.game, state, steps[step].player, agent or "", played=steps[step].action)
    question = replace(question, past=match.boards[board].past_at(step, question.player))
    seat = match.setup.seats[match.seat_at(board, question.player)]
    if agent is not None:
        # With its own dice, a watched agent's opinion of the live position is the move that it then plays.
        is_watched = match.setup.kind == "watch" and agent == seat.agent
        return replace(question, seed=seat.seed) if is_watched else question
    if seat.agent is None:
        mover = "a bot" if seat.bot else "a person"
        raise InputError(f"{mover} moved from this position; name an agent whose opinion you want")
    fingerprint = "" if match.setup.imported else seat.fingerprint
    return replace(question, agent=seat.agent, seed=seat.seed, fingerprint=fingerprint)


def state_in_match(match: Match, board: int, step: int) -> State:
    _check_place(match, board, step)
    return match.boards[board].state_at(step)


def _check_place(match: Match, board: int, step: int) -> None:
    if board >= len(match.boards):
        raise InputError(f"this match has no board {board}")
    if step > len(match.boards[board].steps):
        raise InputError(f"board {board} has made only {len(match.boards[board].steps)} steps")


def deciding_step(match: Match, board: int, step: int) -> int:
    """This step, or the first after any garbage that lands here, which is nobody's decision."""
    _check_place(match, board, step)
    steps = match.boards[board].steps
    while step < len(steps) and steps[step].player == RIVAL:
        step += 1
    return step


def describe_decision(question: Question, *, with_lines: bool = True) -> Json:
    agent, decision = _answer(question)
    was_asked_why = question.fingerprint is not None
    has_changed = (question.fingerprint, question.played) != (agent.fingerprint, decision.action)
    recomputed = {"agent": agent.spec, "reanalysis": was_asked_why and has_changed}
    return reworded(describe(question, decision, with_lines=with_lines)) | recomputed


def describe(question: Question, decision: Decision, *, with_lines: bool = True) -> Json:
    return {
        "agent": question.agent,
        "player": question.player,
        "action": decision.action,
        "chosen": question.game.label(question.player, decision.action),
        "unit": decision.unit,
        "note": decision.note,
        "nodes": decision.nodes,
        "unpruned_nodes": decision.unpruned_nodes,
        "played": question.played,
        "reanalysis": False,
        "has_tree": decision.tree is not None,
        "overlays": list(map(vars, decision.overlays)),
        "inputs": list(map(vars, decision.inputs)),
        "candidates": [
            _describe_candidate(question, candidate, decision.line(candidate.action) if with_lines else [])
            for candidate in decision.candidates
        ],
    }


def describe_branches(question: Question, path: Sequence[int]) -> list[Json]:
    _, decision = _answer(question)
    if decision.tree is None:
        raise InputError("this agent builds no search tree")
    state = question.seen
    for depth, action in enumerate(path):
        taken = next((branch for branch in decision.tree(path[:depth]) if branch.action == action), None)
        if taken is None:
            raise InputError(f"the search tree has no action {action} at depth {depth + 1} of this path")
        state = _follow(question.game, state, taken)
    reached = ((branch, _follow(question.game, state, branch)) for branch in decision.tree(path))
    return reworded([_describe_branch(question.game, b, after) for b, after in reached if after is not None])


def _answer(question: Question) -> tuple[Agent, Decision]:
    agent = make_visitors_agent(question.game, question.agent)
    states = *question.past.get(question.player, ()), question.seen
    return agent, _decide(agent, tuple(state.tobytes() for state in states), question.player, question.seed)


@functools.lru_cache(maxsize=16)
def _decide(agent: Agent, packed_states: tuple[bytes, ...], player: int, seed: int) -> Decision:
    """Remembered, since a decision is followed by requests for its branches, and spectators ask alike."""
    *earlier, state = (np.frombuffer(packed, agent.game.blank.dtype).copy()[0] for packed in packed_states)
    return agent.recalling({player: tuple(earlier)}).decide(state, player, seed)


def _describe_candidate(question: Question, candidate: Candidate, expected: list[Branch]) -> Json:
    line, state = [], question.seen
    for branch in expected:
        state = _follow(question.game, state, branch)
        if state is None:
            break
        line.append(_describe_branch(question.game, branch, state))
    shown = choice(question.game, question.state, question.player, candidate.action)
    # `vars`, since `asdict` copies every lit cell one by one.
    parts = {"terms": list(map(vars, candidate.terms)), "overlays": list(map(vars, candidate.overlays))}
    survey = question.game.survey(question.state, question.player, candidate.action)
    return vars(candidate) | shown | parts | {"line": line, "survey": survey}


def _follow(game: Game, state: State | None, branch: Branch) -> State | None:
    """The board after a branch; none if the search, on a simplified board, played what is not legal."""
    if state is None or not game.legal_mask(state, branch.player)[branch.action]:
        return None
    return game.after(state, branch.player, branch.action)


def _describe_branch(game: Game, branch: Branch, after: State) -> Json:
    return vars(branch) | {"label": game.label(branch.player, branch.action), "view": game.view(after)}
