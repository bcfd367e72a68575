"""What a press does. The network is never told which moves are legal, so it may press any button."""

import numpy as np

from ....engine.jit import Array


def actions_behind(legal: Array, buttons: int) -> Array:
    """For each button, in each row of masks: its own action if that is legal, or else the next that is.

    A press that did nothing would stop the game's clock, and a learner in danger would wait for ever.
    """
    count = legal.shape[-1]
    onwards = np.minimum.accumulate(np.where(legal, np.arange(count), count)[..., ::-1], -1)[..., ::-1]
    by_action = np.where(onwards < count, onwards, legal.argmax(-1, keepdims=True))
    behind: Array = by_action.take(np.arange(buttons) % count, -1)
    return behind
