"""The `pixel-dqn` learner."""

from typing import ClassVar

from ..deep.practice import Practice
from ..dqn.learner import DqnLearner
from .adapter import PixelAdapter
from .options import PixelTraining
from .practice import ScreenPractice


class PixelDqnLearner(DqnLearner):
    name = "pixel-dqn"
    summary = "Learns from the picture and the score alone, as on the Atari (deep Q-learning from pixels)"
    options_type = PixelTraining
    adapter_type = PixelAdapter
    practice_type: ClassVar[type[Practice]] = ScreenPractice
