"""Solves the SVM's dual problem for many points, a working set of them at a time.

Most βᵢ end at a bound, and SMO finds out which at little cost. Newton's method then finishes those
near the margins. Only a working set's kernel matrix is ever held, and the other points learn of
its changes by one matrix product.

SMO sets aside the points that are far from a margin, and checks them again before it ends. Its pace
tells whether it can finish, but a large C on thousands of overlapping points may still use all the
time allowed before it is refused.
"""

from dataclasses import dataclass
from math import log
from typing import Self

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import Pace, checkpoint, expect
from boundary_lab.numerics.rounding import CANCELLED
from boundary_lab.numerics.svm.dual import (
    NOISE,
    Solution,
    proximal_rounds,
    settled_intercept,
    solve_dual,
)
from boundary_lab.numerics.svm.kernels import Kernel
from boundary_lab.numerics.svm.low_rank import pivoted_cholesky
from boundary_lab.numerics.svm.spaces import SECONDS_PER_CUBE, Bounds, FeatureSpace, KernelSpace

# SMO ends once the points agree about b to within this, as LIBSVM's does.
_SMO_TOLERANCE = 1e-3
_NEWTON_SET = 2000  # unless more are free
_SMO_SET = 192  # new points, beside as many from the last set
_SMO_STEPS_PER_POINT, _TRIAL_STEPS_PER_POINT = 20, 5
_SMO_STEPS_PER_MEMBER = 4
# How far the gap is closed in one working set, and before the points set aside are seen again.
_PER_SET, _PER_SHRINKING = 0.1, 0.01
# Points are set aside if they are this share of the gap from objecting, and enough of them are.
_SAFE_DISTANCE, _MOST_KEPT = 0.4, 0.6
_ENOUGH_TO_JUDGE = 1500  # support vectors
_MARGIN_WIDTH = 2  # in f
_LARGE_C = 30
_NEARLY_NONE = 0.02
_LOW_RANK_ERROR = 0.01  # in f
_MOST_NEWTON_SETS = 100
_EXACT = 1e-10  # a gap
_WIDEST_BAND, _NARROWEST_BAND = 0.5, 1e-6


@dataclass
class _Points:
    """Some points on their way to the solution."""

    kernel: Kernel
    X: Floats  # as the kernel has prepared them
    bounds: Bounds
    beta: Floats
    wanted: Floats  # y − Σ β K: the b that would put each point on its margin

    def only(self, rows: Ints | Bools) -> Self:
        bounds = Bounds(self.bounds.low[rows], self.bounds.high[rows])
        return type(self)(self.kernel, self.X[rows], bounds, self.beta[rows], self.wanted[rows])

    def move(self, rows: Ints, beta: Floats) -> None:
        self.wanted -= self.kernel.times(self.X, self.X[rows], beta - self.beta[rows])
        self.beta[rows] = beta

    def limits(self) -> tuple[Floats, Floats]:
        """The least and the most that each allows b to be. At the solution some b suits all."""
        return (
            np.where(self.beta < self.bounds.high, self.wanted, -np.inf),
            np.where(self.beta > self.bounds.low, self.wanted, np.inf),
        )

    def are_free(self) -> Bools:
        return (self.bounds.low < self.beta) & (self.beta < self.bounds.high)


class _Forecast:
    """Stops SMO early if it cannot finish. It first gathers the support vectors, at a steady pace.
    Then it closes the gap, by about the same factor in each second."""

    def __init__(self, goal: float) -> None:
        self.goal, self.pace, self.first_gap = goal, Pace(), 0.0

    def expect(self, beta: Floats, gap: float, objections: Floats) -> None:
        done = to_do = 0
        if (found := int(np.count_nonzero(beta))) > _ENOUGH_TO_JUDGE:
            if not self.first_gap and gap < _MARGIN_WIDTH:
                self.pace, self.first_gap = Pace(), gap
            if not self.first_gap:
                done, to_do = found, int(np.count_nonzero(objections[beta == 0] > 0.5))
            elif gap < self.first_gap / 3:
                done, to_do = (
                    round(100 * log(by)) for by in (self.first_gap / gap, gap / self.goal)
                )
        self.pace.expect(done, to_do)


def _disagreement(least: Floats, most: Floats) -> tuple[float, Floats]:
    """The gap between the limits on b, and by how much each point objects to its middle."""
    top, bottom = least.max(), most.min()
    b = (top + bottom) / 2
    return float(top - bottom), np.maximum(least - b, b - most)


def solve_in_sets(kernel: Kernel, X: Floats, y: Floats, C: Floats, most_free: float) -> Solution:
    """As `solve_dual`. If a start within SMO's tolerance has more than `most_free` points on the
    margins, or too many near them, it stands, since Newton's steps cost their number cubed."""
    rows, diagonal = kernel.prepared(X), kernel.diagonal(X)
    lengths = np.sqrt(diagonal.max() * diagonal)
    points = _Points(kernel, rows, Bounds.of(y, C), np.zeros(len(y)), y.copy())
    # SMO is slowest where K is nearly of low rank or C is large, and there φ may have a stand-in.
    is_started = _is_nearly_flat(X) and _start_from_stand_in(points, y, C, diagonal)
    if not is_started and C.max() * diagonal.max() > _LARGE_C:
        has_settled = _run_smo(points, _SMO_TOLERANCE, _TRIAL_STEPS_PER_POINT * len(y)) > 0
        is_started = has_settled or _start_from_stand_in(points, y, C, diagonal)
    if not is_started:
        points.X = kernel.coarse(rows, float(C.max()))
        _run_smo(points, _SMO_TOLERANCE, _SMO_STEPS_PER_POINT * len(y))

    gap, objections = _disagreement(*points.limits())
    # Where w is nearly 0, a whole class lies about its margin, though few of its points are free.
    near = np.count_nonzero(objections >= -gap) if is_started else 0
    is_crowded = points.are_free().sum() > most_free or near > _NEWTON_SET
    tolerance = _SMO_TOLERANCE if is_crowded and gap <= _SMO_TOLERANCE else 0.0
    if not tolerance:
        if points.X is not rows:
            points.X, points.wanted = rows, y - kernel.times(rows, rows, points.beta)
        _run_newton(points, lengths)
    beta, terms = points.beta, float(lengths @ np.abs(points.beta))
    # Beside y, the sums of a tiny C have lost their digits.
    sums = y - points.wanted if terms > 1 else kernel.times(rows, rows, beta)
    b, violation = settled_intercept(y, beta, sums, points.bounds, terms)
    squared_norm = max(float(beta @ sums), 0)
    return Solution(np.abs(beta), beta, b, squared_norm, max(violation - tolerance, 0))


def _is_nearly_flat(X: Floats) -> bool:
    """Whether two features have nearly all the variance, as unscaled amounts of money do."""
    variances = np.sort(X.var(axis=0))
    return bool(variances[:-2].sum() <= _NEARLY_NONE * variances.sum())


def _start_from_stand_in(points: _Points, y: Floats, C: Floats, diagonal: Floats) -> bool:
    """Moves them to the solution for a short φ, if there is one."""
    error = max(_LOW_RANK_ERROR / float(C.sum()), CANCELLED * float(diagonal.max()))
    features = pivoted_cholesky(points.kernel.between, points.X, diagonal, error)
    if features is not None:
        points.move(np.arange(len(y)), y * solve_dual(FeatureSpace(features), y, C).alphas)
    return features is not None


def _run_smo(points: _Points, goal: float, steps: int) -> int:
    """Until the gap is within `goal`. Returns how many of the `steps` are left."""
    count, last, forecast = len(points.X), np.empty(0, np.intp), _Forecast(goal)
    if count <= 3 * _SMO_SET // 2:
        # Where SMO zigzags, Newton's steps are quicker. They need double precision.
        allowed = min(steps, _SMO_STEPS_PER_MEMBER * count) if points.X.dtype == float else steps
        if (taken := _smo_steps(points, goal, allowed)) == allowed < steps:
            _newton_steps(points, -points.beta.sum(), _disagreement(*points.limits())[0])
        return steps - taken
    while steps > 0:
        least, most = points.limits()
        gap, objections = _disagreement(least, most)
        if gap <= goal:
            break
        forecast.expect(points.beta, gap, objections)
        kept = objections > -_SAFE_DISTANCE * gap
        if np.count_nonzero(kept) < _MOST_KEPT * count:
            active = points.only(kept)
            steps = _run_smo(active, max(goal, _PER_SHRINKING * gap), steps)
            change = active.beta - points.beta[kept]
            points.wanted[~kept] -= points.kernel.times(points.X[~kept], active.X, change)
            points.beta[kept], points.wanted[kept] = active.beta, active.wanted
            continue
        rows = _working_set(least, most, last)
        part = points.only(rows)
        most_steps = _SMO_STEPS_PER_MEMBER * len(rows)
        steps -= _smo_steps(part, max(goal, _PER_SET * gap), most_steps)
        points.move(rows, part.beta)
        # Without some of the last set's free points, two sets can undo each other's work.
        last = rows[part.are_free()]
        last = last[objections[last].argsort()[-_SMO_SET:]]
    return steps


def _working_set(least: Floats, most: Floats, last: Ints) -> Ints:
    """Those that want the highest b, and the lowest."""
    half, chosen = _SMO_SET // 2, np.zeros(len(least), bool)
    # At first all tie, and the rows are sorted. The golden ratio picks from all over.
    spread = np.arange(len(least)) * 0.6180339887
    spread = 1e-9 * (spread - np.floor(spread))
    chosen[(least + spread).argpartition(-half)[-half:]] = True
    chosen[(most + spread).argpartition(half)[:half]] = True
    chosen[last] = True
    return chosen.nonzero()[0]


def _smo_steps(points: _Points, goal: float, most_steps: int) -> int:
    """The steps of `models.svm.smo`, in as few calls as can be, and with j chosen for the largest
    gain. Returns their number."""
    K = points.kernel.matrix(points.X)
    # ‖φ(xᵢ) − φ(xⱼ)‖ / √2, kept above its rounding error.
    halves = K.diagonal() / 2
    distances = halves - K
    distances += halves[:, None]
    np.sqrt(np.maximum(distances, 4 * np.spacing(halves.max()), out=distances), out=distances)
    beta, low, high = (one.tolist() for one in (points.beta, *points.bounds))
    least, most = (one.astype(K.dtype) for one in points.limits())
    for steps in range(1, most_steps + 1):
        i = int(least.argmax())
        top = least.item(i)
        gains = top - most
        gains /= distances[i]
        j = int(gains.argmax())
        bottom = most.item(j)
        if top - bottom <= goal and top - most.item(most.argmin()) <= 0.9 * goal:
            break
        if not steps % 1000:
            checkpoint()
        rise, fall = high[i] - beta[i], beta[j] - low[j]
        step = min((top - bottom) / (2 * distances.item(i, j) ** 2), rise, fall)
        most[i], least[j] = top, bottom  # now βᵢ can fall again, and βⱼ rise
        change = K[i] - K[j]
        change *= step
        least -= change
        most -= change
        beta[i] += step
        beta[j] -= step
        if step == rise:
            beta[i], least[i] = high[i], -np.inf
        if step == fall:
            beta[j], most[j] = low[j], np.inf
    moved = np.array(beta)
    points.wanted -= K @ (moved - points.beta).astype(K.dtype)
    points.beta = moved
    return steps


def _run_newton(points: _Points, lengths: Floats) -> None:
    """Solves exactly for the points that object, or nearly do, until no other does."""
    size, count = 0, len(points.X)
    for _ in range(_MOST_NEWTON_SETS):
        gap, objections = _disagreement(*points.limits())
        noise = NOISE * float(lengths @ np.abs(points.beta))
        if size == count or (size and gap <= _EXACT + 4 * noise):
            return
        near = int(np.count_nonzero(objections >= -abs(gap)))
        largest = max(_NEWTON_SET, 5 * int(points.are_free().sum()) // 4)
        size = min(max(near + _SMO_SET // 8, 2 * size), largest, count)
        expect(SECONDS_PER_CUBE * size**3 if size > _NEWTON_SET else 0)
        rows = np.sort(objections.argpartition(-size)[-size:])
        part = points.only(rows)
        _newton_steps(part, points.beta.sum() - part.beta.sum(), gap)
        points.move(rows, part.beta)


def _newton_steps(points: _Points, rest: float, gap: float) -> None:
    """Solves exactly for one working set. `rest` is the other points' Σ βᵢ."""
    space = KernelSpace(points.kernel.matrix(points.X), rest)
    targets = points.wanted + space.sums(points.beta)  # y, less the other points' share of f
    band = min(max(gap, _NARROWEST_BAND), _WIDEST_BAND)
    solved = proximal_rounds(space, targets, points.bounds, points.beta, band)
    points.beta = space.tidy(*solved, points.bounds)[1]
    points.wanted = targets - space.sums(points.beta)
