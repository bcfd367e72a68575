"""Small Gymnasium envs with images. Importing this registers them."""

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete

LAYOUTS = {
    "rgb": lambda grey: grey[..., None].repeat(3, 2),
    "rgba": lambda grey: grey[..., None].repeat(4, 2),
    "grey": lambda grey: grey,
    "one-channel": lambda grey: grey[..., None],
    "channels-first": lambda grey: grey[None].repeat(3, 0),
    "floats": lambda grey: grey / np.float32(255),
}


class Blink(gymnasium.Env):
    """A lamp lights on the left or the right, and goes out. Naming its side, a move later, earns 3 points.

    So the latest frame is of no use. The actions are 5 and 6.
    """

    def __init__(self, layout="rgb", rounds=4, analogue=False):
        self._arrange, self._moves = LAYOUTS[layout], 2 * rounds
        white = self._arrange(np.full((12, 16), 255, np.uint8))
        self.observation_space = Box(0 * white, white, dtype=white.dtype)
        self.action_space = Box(-1, 1) if analogue else Discrete(2, start=5)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self._made = 0
        return self._show(), {}

    def step(self, action):
        assert self.action_space.contains(action)
        points = 3 * (self._made % 2 == 1 and action == 5 + self._side)
        self._made += 1
        return self._show(), points, self._made == self._moves, False, {}

    def _show(self):
        screen = np.zeros((12, 16), np.uint8)
        if self._made % 2 == 0:
            self._side = int(self.np_random.integers(2))
            screen[:, 8 * self._side : 8 * self._side + 8] = 200
        return self._arrange(screen)


if "Blink-v0" not in gymnasium.registry:
    gymnasium.register("Blink-v0", Blink)
