"""Solves for the f(x) of one pair of classes, in the way that suits its size and its kernel.

A kernel with a short φ, such as the linear one, is solved for w itself. Any other is solved whole
if the points are few, and otherwise a working set at a time.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.numerics.repeats import distinct_rows
from boundary_lab.numerics.rounding import zero_if_cancelled
from boundary_lab.numerics.svm.dual import solve_dual
from boundary_lab.numerics.svm.kernels import Kernel
from boundary_lab.numerics.svm.spaces import FeatureSpace, KernelSpace
from boundary_lab.numerics.svm.working_sets import solve_in_sets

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
