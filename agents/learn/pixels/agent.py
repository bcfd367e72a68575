"""The `pixel-dqn` agent: it looks at the last four pictures of the board, and presses a button."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from ....engine.game import Game, State
from ....engine.jit import Array
from ....engine.rules import LEARNER
from ...decision import Decision
from ...past import Past, note_turn
from ...weights_file import weights_option
from ..deep.agent import Opinion
from ..dqn.agent import DqnAgent, DqnOptions
from ..run import game_learned_on
from .adapter import PixelAdapter
from .buttons import actions_behind
from .frames import SIDE, STACKED, STRIDE, frame_of, stack_of


class PixelDqnOptions(DqnOptions):
    weights: str = weights_option("pixel-dqn")


class PixelDqn(DqnAgent):
    name = "pixel-dqn"
    summary = "Sees only the picture, and asks a network what each button is worth (DQN from pixels)"
    how = (
        "It sees the last four pictures of the board, shrunk to 84×84 grey pixels, and nothing else. Nobody "
        "told it the rules, or what any shape means: a convolutional network learned from the score how "
        "much reward follows each button. It knows only the board that it learned on, and is lost on others."
    )
    options_type = PixelDqnOptions
    adapter_type = PixelAdapter

    def __init__(self, game: Game, options: PixelDqnOptions) -> None:
        super().__init__(game, options)
        self._learned_on = game_learned_on(self._weights_file.parent)
        self._past: Past | None = None

    def recalling(self, past: Past) -> Self:
        reminded = copy.copy(self)
        reminded._past = past
        return reminded

    def play(self, state: State, players: Sequence[int], seed: int, limit: int) -> Array:
        """With no past given, it starts from none, and still recalls the moves of this call."""
        if self._past is None:
            return self.recalling({}).play(state, players, seed, limit)
        return super().play(state, players, seed, limit)

    def press(self, stack: Array, dice: np.random.Generator) -> int:
        """In a game that is only a screen, where every button is an action."""
        buttons = np.arange(self._adapter.outputs)
        return self._draw(buttons, self._judge.duel(stack[None])[1], lambda: dice)[0]

    def _step(self, state: State, player: int, action: int) -> None:
        assert self._past is not None
        note_turn(self._past, state, player)
        super()._step(state, player, action)

    def _earlier(self, player: int) -> tuple[State, ...]:
        return (self._past or {}).get(player, ())

    def _ask(self, seen: State, player: int) -> Opinion:
        game = self.game
        states = [*(game.concealed(state, player, 0) for state in self._earlier(player)), seen]
        stack = stack_of([frame_of(game.picture(state)) for state in states])[None]
        legal = game.legal_mask(seen, player)
        behind, actions = actions_behind(legal, self._adapter.outputs), legal.nonzero()[0]
        sight = self._adapter.see_plainly(stack)._replace(actions=behind[None])
        value, preferences = self._judge.duel(stack)
        return Opinion(sight, actions, preferences[_best_buttons(preferences, behind, actions)], value)

    def _explain(self, opinion: Opinion, seen: State, player: int) -> Decision:
        decision, (stack, behind) = super()._explain(opinion, seen, player), opinion.sight
        best = _best_buttons(self._judge.duel(stack)[1], behind[0], opinion.actions)
        buttons = dict(zip(opinion.actions.tolist(), best, strict=True))
        heat = self._saliency(stack, buttons[decision.action])
        inputs = [*decision.inputs, replace(decision.inputs[-1], name="saliency", rows=heat)]
        notes = " ".join([decision.note, *self._notes(player, buttons)]).strip()
        return replace(decision, inputs=inputs, note=notes)

    def _saliency(self, stack: Array, button: int) -> list[list[float]]:
        """How steeply the button's Q-value changes with each patch of pixels, where the steepest is 1."""
        slopes, patches = np.abs(self._judge.slopes(stack, button)[0]), SIDE // STRIDE
        steepness = slopes.reshape(STACKED, patches, STRIDE, patches, STRIDE).sum((0, 2, 4))
        rows: list[list[float]] = (steepness / (steepness.max() or 1)).round(2).tolist()
        return rows

    def _notes(self, player: int, buttons: dict[int, int]) -> Iterator[str]:
        game = self.game
        for action, button in buttons.items():
            if button != action:
                move, pressed = game.label(player, action), game.label(LEARNER, button)
                yield f"Pressing {pressed} also plays {move} here, so {move} has the higher of their values."
        if len(self._earlier(player)) < STACKED - 1:
            yield (
                "With fewer than four frames to see, it repeats the earliest. It has practised that only "
                "at the start of a game, and judges other positions poorly without their past."
            )
        if self._learned_on not in (None, game.spec):
            yield f"It learned on {self._learned_on}, and knows only how that looks."


def _best_buttons(preferences: Array, behind: Array, actions: Array) -> list[int]:
    """For each action, the favourite among the buttons that play it."""
    return [int(np.where(behind == action, preferences, -np.inf).argmax()) for action in actions]
