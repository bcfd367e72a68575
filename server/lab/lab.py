"""A lab is a page of questions. It keeps nothing: each answer is worked out again from the question."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...engine.game import Json
from ..web.messages import Message


class Question(NamedTuple):
    shape: type[Message]
    """Its limits bound the work of an answer. Its defaults are the example that the page opens on."""
    answer: Callable[[Any], Json]


@dataclass(frozen=True)
class Lab:
    title: str
    blurb: str
    questions: Mapping[str, Question]
    examples: tuple[tuple[str, Json], ...]
    """Questions that between them reach every kernel, to be compiled before any visitor asks."""

    def warm_up(self) -> None:
        for name, asked in self.examples:
            shape, answer = self.questions[name]
            answer(shape.model_validate(asked))
