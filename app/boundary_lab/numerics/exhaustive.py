"""A neighbour search in numpy alone, for where scipy's KD-tree cannot be installed."""

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches


class Exhaustive:
    """Measures every distance, and answers as the KD-tree does."""

    def __init__(self, data: Floats) -> None:
        self.data, (self.n, self.m) = data, data.shape
        self.mins, self.maxes = data.min(axis=0), data.max(axis=0)

    def query(self, queries: Floats, width: int, p: float) -> tuple[Floats, Ints]:
        powers = np.empty((len(queries), width))
        points = np.empty((len(queries), width), dtype=np.intp)
        for batch in batches(len(queries), self.n):
            to_all = np.zeros((len(queries[batch]), self.n))
            for own, others in zip(queries[batch].T, self.data.T, strict=True):
                sizes = np.abs(own[:, None] - others)
                to_all = np.maximum(to_all, sizes) if p == np.inf else to_all + sizes**p
            nearest = np.argpartition(to_all, width - 1, axis=1)[:, :width]
            order = np.take_along_axis(to_all, nearest, axis=1).argsort(axis=1)
            points[batch] = np.take_along_axis(nearest, order, axis=1)
            powers[batch] = np.take_along_axis(to_all, points[batch], axis=1)
        return powers if p == np.inf else powers ** (1 / p), points


try:
    from scipy.spatial import cKDTree as Tree
except ImportError:
    Tree = Exhaustive  # type: ignore[assignment, misc]

__all__ = ["Tree"]
