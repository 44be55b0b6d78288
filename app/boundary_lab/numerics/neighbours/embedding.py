"""Each metric of k-NN as an Lp distance in other coordinates, so that one search serves them all.

Mahalanobis distance is Euclidean distance once the data is whitened. Cosine distance is half the
squared chord between unit vectors, which keeps its precision at small angles.
"""

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.budget import batches

_ORDERS = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf, "cosine": 2, "mahalanobis": 2}
# Chords that differ by less than this are equal.
_CHORD_SLACK = 1e-12


def norm(vectors: Floats, p: float, axis: int = -1) -> Floats:
    """‖v‖ₚ along an axis, without overflow; the largest |vᵢ| when p is infinite."""
    sizes = np.abs(vectors)
    largest: Floats = sizes.max(axis=axis)
    if p == np.inf:
        return largest
    units = np.where((largest > 0) & (largest < np.inf), largest, 1)
    shares = sizes / np.expand_dims(units, axis)
    lengths: Floats = units * (shares**p).sum(axis=axis) ** (1 / p)
    return lengths


class Embedding:
    def __init__(self, metric: str, p: float, mean: Floats, whitening: Floats) -> None:
        """`p` is for Minkowski distance, and the points' `mean` and W are for Mahalanobis."""
        self.metric, self.mean, self.whitening = metric, mean, whitening
        self.p = _ORDERS.get(metric, p)
        self.slack = _CHORD_SLACK if metric == "cosine" else 0.0

    def __call__(self, rows: Floats, *, are_queries: bool) -> Floats:
        if self.metric == "mahalanobis":
            return self._whitened(rows)
        return _unit_vectors(rows, are_queries) if self.metric == "cosine" else rows

    def distances(self, embedded: Floats) -> Floats:
        """The metric's own values, from Lp distances in the new coordinates."""
        if self.metric == "cosine":
            return np.where(embedded > self.slack, embedded**2 / 2, 0)
        return embedded

    def _whitened(self, rows: Floats) -> Floats:
        # Not a matrix product: its rounding varies by row, and equal rows must stay equal.
        whitened = np.zeros(rows.shape[::-1])
        for batch in batches(len(rows), 4 * rows.shape[1]):
            own = np.zeros_like(whitened[:, batch], order="C")
            # W is a lower triangle.
            for at, offsets in enumerate(np.ascontiguousarray((rows[batch] - self.mean).T)):
                own[at:] += self.whitening[at:, at, None] * offsets
            whitened[:, batch] = own
        return whitened.T


def _unit_vectors(rows: Floats, are_queries: bool) -> Floats:
    lengths = norm(rows, 2)
    # A zero vector has similarity 0 with everything, so it gets an axis of its own: one for
    # the training points, and another for the queries.
    spare_axes = np.zeros((len(rows), 2))
    spare_axes[:, int(are_queries)] = lengths == 0
    return np.hstack([rows / np.where(lengths > 0, lengths, 1)[:, None], spare_axes])
