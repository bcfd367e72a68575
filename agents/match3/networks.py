"""Match-3's two networks. Both see a plane of fixed cells and one for each colour, and nothing else."""

import torch
from torch import Tensor, nn
from torch.nn.functional import linear, pad

from ...engine.match3.board import MOST_COLOURS, SIDE, SIDEWAYS_SWAPS, SWAPS
from ..learn.deep.network import Head, Network, Perceptron, chosen, log_shares

_PLANES = 1 + MOST_COLOURS
_PAPER_FILTERS = 16

_PAIRS = [(down, across) for down in range(4) for across in range(-2, 3) if (down, across) > (0, 0)]
"""How far apart two cells can be and still be compared: every way up to three rows and two columns."""
_ABOVE, _BELOW, _BESIDE = 2, 1, 1  # how far a pair reaches from the cell at its middle
_FEATURES = len(_PAIRS) + 2  # and whether that cell is movable, and how low it lies
_REACH = 2
_WINDOW = 2 * _REACH + 1


class PaperNetwork(Perceptron):
    """One depthwise-separable 3×3 convolution, then dense layers."""

    def __init__(self, units: int, layers: int) -> None:
        super().__init__(_PAPER_FILTERS * SIDE * SIDE, units, layers, SWAPS)
        self.depthwise = nn.Conv2d(_PLANES, _PLANES, 3, padding=1, groups=_PLANES, bias=False)
        self.pointwise = nn.Conv2d(_PLANES, _PAPER_FILTERS, 1)

    def forward(self, planes: Tensor) -> Tensor:
        planes = planes.contiguous(memory_format=torch.channels_last)
        return super().forward(self.pointwise(self.depthwise(planes)).relu_().permute(0, 2, 3, 1))


class LikenessNetwork(Network):
    """Sees which nearby tiles are alike, but not their colours, and judges every swap by the same weights.

    A swap is judged from the 5×5 cells around its left or upper one. Only the first layer with weights
    differs between sideways and downward swaps.
    """

    def __init__(self, units: int, layers: int) -> None:
        super().__init__()
        self.window = nn.Conv2d(_FEATURES, 2 * units, _WINDOW, padding=_REACH)
        self.body = nn.Sequential(nn.ReLU())
        for _ in range(layers - 1):
            self.body.extend([nn.Linear(units, units), nn.ReLU(inplace=True)])
        self.head = Head(units, 2)

    def forward(self, planes: Tensor) -> Tensor:
        """Batch × swaps × 2: what each swap is worth, and how much a policy likes it."""
        colours = pad(_colours(planes), (_BESIDE, _BESIDE, _ABOVE, _BELOW))
        rows = torch.arange(SIDE, device=planes.device)[:, None]
        seen = self.window(_likeness(colours, rows, planes.dtype).permute(0, 3, 1, 2))
        judged = self.head(self.body(seen.permute(0, 2, 3, 1).unflatten(3, (2, -1))))
        return torch.cat([judged[:, :, :-1, 0].flatten(1, 2), judged[:, :-1, :, 1].flatten(1, 2)], 1)

    def q_values(self, planes: Tensor) -> Tensor:
        return self.forward(planes)[:, :, 0]

    def duel(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        values = self.q_values(planes)
        return values.mean(1, keepdim=True), values - values.mean(1, keepdim=True)

    def q_value(self, planes: Tensor, outputs: Tensor) -> Tensor:
        """It reads one window of each board, and so costs a small share of `forward`."""
        downward = outputs >= SIDEWAYS_SWAPS
        place, width = outputs - SIDEWAYS_SWAPS * downward, SIDE - 1 + downward
        row, column, boards = place // width, place % width, torch.arange(len(planes), device=planes.device)
        colours = pad(_colours(planes), [_REACH + more for more in (_BESIDE, _BESIDE, _ABOVE, _BELOW)])
        patches = colours.unfold(1, _ABOVE + _WINDOW + _BELOW, 1).unfold(2, _WINDOW + 2 * _BESIDE, 1)
        rows = row + torch.arange(-_REACH, _REACH + 1, device=planes.device)[:, None]
        features = _likeness(patches[boards, row, column], rows, planes.dtype).flatten(1)
        seen = linear(features, self.window.weight.permute(0, 2, 3, 1).flatten(1), self.window.bias)
        judged = self.head.forward(self.body(seen.view(len(seen), 2, -1)))
        return chosen(judged[:, :, 0], downward.long())

    def policy(self, planes: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
        """The critic weighs each swap's worth by the chance that it is played."""
        worth, liking = self.forward(planes).unbind(2)
        logs = log_shares(liking, allowed)
        return logs, (logs.detach().exp() * worth).sum(1)


def _colours(planes: Tensor) -> Tensor:
    """The number of the plane that is lit at each cell: 0 if it is fixed."""
    numbers = torch.arange(_PLANES, dtype=planes.dtype, device=planes.device)
    return (planes * numbers[:, None, None]).sum(1).to(torch.uint8)


def _likeness(colours: Tensor, rows: Tensor, precision: torch.dtype) -> Tensor:
    """A layer without weights: the dot product of two cells' colour planes, for each pair around each cell.

    `colours` has a margin for the pairs to reach into, and `rows` numbers the rest: rows × boards.
    Returns boards × rows × columns × features.
    """
    height, width = colours.shape[1] - _ABOVE - _BELOW, colours.shape[2] - 2 * _BESIDE
    tiles = colours.permute(1, 2, 0).contiguous()  # with boards last, each comparison runs along memory
    others = tiles.masked_fill(tiles == 0, _PLANES)  # a fixed cell is like no other

    def shifted(cells: Tensor, down: int, across: int) -> Tensor:
        return cells.narrow(0, _ABOVE + down, height).narrow(1, _BESIDE + across, width)

    features = [
        shifted(tiles, -down // 2, -(across // 2)) == shifted(others, down // 2, across - across // 2)
        for down, across in _PAIRS
    ]
    movable = shifted(tiles, 0, 0) > 0
    stacked = torch.stack([*features, movable, movable], 2).view(torch.uint8).to(precision)
    stacked[:, :, -1] *= rows[:, None] / SIDE
    return stacked.flatten(0, 2).T.contiguous().view(-1, height, width, _FEATURES)
