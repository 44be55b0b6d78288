"""The Gaussian classifier: fit a Gaussian N(μᵢ, Σᵢ) to each class, then apply Bayes' rule."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.moments import mean_and_scatter
from boundary_lab.features.preparation import Recipe
from boundary_lab.models.bayes import BayesRule
from boundary_lab.models.densities import LARGEST_MATRIX, Densities, ridge
from boundary_lab.models.naive_bayes import NaiveBayes
from boundary_lab.models.scikit_learn import Linear
from boundary_lab.numerics.covariance import with_exact_zeros
from boundary_lab.numerics.logarithms import log
from boundary_lab.numerics.spreads import Spreads, widen_classes


@dataclass(eq=False)
class GaussianClassifier(BayesRule, Linear):
    """QDA, LDA, naive Bayes and nearest mean. It also takes the options of `Classifier`.

    covariance: "full" gives each class its own (QDA), "shared" pools them (LDA), "diagonal" takes
        the features to be independent (naive Bayes), and "spherical" is σ²I (nearest mean).
    estimator: "unbiased" divides a class's scatter by n − 1, and "mle" by n.
    smoothing: only for categories. Naive Bayes adds it to each count, and for QDA and LDA it
        multiplies the small variances that are added to the diagonal of Σ.
    standardize: makes "spherical" round in standard units, and is applied before `reduce="pca"`.
        By default only numbers that stand beside categories are standardised.
    """

    covariance: Literal["full", "shared", "diagonal", "spherical"] = "full"
    estimator: Literal["unbiased", "mle"] = "unbiased"
    smoothing: Annotated[float, Field(ge=0, le=1e6)] = 1
    standardize: bool | None = None

    def _recipe(self) -> Recipe:
        return Recipe(self.standardize, keeps_units=True, keeps_gaps=self.covariance == "diagonal")

    def _fit(self, X: Floats, y: Ints) -> None:
        # Maximum likelihood divides by nᵢ. The mean uses up one point, so nᵢ − 1 is unbiased.
        self.lost_ = int(self.estimator == "unbiased")
        self.naive_: NaiveBayes | None = None
        # A class's own weight is in its prior. Within it, the weights sum to its nᵢ points.
        weights = self.sample_weight_ * (self.class_counts_ / self.class_weights_)[y]
        if self.covariance == "diagonal":
            self._fit_each_feature(X, y, weights)
        else:
            self._fit_covariances(X, y, weights)

    def _fit_covariances(self, X: Floats, y: Ints, weights: Floats) -> None:
        spreads, scale = Spreads.of(X, y, weights), self.preparation_.scale
        scatters = (
            mean_and_scatter(X[y == i], weights[y == i])[1] for i in range(len(self.classes_))
        )
        divisors = self.class_counts_ - self.lost_
        self.ridge_ = np.zeros(X.shape[1])
        match self.covariance:
            case "full":  # QDA: the boundaries are conics
                covariances = [S / max(n, 1) for S, n in zip(scatters, divisors, strict=True)]
                # A class that lacks a category has no spread there, and must not be too sure.
                self.ridge_ = self.smoothing * ridge(
                    X, self.preparation_, weights, of_categories=0.1
                )
            case "shared":  # LDA: the boundaries are straight
                covariances = [with_exact_zeros(np.asarray(sum(scatters))) / max(divisors.sum(), 1)]
                self.ridge_ = self.smoothing * ridge(X, self.preparation_, weights)
            case _:  # σ²I: under equal priors, the nearest mean wins
                variance = np.mean(spreads.pooled(self.lost_) / scale**2)
                covariances = [np.diag(variance * scale**2)]

        # A singular Σ, as of points on a line, has no density.
        widened, which = widen_classes(
            covariances + np.diag(self.ridge_), spreads, self.covariance, self.lost_, scale
        )
        self.widened_ = np.broadcast_to(which, divisors.shape)
        self.densities_ = Densities.of_classes(spreads.mean, widened)

    def _fit_each_feature(self, X: Floats, y: Ints, weights: Floats) -> None:
        self.naive_ = naive = NaiveBayes(
            X, y, weights, self.preparation_, self.lost_, self.smoothing
        )
        self.widened_, self.densities_ = np.asarray(naive.widened.any(axis=1)), None
        # A product of Gaussians is one Gaussian with a diagonal Σ, which has conics for boundaries.
        is_gaussian = naive.is_number.all() and not np.isnan(naive.means).any()
        if is_gaussian and X.shape[1] <= LARGEST_MATRIX:
            diagonals = naive.variances[:, None] * np.eye(X.shape[1])
            self.densities_ = Densities.of_classes(naive.means, diagonals)

    def _log_likelihoods(self, X: Floats) -> Floats:
        is_linear = self.densities_ and self.densities_.linear and not np.isnan(X).any()
        if self.naive_ and not is_linear:
            return self.naive_.log_likelihoods(X)
        return super()._log_likelihoods(X)

    def _linear(self) -> Floats | None:
        """Under one Σ, wᵢ = Σ⁻¹ (μᵢ − μ) and bᵢ = ln P(ωᵢ) − wᵢ·(μᵢ + μ)/2, for the overall μ."""
        if self.covariance not in ("shared", "spherical") or not self.densities_:
            return None
        means, white = self.densities_.means, self.densities_.whitening[0]
        mean = self.priors_ @ means
        w = (means - mean) @ white.T @ white
        return np.column_stack([w, log(self.priors_) - np.sum(w * (means + mean) / 2, axis=1)])
