"""Class densities p(x|ωᵢ), each a Gaussian or a mixture of Gaussians."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.arrays import Floats, Ints
from app.classifiers.covariance import whitening
from app.classifiers.decision import log


@dataclass(frozen=True)
class Mixture:
    weights: Floats  # (components,) summing to 1
    means: Floats  # (components, features)
    covariances: Floats  # (components, features, features)


def log_gaussian(squared_distance: Floats, log_determinant: Floats, features: int) -> Floats:
    """ln p(x) = −½ d² − ½ ln|Σ| − (L/2) ln 2π, for the Mahalanobis distance d to the mean."""
    return -0.5 * (squared_distance + log_determinant + features * float(np.log(2 * np.pi)))


class Densities:
    """The components of every class in one stack. A class may have none."""

    def __init__(
        self, classes: int, owners: Ints, weights: Floats, means: Floats, covariances: Floats
    ) -> None:
        self.classes = classes
        self.owners = owners  # (components,) the class of each
        self.weights = weights
        self.means = means
        self.covariances = covariances
        self.whitening, self.log_determinants = whitening(covariances)
        self.shared = bool((covariances == covariances[0]).all())

    @classmethod
    def of(cls, mixtures: Sequence[Mixture]) -> "Densities":
        """From one mixture per class."""
        return cls(
            len(mixtures),
            np.repeat(np.arange(len(mixtures)), [len(mixture.weights) for mixture in mixtures]),
            np.concatenate([mixture.weights for mixture in mixtures]),
            np.concatenate([mixture.means for mixture in mixtures]),
            np.concatenate([mixture.covariances for mixture in mixtures]),
        )

    def squared_distances(self, queries: Floats) -> Floats:
        """(x − μ)ᵀ Σ⁻¹ (x − μ), with shape (components, queries)."""
        whitened = self.whitening @ (np.ascontiguousarray(queries.T) - self.means[:, :, None])
        squares: Floats = np.square(whitened).sum(axis=1)
        return squares

    def log_likelihoods(self, queries: Floats) -> Floats:
        """ln p(x|ωᵢ), with shape (classes, queries)."""
        squares = self.squared_distances(queries)
        return self._mix(log_gaussian(squares, self.log_determinants[:, None], queries.shape[1]))

    def log_likelihood_ratios(self, queries: Floats) -> Floats:
        """ln p(x|ωᵢ), up to a term that is the same for every class.

        Under a shared Σ that term holds all that is quadratic in x. Far from the data it would
        swamp the differences between classes, so only the linear part is computed. Measured from
        the nearest mean μ, it is (μᵢ − μ)ᵀ Σ⁻¹ (x − (μᵢ + μ)/2).
        """
        if not self.shared:
            return self.log_likelihoods(queries)
        nearest = self.means.T[:, self.squared_distances(queries).argmin(axis=0)]
        steps = self.whitening[0] @ (self.means[:, :, None] - nearest)
        offsets = self.whitening[0] @ (np.ascontiguousarray(queries.T) - nearest)
        return self._mix((steps * (offsets - steps / 2)).sum(axis=1))

    def _mix(self, logs: Floats) -> Floats:
        """ln Σ w exp(·) over the components of each class, without leaving the logarithms."""
        logs = logs + log(self.weights)[:, None]
        mixed = np.full((self.classes, logs.shape[1]), -np.inf)
        for owner in np.unique(self.owners):
            own = logs[self.owners == owner]
            mixed[owner] = largest = own.max(axis=0)
            if len(own) > 1:
                mixed[owner] += np.log(np.exp(own - largest).sum(axis=0))
        return mixed

    def landmarks(self, at: Floats, axes: Sequence[int]) -> Floats:
        """Points along each component's long axis, within the slice through `at` along `axes`.

        A grid can step over a narrow Gaussian, but not over these. Shape (points, axes).
        """
        in_slice = self.whitening[:, :, axes]
        to_mean = self.whitening @ (self.means - at)[:, :, None]
        left, narrowness, directions = np.linalg.svd(in_slice, full_matrices=False)
        narrowness = np.maximum(narrowness, 1e-100)
        along_directions = (left.swapaxes(1, 2) @ to_mean) / narrowness[:, :, None]
        peaks = at[list(axes)] + (along_directions * directions).sum(axis=1)
        long_axes = directions[:, -1] / narrowness[:, -1:]
        deviations = np.linspace(-6, 6, 49)[:, None, None]
        landmarks: Floats = (peaks + deviations * long_axes).reshape(-1, len(axes))
        return landmarks

    def extent(self, deviations: float) -> Floats:
        """Each component's ends, so many standard deviations out: (2, components, features)."""
        reach = deviations * np.sqrt(np.diagonal(self.covariances, axis1=1, axis2=2))
        return np.stack([self.means - reach, self.means + reach])

    def sample(self, counts: Sequence[int], seed: int) -> tuple[Floats, Ints]:
        """So many points from each class, and their classes. Asking for more keeps the first."""
        points = []
        for owner, count in enumerate(counts):
            choosing, scattering = np.random.default_rng([seed, owner]).spawn(2)
            own = np.flatnonzero(self.owners == owner)
            chosen = choosing.choice(own, count, p=self.weights[own])
            drawn = scattering.standard_normal((count, self.means.shape[1]))
            for component in own:
                colouring = np.linalg.inv(self.whitening[component])
                members = chosen == component
                drawn[members] = self.means[component] + drawn[members] @ colouring.T
            points.append(drawn)
        return np.concatenate(points), np.repeat(np.arange(len(counts)), counts)
