"""The noisy cross-entropy method: try many weight vectors, and draw the next ones near the best."""

from dataclasses import dataclass

import numpy as np

from ...engine.jit import Array


@dataclass
class Cloud:
    """A normal distribution over weight vectors."""

    mean: Array
    covariance: Array

    def draw(self, count: int, rng: np.random.Generator) -> Array:
        """Vectors in opposite pairs, so that without a winner the mean has nowhere to drift."""
        steps = rng.standard_normal((-(-count // 2), len(self.mean))) @ np.linalg.cholesky(self.covariance).T
        drawn: Array = self.mean + np.concatenate([steps, -steps])[:count]
        return drawn

    def refit(self, tried: Array, scores: Array, *, elite: float, rate: float, noise: float) -> None:
        """Move to the best-scoring share of the vectors tried, and `rate` of the way to their spread.

        The spread is taken about the old mean, as in CMA-ES, which stretches the cloud along the way that it
        travels. The noise keeps it from collapsing on a few lucky games.
        """
        best = tried[np.argsort(-scores, kind="stable")[: max(round(elite * len(tried)), 1)]]
        steps = best - self.mean
        spread = steps.T @ steps / len(best) + noise**2 * np.eye(len(self.mean))
        self.covariance += rate * (spread - self.covariance)
        self.mean = best.mean(axis=0)

    def rescale(self, length: float) -> None:
        """For weights that matter only by their ratios: otherwise the mean outgrows the cloud."""
        factor = length / np.linalg.norm(self.mean)
        self.mean, self.covariance = self.mean * factor, self.covariance * factor**2
