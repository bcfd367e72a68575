"""The two ways to value an afterstate where the search stops, each with the terms of that value."""

from typing import NamedTuple

import numpy as np

from ...engine.bits import prefetch
from ...engine.g2048.game import cell_name
from ...engine.jit import Array, implements, kernel
from ..decision import Term
from .heuristic import FEATURES, WEIGHTS, Heuristic, heuristic_value, line_features, lines_of
from .network import LOOKUPS, PATCHES, Network, find_weights, sum_weights, symmetries
from .search import judge_all

_IN_FLIGHT = 4  # boards whose weights are on their way from memory while one is summed
_PATCH_NAMES = ("edge line", "inner line", "corner block", "side block")
_EACH_CELL_ITS_NUMBER = 0xFEDC_BA98_7654_3210 - 2**64


@implements(judge_all, Heuristic)
def _judge_by_heuristic(heuristic: Heuristic, afterstates: Array, start: int, end: int) -> None:
    for index in range(start, end):
        afterstates[index].value = heuristic_value(heuristic, afterstates[index].board)


def new_heuristic() -> Heuristic:
    return Heuristic(line_features() @ WEIGHTS)


def heuristic_terms(boards: Array, probabilities: Array) -> list[Term]:
    """The features of these boards, weighted by their probabilities."""
    features = probabilities @ line_features()[lines_of(boards)].sum(axis=1)
    return [
        Term(name, feature * weight, feature, weight)
        for name, feature, weight in zip(FEATURES, features.tolist(), WEIGHTS.tolist(), strict=True)
    ]


class NetworkJudge(NamedTuple):
    network: Network
    indices: Array


def new_network_judge(network: Network) -> NetworkJudge:
    return NetworkJudge(network, np.zeros(2 * _IN_FLIGHT * LOOKUPS, np.uint32))


@implements(judge_all, NetworkJudge)
def _judge_by_network(judge: NetworkJudge, afterstates: Array, start: int, end: int) -> None:
    network = judge.network
    for upcoming in range(start, end + _IN_FLIGHT):
        if upcoming < end:
            slot = (upcoming & 2 * _IN_FLIGHT - 1) * LOOKUPS
            find_weights(afterstates[upcoming].board, network.patch_size, judge.indices, slot)
            for lookup in range(LOOKUPS):
                prefetch(network.weights, judge.indices[np.uint64(slot + lookup)])
        index = upcoming - _IN_FLIGHT
        if index >= start:
            slot = (index & 2 * _IN_FLIGHT - 1) * LOOKUPS
            afterstates[index].value = network.scale * sum_weights(network.weights, judge.indices, slot)


@kernel
def _mean_weights(
    judge: NetworkJudge, boards: Array, probabilities: Array, means: Array, views: Array
) -> None:
    for index in range(len(boards)):
        find_weights(boards[index], judge.network.patch_size, judge.indices, 0)
        for lookup in range(LOOKUPS):
            means[lookup] += probabilities[index] * judge.network.weights[judge.indices[lookup]]
    for symmetry, view in enumerate(symmetries(_EACH_CELL_ITS_NUMBER)):
        views[symmetry] = view


def network_terms(judge: NetworkJudge, boards: Array, probabilities: Array) -> list[Term]:
    """The weight of each patch in each of its eight places, averaged over these boards."""
    means, views = np.zeros(LOOKUPS), np.zeros(8, np.int64)
    _mean_weights(judge, boards, probabilities, means, views)
    patches = next(shapes for shapes in PATCHES.values() if len(shapes[0]) == judge.network.patch_size)
    terms = []
    for name, patch, weights in zip(_PATCH_NAMES, patches, means.reshape(-1, 8).tolist(), strict=True):
        for view, weight in zip(views.tolist(), weights, strict=True):
            cells = tuple(view >> 4 * cell & 0xF for cell in patch)
            where = f"{cell_name(cells[0])}→{cell_name(cells[2])}"
            terms.append(Term(f"{name} {where}", weight * judge.network.scale, cells=cells))
    return terms
