"""Two ways to fewer features: keep the best, or keep the principal components."""

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.encoding import Encoding
from boundary_lab.features.moments import mean_and_scatter
from boundary_lab.numerics.rounding import CANCELLED, mean_and_deviations
from boundary_lab.numerics.weights import Weights, total, weighted


def separations(
    X: Floats, y: Ints, encoding: Encoding, features: int, weights: Weights = None
) -> Floats:
    """How well each feature alone parts the classes.

    For a number, that is the share of its scatter that lies between the classes, S_B / S_T, which
    ranks as Fisher's ratio and the F test do. For categories the same criterion is χ² / n.
    """
    counts = np.bincount(y, weights)
    _, deviations = mean_and_deviations(X, weights)
    pulls = weighted(deviations, weights)
    sums = np.array([pulls[y == i].sum(axis=0) for i in range(len(counts))])
    between = (sums**2 / counts[:, None]).sum(axis=0)  # Σ nᵢ (μᵢ − μ)²
    whole = np.where(
        encoding.is_number, np.sum(pulls * deviations, axis=0), weighted(X, weights).sum(axis=0)
    )
    return np.asarray(
        np.bincount(encoding.features, between / np.where(whole > 0, whole, 1), features)
    )


def best_first(shares: Floats, y: Ints, encoding: Encoding, weights: Weights = None) -> list[int]:
    """The encoding's features, by how far their separations exceed chance."""
    features = np.unique(encoding.features)
    n = len(y) if weights is None else weights.sum()
    merits = (shares - _by_chance(y, encoding, len(shares)) / n)[features].round(12)
    return list(features[np.argsort(-merits, kind="stable")].tolist())


def _by_chance(y: Ints, encoding: Encoding, features: int) -> Floats:
    """The χ² that a useless feature may reach, which grows with its categories: its mean and two
    standard deviations. It is the same for every number."""
    freedom = np.maximum(np.bincount(encoding.features, minlength=features) - 1, 1) * y.max()
    return np.asarray(freedom + 2 * np.sqrt(2 * freedom))


def eigenvectors(S: Floats) -> tuple[Floats, Floats]:
    """Of a covariance or a scatter: the eigenvalues from the largest down, and a row for each."""
    values, vectors = np.linalg.eigh(S)
    return values[::-1].clip(min=0), with_usual_signs(vectors.T[::-1])


def with_usual_signs(directions: Floats) -> Floats:
    """A direction's sign is open, so its largest entry is made positive."""
    sizes = np.abs(directions)
    largest = (sizes >= (1 - 1e-9) * sizes.max(axis=1, keepdims=True)).argmax(axis=1)
    return np.asarray(directions * np.sign(directions[range(len(directions)), largest])[:, None])


class PrincipalComponents:
    """The eigenvectors of the covariance, from the largest eigenvalue down. Each is the direction
    of most variance that is at right angles to those before it."""

    def __init__(self, X: Floats, wanted: int, weights: Weights = None) -> None:
        self.mean, scatter = mean_and_scatter(X, weights)
        values, vectors = eigenvectors(scatter / max(total(X, weights) - 1, 1))
        # Along the others the rows do not vary, but for rounding.
        self.rank = max(int(np.sum(values > CANCELLED * values[0])), 1)
        count = min(wanted, self.rank)
        self.variances: Floats = values[:count]
        self.shares: Floats = values[:count] / (values.sum() or 1)
        self.directions = vectors[:count]

    def __call__(self, X: Floats) -> Floats:
        # Rounded to about 12 digits, or a row halfway between two others would fall on the side of
        # a tree's threshold that rounding error picks.
        step = 2.0 ** (np.frexp(np.sqrt(self.variances[0]))[1] - 40)
        return np.asarray(np.round((self.directions @ (X - self.mean).T).T / step) * step)
