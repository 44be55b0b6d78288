"""Naive Bayes: within a class, the features are taken to be independent.

    p(x|ωᵢ) = p(x₁|ωᵢ) × p(x₂|ωᵢ) × …

A category's factor is its share of the class's rows, and a number's is a Gaussian density. A gap,
or a category that the fit never saw, has no factor. Nor does a gap count in any estimate.
"""

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.features.preparation import Preparation
from boundary_lab.models.densities import log_gaussian
from boundary_lab.numerics.logarithms import log
from boundary_lab.numerics.spreads import Spreads, widen_variances
from boundary_lab.numerics.weights import weighted


def smoothed_shares(counts: Floats, totals: Floats, categories: Floats, smoothing: float) -> Floats:
    """(count + s) / (total + s m), for m categories. A class with only gaps has 1/m for each."""
    smoothings = np.where(totals > 0, smoothing, 1)
    return (counts + smoothings) / (totals + smoothings * categories)


def gaussians(spreads: Spreads, lost: int, scale: Floats) -> tuple[Floats, Floats, Bools]:
    """μ and σ² = Σ (x − μ)² / (n − lost) of each class and number, and which σ² were widened."""
    variances = spreads.squares / np.maximum(spreads.count - lost, 1)
    # A class with only gaps takes the Gaussian of all the rows.
    overall_mean, overall_variance = spreads.overall()
    means = np.where(spreads.count > 0, spreads.mean, overall_mean)
    variances = np.where(spreads.count > 0, variances, overall_variance)
    return means, *widen_variances(variances, spreads, lost, scale)


def log_densities(x: Floats, means: Floats, variances: Floats) -> Floats:
    """ln N(x; μ, σ²), and 0 at a gap."""
    logs = log_gaussian((x - means) ** 2 / variances, np.log(variances), 1)
    return np.where(np.isnan(logs), 0, logs)


class NaiveBayes:
    """Its arrays have a row for each class, and a column for each number or each category."""

    def __init__(
        self,
        X: Floats,
        y: Ints,
        weights: Floats,
        preparation: Preparation,
        lost: int,
        smoothing: float,
    ) -> None:
        """X has a 1 or 0 for each category, and NaN for a missing number."""
        inputs, self.lost, self.smoothing = preparation.inputs, lost, smoothing
        self.is_number = np.array([one.kind != "category" for one in inputs])
        numbers, categories = X[:, self.is_number], weighted(X[:, ~self.is_number], weights)

        self.spreads = Spreads.of(numbers, y, weights)
        self.scale = preparation.scale[self.is_number]
        self.means, self.variances, self.widened = gaussians(self.spreads, lost, self.scale)

        columns = np.array([one.feature for one in inputs if one.kind == "category"])
        is_same_column = columns[:, None] == columns
        self.counts = np.array([categories[y == i].sum(axis=0) for i in range(y.max() + 1)])
        self.totals: Floats = self.counts @ is_same_column
        self.categories: Floats = is_same_column.sum(axis=0)
        self.shares = smoothed_shares(self.counts, self.totals, self.categories, smoothing)

    def log_factors(self, X: Floats) -> Floats:
        """Shaped (classes, inputs, queries), with ln 1 = 0 for an input that has no factor."""
        numbers, categories = X.T[self.is_number], X.T[~self.is_number]
        logs = np.empty((len(self.means), *X.T.shape))
        logs[:, self.is_number] = log_densities(
            numbers, self.means[..., None], self.variances[..., None]
        )
        logs[:, ~self.is_number] = np.where(categories == 1, log(self.shares)[..., None], 0)
        return logs

    def log_likelihoods(self, X: Floats) -> Floats:
        """ln p(x|ωᵢ), shaped (queries, classes). As a sum, it cannot round to a product of 0."""
        return self.log_factors(X).sum(axis=1).T
