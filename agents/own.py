"""A user's own agent: a Python file that defines `act(turn)`."""

import math
from collections.abc import Mapping
from typing import SupportsFloat

from ..engine.errors import InputError, shorten
from ..engine.game import Game, State
from ..engine.specs import Options
from .agent import Agent
from .decision import Candidate, Decision
from .script import Script
from .turn import Turn


def names_a_file(spec: str) -> bool:
    """A path is taken whole, whatever colons and commas it has."""
    return any(part.lower().endswith(".py") for part in (spec, spec.partition(":")[0]))


def load_script(path: str) -> Script:
    script = Script(path)
    if not callable(getattr(script.module, "act", None)):
        raise InputError(f"{path} must define a function act(turn)")
    return script


class OwnAgent(Agent):
    name = "own"
    summary = "Your own agent"
    how = "It calls the function act(turn) in your file."

    def __init__(self, game: Game, path: str) -> None:
        super().__init__(game, Options())
        if not path.lower().endswith(".py"):
            raise InputError(f"an agent in a file takes no options; give just its path, not {path}")
        self.spec = self.resolved_spec = path
        self.script = load_script(path)
        load_kernels(game)

    @property
    def content_hash(self) -> str:
        return self.script.content_hash

    def think(self, seen: State, player: int) -> Decision:
        turn = Turn(self.game, seen, player)
        answer = self.script.call(lambda: self.script.module.act(turn))
        try:
            return best_of(answer, turn) if isinstance(answer, Mapping) else _just(answer, turn)
        except InputError as error:
            raise InputError(
                f"{self.spec}: act(turn) returned {shorten(answer, 80)}: {error}\n{turn.text.rstrip()}"
            ) from None


def _just(move: object, turn: Turn) -> Decision:
    action = turn.action(move)
    if action not in turn.legal_actions:
        raise InputError(f"{turn.labels[action]} is not legal in this position; {_legal_moves(turn)}")
    note = "It named one move. Return {move: value} to see the candidates here."
    return Decision(action, [Candidate(action, 0.0)], "no value given", note)


def best_of(answer: Mapping[object, object], turn: Turn) -> Decision:
    values: dict[int, float] = {}
    for move, value in answer.items():
        action = turn.action(move)
        if action in values:
            raise InputError(f"{turn.labels[action]} is there twice")
        values[action] = _value_of(turn.labels[action], value)
    legal = turn.legal_actions
    candidates = [Candidate(action, value) for action, value in values.items() if action in legal]
    if not candidates:
        raise InputError(f"none of these is legal in this position; {_legal_moves(turn)}")
    best = max(candidates, key=lambda candidate: candidate.value)
    return Decision(best.action, candidates, "its own value", "It played the legal move of highest value.")


def _value_of(label: str, value: object) -> float:
    try:
        converted = float(value) if isinstance(value, SupportsFloat) else None
    except (TypeError, ValueError, OverflowError):
        converted = None
    if converted is None:
        raise InputError(f"the value of {label} is {shorten(value)}, not a number")
    if math.isnan(converted):
        raise InputError(f"the value of {label} is NaN")
    return converted


def _legal_moves(turn: Turn) -> str:
    return "choose from: " + ", ".join(turn.labels[action] for action in turn.legal_actions)


def load_kernels(game: Game) -> None:
    """Use each kernel behind a Turn once, so that the user's agent is not timed on compiling them."""
    state = game.new_state(0)
    turn = Turn(game, state, game.to_move(state)[0])
    move = turn.legal_actions[0]
    _ = turn.observation, turn.text, turn.after(move).outcomes(), turn.step(move)
