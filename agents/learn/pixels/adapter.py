"""Any game as a screen and some buttons. Its observations are stacks of frames, which need no more work."""

import base64
import io
from typing import TYPE_CHECKING

import numpy as np

from ....engine.game import Observation
from ....engine.jit import Array
from ...decision import Plane
from ..deep.adapter import BRIGHTEST, Adapter, Sight
from ..deep.options import Blueprint
from .frames import SIDE, STACKED
from .options import DESIGN

if TYPE_CHECKING:
    from ..deep.network import Network

_FRAME_NAMES = "3 moves ago", "2 moves ago", "1 move ago", "now"


class PixelAdapter(Adapter):
    designs = (DESIGN,)
    frames = STACKED

    @property
    def observation(self) -> Observation:
        return Observation((SIDE, SIDE), np.uint8, 0, BRIGHTEST)

    def see(self, observations: Array, symmetries: Array) -> Sight:
        buttons = np.arange(self.outputs)
        return Sight(observations, np.broadcast_to(buttons, (len(observations), self.outputs)))

    def network(self, blueprint: Blueprint) -> "Network":
        from .network import AtariNetwork

        return AtariNetwork(blueprint.units, blueprint.layers, self.outputs)

    def pictures(self, planes: Array) -> list[Plane]:
        return [Plane(name, [], png(frame)) for name, frame in zip(_FRAME_NAMES, planes, strict=True)]


def png(frame: Array) -> str:
    """In base64, without loss. As rows of numbers a frame would be some fifty times as long."""
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(frame).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()
