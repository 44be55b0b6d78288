"""The Gaussian classifier with each point left out in turn, without n separate fits.

A refit takes one outer product from one scatter, and the Sherman-Morrison formula gives Σ⁻¹ after
that. Where a refit may be singular and need widening, a whole stack of refits is made at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import FEWER_TO_FIT, TooCostly, batches, expect
from boundary_lab.numerics.covariance import correlation_eigenvalues, outer, variances, whitening
from boundary_lab.numerics.rounding import mean_and_deviations
from boundary_lab.numerics.spreads import Spreads, widen_classes

# A refit whose correlations may have an eigenvalue below this is too near singular for the formula.
_SAFELY_WIDE = 1e-7


@dataclass(frozen=True)
class Moments:
    """All that a Gaussian fit needs to know of a set of points."""

    count: Floats  # (...)
    mean: Floats  # (..., features)
    scatter: Floats  # (..., features, features) Σ (x − μ)(x − μ)ᵀ


@dataclass(frozen=True)
class CovarianceEstimator:
    """How `GaussianClassifier` gets its covariances from the scatters."""

    model: str
    lost: int  # the points that each mean uses up
    ridge: Floats
    scale: Floats


def distances_without_each(
    X: Floats, y: Ints, covariances: Floats | None, estimator: CovarianceEstimator
) -> tuple[Floats, Floats]:
    """For each point and class, in the fit without that point: d² to the mean, and ln|Σ|.

    `covariances` are the whole fit's, unless any was widened. d² is infinite for a class whose
    only point it is.
    """
    counts, spreads = np.bincount(y), Spreads.of(X, y)
    squares, log_determinants = found = np.empty((2, len(X), len(counts)))
    if covariances is None or not _by_formula(X, y, spreads, covariances, estimator, found):
        features = X.shape[1]
        expect(len(X) * len(counts) * (1e-6 + 1e-7 * features**2), FEWER_TO_FIT)
        if max(counts.max(), len(counts)) * features**2 > 4e6:
            raise TooCostly("points", f"that would take too much memory; {FEWER_TO_FIT}")
        offsets = (mean_and_deviations(X[y == i])[1] for i in range(len(counts)))
        whole = Moments(
            counts.astype(float), spreads.mean, np.array([own.T @ own for own in offsets])
        )
        for left_out, refits in _refits(X, y, whole):
            white, log_determinants[left_out] = whitening(_covariances(refits, estimator))
            whitened = white @ (X[left_out, None] - refits.mean)[..., None]
            squares[left_out] = np.square(whitened).sum(axis=(2, 3))
    lone = np.flatnonzero(counts[y] == 1)
    squares[lone, y[lone]] = np.inf
    return squares, log_determinants


def _by_formula(
    X: Floats,
    y: Ints,
    spreads: Spreads,
    covariances: Floats,
    estimator: CovarianceEstimator,
    found: Floats,
) -> bool:
    """Fills in `found`, or gives up if some refit is nearly singular.

    With v = x − μ and c = n / (n − 1), x is c v from its class's new mean, and the scatter loses
    c vvᵀ. So Σ = A − (c / divisor) vvᵀ, where A is the whole scatter over the new divisor.
    """
    counts, means, (squares, log_determinants) = spreads.count[:, 0], spreads.mean, found
    is_full, ridge, features = estimator.model == "full", np.diag(estimator.ridge), X.shape[1]
    divisors = counts - estimator.lost
    if is_full:
        white, log_determinants[:] = whitening(covariances)
        for batch in batches(len(X), means.size):
            whitened = white @ (np.ascontiguousarray(X[batch].T) - means[:, :, None])
            squares[batch] = np.square(whitened).sum(axis=1).T
    whitened_by_divisor = {}
    for own, count in enumerate(counts):
        before = divisors[own] if is_full else divisors.sum()
        divisor, c = max(before - min(divisors[own], 1), 1), count / max(count - 1, 1)
        if is_full or divisor not in whitened_by_divisor:
            A = (covariances[own] - ridge) * (max(before, 1) / divisor) + ridge
            whitened_by_divisor = {divisor: (*whitening(A), correlation_eigenvalues(A)[0])}
        W, log_determinant, narrowest = whitened_by_divisor[divisor]
        classes = [own] if is_full else list(range(len(counts)))
        steps, members = (means[own] - means[classes]) @ W.T, np.flatnonzero(y == own)
        for batch in batches(len(members), steps.size):
            v = (X[members[batch]] - means[own]) @ W.T
            u = v[:, None] + steps  # from each mean to x, whitened
            u[:, classes.index(own)] *= c
            taken, lengths = c / divisor * np.sum(v**2, axis=1)[:, None], np.sum(u**2, axis=2)
            # The share of A that is left along v, or in every direction if Σ is σ²I.
            left = 1 - (taken / features if estimator.model == "spherical" else taken)
            if left.min() * narrowest < _SAFELY_WIDE:
                return False
            at = np.ix_(members[batch], np.array(classes))
            if estimator.model == "spherical":
                squares[at] = lengths / left
                log_determinants[at] = log_determinant + features * np.log(left)
            else:
                squares[at] = lengths + c / divisor * np.einsum("icj,ij->ic", u, v) ** 2 / left
                log_determinants[at] = log_determinant + np.log(left)
    return True


def _refits(X: Floats, y: Ints, whole: Moments) -> Iterator[tuple[Ints, Moments]]:
    for own in range(len(whole.count)):
        members = np.flatnonzero(y == own)
        rest = _moments_without_each(X[members])
        for batch in batches(len(members), whole.scatter.size):
            count = _replacing(whole.count, own, rest.count[batch])
            mean = _replacing(whole.mean, own, rest.mean[batch])
            scatter = _replacing(whole.scatter, own, rest.scatter[batch])
            yield members[batch], Moments(count, mean, scatter)


def _replacing(per_class: Floats, position: int, replacements: Floats) -> Floats:
    """A copy of `per_class` for each replacement, with that one class's entry replaced."""
    copies = np.repeat(per_class[None], len(replacements), axis=0)
    copies[:, position] = replacements
    return copies


def _covariances(refits: Moments, estimator: CovarianceEstimator) -> Floats:
    """As `GaussianClassifier` estimates them, with a first axis for the refits."""
    model, lost, scale = estimator.model, estimator.lost, estimator.scale
    counts = np.broadcast_to(refits.count[..., None], refits.mean.shape)
    spreads = Spreads(counts, refits.mean, variances(refits.scatter))
    scatters, divisors = refits.scatter, np.maximum(refits.count - lost, 0)[..., None, None]
    if model != "full":
        scatters, divisors = (one.sum(axis=1, keepdims=True) for one in (scatters, divisors))
    covariances = scatters / np.maximum(divisors, 1) + np.diag(estimator.ridge)
    if model == "spherical":
        variance = np.mean(variances(covariances) / scale**2, axis=-1)
        covariances = variance[..., None, None] * np.diag(scale**2)
    return widen_classes(covariances, spreads, model, lost, scale)[0]


def _moments_without_each(points: Floats) -> Moments:
    """A stack of n: entry i describes every point but the i-th.

    It joins the points before i to those after it. Subtracting point i from the total would be
    shorter, but leaves rounding noise just where the rest is constant or singular.
    """
    before, after = _running(points), _running(points[::-1])
    count_after, mean_after = after.count[::-1], after.mean[::-1]
    count = before.count + count_after
    share_after = count_after / np.maximum(count, 1)
    gap = mean_after - before.mean
    mean = np.where(before.count[:, None] > 0, before.mean + share_after[:, None] * gap, mean_after)
    between = (before.count * share_after)[:, None, None] * outer(gap)
    return Moments(count, mean, before.scatter + after.scatter[::-1] + between)


def _running(points: Floats) -> Moments:
    """Entry i describes the first i points, by Welford's update."""
    count = np.arange(len(points), dtype=float)
    offsets = points - points[0]
    mean = _sums_before(offsets) / np.maximum(count, 1)[:, None]
    growth = (count / (count + 1))[:, None, None] * outer(offsets - mean)
    return Moments(count, points[0] + mean, _sums_before(growth))


def _sums_before(terms: Floats) -> Floats:
    return np.cumulative_sum(terms[:-1], axis=0, include_initial=True)
