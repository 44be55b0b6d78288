"""Works out the f(x) of all the pairs of classes at once.

Where a kernel's φ is short, w · φ(x) + b is the quicker and more exact way to the sum over the
support vectors.
"""

from collections.abc import Iterator, Sequence
from math import prod

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.numerics.repeats import distinct_rows
from boundary_lab.numerics.rounding import CANCELLED, TOLERANCE, zero_if_cancelled
from boundary_lab.numerics.svm.flat_sums import Tile, flat_sums
from boundary_lab.numerics.svm.kernels import TILE, Kernel, Radial
from boundary_lab.numerics.svm.machine import Machine


class PairSums:
    """f(x), with a column for each machine. The machines share the kernel's values at their
    support vectors, or else φ."""

    def __init__(self, kernel: Kernel, X: Floats, y: Ints, machines: Sequence[Machine]) -> None:
        self.kernel, self.origin = kernel, None
        if planes := [one.plane for one in machines if one.plane]:
            w, places, values = map(np.array, zip(*planes, strict=True))
            self.origin = origin = places[0]
            shifts = w * (origin - places)
            self.w: Floats = w
            self.intercepts = zero_if_cancelled(values + shifts.sum(1), np.abs(shifts).sum(1))
        else:
            self.tiles = list(_tiles(kernel, X, y, machines))
            self.intercepts = np.array([one.b for one in machines])

    def __call__(self, X: Floats, machines: Ints | slice = slice(None)) -> Floats:
        chosen = np.arange(len(self.intercepts))[machines]
        f = np.empty((len(X), len(chosen)), order="F")
        if self.origin is None:
            width = max((len(tile.points) for tile in self.tiles), default=0)
        else:
            width = len(self.origin)
        flat = self._flat_sums(X)
        for batch in batches(len(X), max(width if flat is None else 0, len(self.intercepts))):
            sums = self._sums(X[batch]) if flat is None else flat[:, batch]
            f[batch] = (sums[machines] + self.intercepts[machines, None]).T
            small = np.abs(f[batch]) <= TOLERANCE
            for at in np.flatnonzero(small.any(axis=0)).tolist():
                rows = batch.start + small[:, at].nonzero()[0]
                f[rows, at] = self._near_zero(X[rows], chosen[at])
        return f

    def _flat_sums(self, X: Floats) -> Floats | None:
        if isinstance(self.kernel, Radial) and self.kernel.is_product:
            return flat_sums(self.kernel.scaled(X), self.tiles, len(self.intercepts))
        return None

    def _sums(self, X: Floats) -> Floats:
        """With a row for each machine."""
        if self.origin is not None:
            return np.asarray(self.w @ (self.kernel.features(X) - self.origin).T)
        sums = np.zeros((len(self.intercepts), len(X)))
        queries = self.kernel.prepared(X)
        for tile in self.tiles:
            sums[tile.machines] += tile.weights @ self.kernel.between(queries, tile.points).T
        return sums

    def _near_zero(self, X: Floats, machine: int) -> Floats:
        """Tells a tie, where the terms cancel, from an f that is only small."""
        b = self.intercepts[machine]
        if self.origin is not None:
            weights, inputs = self.w[machine], self.kernel.features(X) - self.origin
            sizes = np.abs(inputs) + np.abs(self.origin) / 100
            return zero_if_cancelled(inputs @ weights + b, sizes @ np.abs(weights) + abs(b))
        X = self.kernel.prepared(X)
        own = [tile.weights[tile.machines == machine].sum(axis=0) for tile in self.tiles]
        weights = np.concatenate([np.empty(0), *own])
        points = np.concatenate([X[:0], *(tile.points for tile in self.tiles)])[weights != 0]
        weights, f = weights[weights != 0], np.empty(len(X))
        for batch in batches(len(X), len(points)):
            # With b = 0, the terms decide however far they have faded.
            K = (self.kernel.between if b else self.kernel.in_proportion)(X[batch], points)
            f[batch] = zero_if_cancelled(K @ weights + b, np.abs(K) @ np.abs(weights) + abs(b))
        return f


def _tiles(kernel: Kernel, X: Floats, y: Ints, machines: Sequence[Machine]) -> Iterator[Tile]:
    """Many support vectors are parted by class, since each class is in few of the machines."""
    if not any(len(one.support) for one in machines):
        return
    rows = np.concatenate([one.support for one in machines])
    owners = np.repeat(np.arange(len(machines)), [len(one.support) for one in machines])
    betas = np.concatenate([one.alphas * one.signs for one in machines])
    # Points at one place get one weight, so that opposite alphas cancel once and for all.
    support, position = np.unique(rows, return_inverse=True)
    firsts, place_of = distinct_rows(X[support])
    firsts, places = support[firsts], place_of[position]
    groups = y[firsts] * (len(firsts) > TILE)
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        for some in np.array_split(members, -(-len(members) // TILE)):
            entries = np.isin(places, some)
            used, owner = np.unique(owners[entries], return_inverse=True)
            cells = owner * len(some) + some.searchsorted(places[entries])
            shape = len(used), len(some)
            sums, sizes = (
                np.bincount(cells, values, prod(shape)).astype(float).reshape(shape)
                for values in (betas[entries], np.abs(betas[entries]))
            )
            weights = zero_if_cancelled(sums, sizes / 100)
            yield Tile(kernel.prepared(X[firsts[some]]), used, weights)


def level_with_largest(scores: Floats) -> Floats:
    """A score that only rounding keeps below the largest of its row is made equal to it."""
    largest = scores.max(axis=1, keepdims=True)
    return np.where(largest - scores <= CANCELLED * largest, largest, scores)
