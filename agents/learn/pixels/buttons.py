"""What a press does. The network is never told which moves are legal, so it may press any button."""

import numpy as np

from ....engine.jit import Array


def actions_behind(legal: Array, buttons: int) -> Array:
    """For each button, in each row of masks: its own action if that is legal, or else the next that is.

    A press that did nothing would stop the game's clock, and a learner in danger would wait for ever.
    """
    actions = np.arange(legal.shape[-1])
    onwards = (actions - np.arange(buttons)[:, None]) % len(actions)
    behind: Array = np.where(legal[..., None, :], onwards, len(actions)).argmin(-1)
    return behind
