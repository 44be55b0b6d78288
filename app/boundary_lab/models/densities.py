"""Class densities p(x|ωᵢ), each a Gaussian or a mixture of Gaussians."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.moments import Standardizer
from boundary_lab.features.preparation import Preparation
from boundary_lab.numerics.covariance import check_covariances, whitening
from boundary_lab.numerics.logarithms import log, log_sum_exp
from boundary_lab.numerics.shared_covariance import LinearDensities
from boundary_lab.numerics.weights import Weights

# With more features than this, nobody reads a covariance.
LARGEST_MATRIX = 64


@dataclass(frozen=True)
class Mixture:
    """p(x) = Σₘ wₘ N(x; μₘ, Σₘ). A single Gaussian is a mixture of one.

    weights: wₘ for each component, summing to 1.
    means: μₘ, shaped (components, features).
    covariances: Σₘ, shaped (components, features, features).
    """

    weights: Floats
    means: Floats
    covariances: Floats

    def check(self) -> None:
        weights, means = np.asarray(self.weights, dtype=float), np.asarray(self.means, dtype=float)
        if means.ndim != 2 or np.shape(self.covariances) != (*means.shape, means.shape[1]):
            raise ValueError("give a row of means, and a square covariance, for each component")
        sums_to_1 = not len(weights) or np.isclose(weights.sum(), 1)
        if weights.shape != means.shape[:1] or (weights < 0).any() or not sums_to_1:
            raise ValueError("give each component a weight from 0 up, and make them sum to 1")
        check_covariances(np.asarray(self.covariances, dtype=float))


def log_gaussian(squared_distance: Floats, log_determinant: Floats, features: int) -> Floats:
    """ln N(x) = −½ d² − ½ ln|Σ| − (L/2) ln 2π, for the Mahalanobis distance d to the mean."""
    return -0.5 * (squared_distance + log_determinant + features * float(np.log(2 * np.pi)))


def ridge(
    X: Floats, preparation: Preparation, weights: Weights = None, of_categories: float = 0.01
) -> Floats:
    """What is added to the diagonal of Σ. A column's categories always sum to 1, so Σ would be
    singular. Beside them a number gets 0.01 of its variance; numbers alone get nothing."""
    if preparation.encoding.is_number.all():
        return np.zeros(X.shape[1])
    is_category = [one.is_category for one in preparation.inputs]
    return np.where(is_category, of_categories, 0.01 * Standardizer(X, weights=weights).scale ** 2)


@dataclass(frozen=True)
class Densities(Mixture):
    """The components of every class's mixture, in one stack."""

    classes: int
    component_class: Ints  # (components,)
    whitening: Floats  # W for each component, with WᵀW = Σ⁻¹
    log_determinants: Floats  # ln|Σ| for each component
    linear: LinearDensities | None  # if they all have one Σ

    @classmethod
    def of(cls, mixtures: Sequence[Mixture]) -> "Densities":
        weights = np.concatenate([one.weights for one in mixtures], dtype=float)
        means = np.concatenate([one.means for one in mixtures], dtype=float)
        covariances = np.concatenate([one.covariances for one in mixtures], dtype=float)
        of_class = np.repeat(np.arange(len(mixtures)), [len(one.weights) for one in mixtures])
        stack = cls.of_classes(means, covariances)
        return replace(stack, weights=weights, classes=len(mixtures), component_class=of_class)

    @classmethod
    def of_classes(cls, means: Floats, covariances: Floats) -> "Densities":
        """One Gaussian for each class. A lone covariance serves them all, and is not copied."""
        count, features = means.shape
        white, log_determinants = whitening(covariances)
        is_shared = (covariances == covariances[0]).all()
        return cls(
            weights=np.ones(count),
            means=means,
            covariances=np.broadcast_to(covariances, (count, features, features)),
            classes=count,
            component_class=np.arange(count),
            whitening=np.broadcast_to(white, (count, features, features)),
            log_determinants=np.broadcast_to(log_determinants, count),
            linear=LinearDensities(means, white[0]) if is_shared else None,
        )

    def squared_distances(self, X: Floats) -> Floats:
        """d² = (x − μ)ᵀ Σ⁻¹ (x − μ) = ‖W(x − μ)‖², shaped (queries, components)."""
        whitened = self.whitening @ (np.ascontiguousarray(X.T) - self.means[:, :, None])
        return np.square(whitened).sum(axis=1).T

    def log_likelihoods(self, X: Floats) -> Floats:
        """ln p(x|ωᵢ), shaped (queries, classes)."""
        return self.mix(log_gaussian(self.squared_distances(X), self.log_determinants, X.shape[1]))

    def mix(self, log_densities: Floats) -> Floats:
        """ln Σₘ wₘ Nₘ(x) over each class's components, from each ln Nₘ(x)."""
        terms = log_densities + log(self.weights)
        own = [terms[:, self.component_class == i] for i in range(self.classes)]
        return np.array([log_sum_exp(columns) for columns in own]).T
