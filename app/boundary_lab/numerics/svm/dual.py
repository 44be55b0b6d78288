"""Solves the SVM's dual problem down to rounding error. With βᵢ = yᵢ αᵢ it is

    minimise ½ βᵀKβ − yᵀβ, with each βᵢ between 0 and yᵢ Cᵢ, and Σ βᵢ = 0.

SMO needs millions of steps where K is nearly singular and C is large, and an interior-point method
solves an n × n system at every step. The proximal point method does neither. Each round adds
(ε/2) ‖β − β′‖² to the problem, for the last round's β′ and a smaller ridge ε. A round then has
exactly one solution, in which

    βᵢ = clip(β′ᵢ + (yᵢ − f(xᵢ)) / ε).

That is piecewise linear in f, so Newton's method with a line search reaches it in a few steps:
typically 10 to 70 for all the rounds. Each solves only for the free points, those that are not
clipped. No point is ever picked from among equals, so a symmetric problem gets a symmetric answer.
"""

from dataclasses import dataclass

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.budget import checkpoint
from boundary_lab.numerics.rounding import TOLERANCE, zero_if_cancelled
from boundary_lab.numerics.svm.spaces import Bounds, Space, Step

MOST_NEWTON_STEPS = 1000
# The free points lie in a band of f that is about ε times the largest α wide.
_FIRST_BAND = 0.5
_NARROWEST_BAND = 1e-9
_SHRINK = 10
# A round may end once its own error is this share of the way that it has gone.
_ROUGH = 0.3
# The rounding error of a sum, as a share of the size of its terms.
NOISE = 1e-15
# A violation that is this small and no longer falls is as low as it will go.
_GOOD_ENOUGH = 1e-11


@dataclass(frozen=True)
class Solution:
    alphas: Floats
    weights: Floats  # w, as the space holds it
    b: float
    squared_norm: float  # ‖w‖²
    # The most that any y f(x) is off from what the optimality conditions ask of it, beyond
    # any tolerance that the solver was given.
    violation: float


def solve_dual(space: Space, y: Floats, C: Floats) -> Solution:
    """`y` is ±1, and `C` has a bound for each point."""
    bounds = Bounds.of(y, C)
    weights, beta = space.tidy(*proximal_rounds(space, y, bounds), bounds)
    sums = space.sums(weights)
    b, violation = settled_intercept(y, beta, sums, bounds, space.terms(weights))
    return Solution(np.abs(beta), weights, b, space.squared_norm(weights, sums), violation)


def settled_intercept(
    y: Floats, beta: Floats, sums: Floats, bounds: Bounds, terms: float
) -> tuple[float, float]:
    """b, and the violation that is left. `sums` are w · φ(x), from `terms` of about this size."""
    b = _intercept(y, beta, sums, bounds)
    if abs(b) <= TOLERANCE:
        b = float(zero_if_cancelled(b, np.abs(sums).max() + terms / 100))
    gaps = y - sums - b
    violation = max(
        gaps.max(where=beta < bounds.high, initial=0), -gaps.min(where=beta > bounds.low, initial=0)
    )
    return b, float(violation + np.spacing(terms))  # no f is known better than that


def _intercept(y: Floats, beta: Floats, sums: Floats, bounds: Bounds) -> float:
    """The b that puts the free points on their margins."""
    can_rise, can_fall = beta < bounds.high, beta > bounds.low
    deciding = (can_rise & can_fall).nonzero()[0]
    if not len(deciding):
        # Each point bounds b on one side, and b is the middle of what is left.
        order = np.lexsort((-sums, y - sums))
        deciding = np.concatenate([order[can_rise[order]][-1:], order[can_fall[order]][:1]])
    # y and the sums are kept apart, since the sums may be too small to add to 1.
    return float(y[deciding].mean() - sums[deciding].mean())


def proximal_rounds(
    space: Space, y: Floats, bounds: Bounds, near: Floats | None = None, band: float = _FIRST_BAND
) -> tuple[Floats, Floats]:
    """w and β. A `KernelSpace` can start from a β that is `near`, with f off by about `band`."""
    if near is None:
        anchor, f, weights, b = np.zeros(len(y)), np.zeros(len(y)), np.zeros(space.dimensions), 0.0
        ridge = band * max(space.size, 1 / float((bounds.high - bounds.low).min()))
    else:
        anchor = weights = near
        sums = space.sums(weights)
        b = _intercept(y, anchor, sums, bounds)
        f, ridge = sums + b, band / float(np.abs(near).max() or (bounds.high - bounds.low).max())
    unclipped, last_violation = anchor + (y - f) / ridge, np.inf
    least_terms = 3 + float(np.abs(y).max())
    beta, noise = bounds.clip(unclipped), NOISE * (least_terms + space.terms(weights))
    for _ in range(MOST_NEWTON_STEPS):
        checkpoint()
        free = (beta == unclipped).nonzero()[0]
        step = space.newton_step(weights, beta, free, ridge)
        moves = step.f / ridge
        reached = bounds.clip(unclipped - moves)
        # Both are in the units of f. The error is 0 if the whole step leaves the same points free.
        error = ridge * np.abs(reached - step.beta).max()
        violation = ridge * np.abs(reached - anchor).max()
        total = beta.sum() + space.rest
        balanced = len(free) > 0 or not zero_if_cancelled(total, np.abs(beta).sum())
        exact = balanced and error <= noise and bounds.hold(step.beta)
        is_stuck = last_violation / 2 < violation <= _GOOD_ENOUGH
        if exact and (violation <= noise or is_stuck):
            return weights + step.weights, step.beta

        ends_round = exact or (balanced and noise < error <= _ROUGH * violation)
        length = 1.0 if ends_round else _best_length(step, unclipped, moves, bounds)
        weights, b, f = weights + length * step.weights, b + length * step.b, f + length * step.f
        if ends_round or not length:
            anchor = bounds.clip(step.beta) if exact else bounds.clip(unclipped - length * moves)
            noise = NOISE * (least_terms + space.terms(weights))
            # A ridge that is smaller than it need be only magnifies rounding errors.
            if violation > last_violation / _SHRINK**3:
                narrowest = max(_NARROWEST_BAND, _SHRINK * noise) / np.abs(anchor).max()
                ridge = max(ridge / _SHRINK, narrowest)
            unclipped, last_violation = anchor + (y - f) / ridge, violation
        else:
            unclipped = unclipped - length * moves
        beta = bounds.clip(unclipped)
    return weights, anchor if anchor.any() else beta


def _best_length(step: Step, unclipped: Floats, moves: Floats, bounds: Bounds) -> float:
    """Where the slope along the step reaches 0. Each point adds to its rise while it is free."""
    # Most points are clipped, and about half of those move further away.
    moving = np.flatnonzero(np.where(moves > 0, unclipped > bounds.low, unclipped < bounds.high))
    moving = moving[moves[moving] != 0]
    moves, gains = moves[moving], (moves * step.f)[moving]
    with np.errstate(over="ignore"):
        one, other = ((unclipped - bound)[moving] / moves for bound in bounds)
    lengths = np.concatenate([[0], np.minimum(one, other), np.maximum(one, other)]).clip(0, 1e100)
    order = lengths.argsort()
    lengths = lengths[order]
    rises = np.maximum(np.concatenate([[0], gains, -gains])[order].cumsum(), 0) + step.curvature
    slopes = np.concatenate([[step.slope], rises[:-1] * (lengths[1:] - lengths[:-1])]).cumsum()
    last = slopes.searchsorted(0) - 1
    if last < 0:
        return 0.0
    return float(lengths[last] - (slopes[last] / rises[last] if rises[last] else 0))
