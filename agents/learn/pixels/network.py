"""The network of Mnih and others, "Playing Atari with Deep Reinforcement Learning" (2013)."""

from torch import Tensor, nn

from ..deep.network import Perceptron
from .frames import STACKED, STRIDE

_FEATURES = 32 * 9 * 9  # 84×84 pixels become 16 maps of 20×20, and then 32 of 9×9


class AtariNetwork(Perceptron):
    """Two convolutions in front of `dqn`'s own hidden layer and dueling head."""

    def __init__(self, units: int, layers: int, outputs: int) -> None:
        super().__init__(_FEATURES, units, layers, outputs)
        self.convolutions = nn.Sequential(
            nn.Conv2d(STACKED, 16, kernel_size=8, stride=STRIDE),
            nn.ReLU(inplace=True),
            nn.Conv2d(16, 32, kernel_size=4, stride=2),
            nn.ReLU(inplace=True),
        )
        if self.head.weight.is_meta:  # to be loaded; drawing weights there would import 70 MB more of torch
            return
        # Torch's own first weights shrink the signal in every layer, and a fruit is only a few pixels.
        for layer in (*self.convolutions, *self.body):
            if isinstance(layer, nn.Conv2d | nn.Linear) and layer.bias is not None:
                nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")
                nn.init.zeros_(layer.bias)

    def forward(self, planes: Tensor) -> Tensor:
        return super().forward(self.convolutions(planes))
