"""Solves for the f(x) of a pair of classes, and works out those of all the pairs at once.

Where a kernel's φ is short, w · φ(x) + b is the quicker and more exact way to the sum over the
support vectors.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import Self

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.numerics.kernels import TILE, Kernel, Radial
from boundary_lab.numerics.repeats import distinct_rows
from boundary_lab.numerics.rounding import CANCELLED, TOLERANCE, zero_if_cancelled
from boundary_lab.numerics.svm_dual import solve_dual
from boundary_lab.numerics.svm_flat_sums import Tile, flat_sums
from boundary_lab.numerics.svm_spaces import FeatureSpace, KernelSpace
from boundary_lab.numerics.svm_working_sets import solve_in_sets

_SMALLEST_C = 1e-30  # less counts as 0
FEWEST_FOR_SETS, _FEWEST_IN_LARGE_TABLE = 450, 50  # points of a pair
MOST_ALWAYS_EXACT = 2000  # rows
# In a large table, the points on the margins up to which two classes are still solved exactly.
_MOST_FREE = 400


@dataclass(frozen=True)
class Machine:
    """The SVM of one pair of classes."""

    support: Ints  # the rows with α > 0
    alphas: Floats
    signs: Floats  # their y
    C: Floats  # the bound on α for y = −1, and for +1
    weights: Floats  # of those rows, which multiply it
    b: float
    margin: float  # its width, 2 / ‖w‖
    violation: float = 0  # of the optimality conditions; about 0 unless the solver failed
    # If φ is short: w, a φ in the midst of the points, and f there.
    plane: tuple[Floats, Floats, float] | None = None

    @classmethod
    def of(
        cls,
        rows: Ints,
        alphas: Floats,
        y: Floats,
        C: Floats,
        weights: Floats,
        b: float,
        squared_norm: float,
    ) -> Self:
        """From the α of every row, and ‖w‖²."""
        kept, margin = alphas > 0, 2 / squared_norm**0.5 if squared_norm > 0 else np.inf
        return cls(rows[kept], alphas[kept], y[kept], C, weights[kept], b, margin)

    @property
    def bounds(self) -> Floats:
        """Each support vector's C."""
        return _bounds(self.C, self.signs) * self.weights

    @property
    def is_free(self) -> Bools:
        """Whether each support vector has α < C, and so lies on its margin."""
        return np.asarray(self.alphas < self.bounds)


def solve_machine(
    kernel: Kernel, X: Floats, rows: Ints, signs: Floats, C: Floats, weights: Floats
) -> Machine:
    """Repeated rows are solved as one, with a bound of C for each, and share its α by weight."""
    firsts, kind_of = distinct_rows(np.column_stack([X[rows], signs]))
    points, copies = X[rows[firsts]], np.bincount(kind_of, weights).astype(float)
    features = kernel.features(points)
    if C.min() < _SMALLEST_C:
        return _one_sided(C, features)
    own_C = _bounds(C, signs[firsts])
    bounds = own_C * copies
    y, space = signs[firsts], None if features is None else FeatureSpace(features)
    is_large = len(X) > MOST_ALWAYS_EXACT
    if space or len(points) < (_FEWEST_IN_LARGE_TABLE if is_large else FEWEST_FOR_SETS):
        solved = solve_dual(space or KernelSpace(kernel.matrix(kernel.prepared(points))), y, bounds)
    else:
        # The more machines there are, the less each may spend.
        most_free = _MOST_FREE * len(rows) / len(X) if is_large else np.inf
        solved = solve_in_sets(kernel, points, y, bounds, most_free)
    alphas = np.where(solved.alphas == bounds, own_C, solved.alphas / copies)[kind_of] * weights

    b, violation, plane = solved.b, solved.violation, None
    if space and features is not None:
        w = space.w(solved.weights)
        plane = (w, space.mean, b)
        terms = float(np.abs(w) @ space.largest)
        b = float(zero_if_cancelled(b - w @ space.mean, abs(b) + terms))
        # φ itself was rounded, and the alphas must give the same f as w does.
        misfit = _misfit(features, y * solved.alphas, w)
        violation = max(violation + float(np.spacing(terms)), misfit)
    machine = Machine.of(rows, alphas, signs, C, weights, b, solved.squared_norm)
    return replace(machine, violation=violation, plane=plane)


def _bounds(C: Floats, signs: Floats) -> Floats:
    return C[(signs > 0).astype(np.intp)]


def _one_sided(C: Floats, features: Floats | None) -> Machine:
    """Mistakes on a class cost nothing, so w is 0 and the other class takes everything."""
    b, none = float(np.sign(C[1] - C[0])), np.empty(0)
    plane = None if features is None else (0 * features[0], features.mean(axis=0), b)
    return Machine(np.empty(0, np.intp), none, none, C, none, b, np.inf, 0.0, plane)


def _misfit(features: Floats, beta: Floats, w: Floats) -> float:
    """Between w · φ(x) and Σ βᵢ K(xᵢ, x) at the points, as a share of that sum's terms."""
    sizes = np.abs(features)
    gaps = features @ (beta @ features - w)
    return float((np.abs(gaps) / (sizes @ (np.abs(beta) @ sizes) + 1)).max())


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
