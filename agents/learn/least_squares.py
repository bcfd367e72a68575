"""The evaluation step of least-squares policy iteration (LSTD-Q, by Lagoudakis and Parr).

It finds the weights w at which the Bellman errors, reward + discount × next·w − features·w, are
uncorrelated with every feature. Playing greedily by those weights is the improvement step.
"""

import numpy as np

from ...engine.jit import Array


def equations(features: Array, rewards: Array, next_features: Array, discount: float) -> Array:
    """The system [A | b] of some samples, per sample. The systems of equal batches can be averaged.

    Each row of `next_features` describes what the policy does next, and is zero once the game is over.
    """
    system: Array = features.T @ np.column_stack([features - discount * next_features, rewards])
    return system / len(rewards)


def solve(system: Array, ridge: float) -> Array:
    """The weights. The ridge gives an answer where features repeat each other or never vary."""
    matrix, target = system[:, :-1], system[:, -1]
    weights: Array = np.linalg.lstsq(matrix + ridge * np.eye(len(target)), target)[0]
    return weights
