"""Drawing labelled points from known distributions."""

from collections.abc import Sequence

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.models.densities import Densities
from boundary_lab.problem import Truth


def share_out(total: int, shares: Floats) -> list[int]:
    """Whole numbers that sum to `total`, as near to `shares` of it as can be."""
    edges = np.round(np.cumulative_sum(shares, include_initial=True) * total)
    counts: list[int] = np.diff(edges).astype(int).tolist()
    return counts


def sample(densities: Densities, counts: Sequence[int], seed: int) -> tuple[Floats, Ints]:
    """So many points from each class, and their classes. Asking for more keeps the first."""
    points = [np.empty((0, densities.means.shape[1]))]
    for code, count in enumerate(counts):
        if not count:
            continue
        choosing, scattering = np.random.default_rng([seed, code]).spawn(2)
        own = np.flatnonzero(densities.component_class == code)
        chosen = choosing.choice(own, count, p=densities.weights[own])
        drawn = scattering.standard_normal((count, densities.means.shape[1]))
        for component in own:
            # μ + W⁻¹u has the covariance Σ, if u has the identity.
            colouring = np.linalg.inv(densities.whitening[component])
            members = chosen == component
            drawn[members] = densities.means[component] + drawn[members] @ colouring.T
        points.append(drawn)
    return np.concatenate(points), np.repeat(np.arange(len(counts)), counts)


def draw(truth: Truth, size: int, seed: int) -> tuple[Floats, Ints]:
    """Points with the class sizes that the priors give, rounded to a thousandth of the spread."""
    points, codes = sample(truth.densities, share_out(size, truth.priors), seed)
    narrowest = 1 / np.linalg.norm(truth.densities.whitening, axis=1).max(axis=0)
    decimals = 2 - np.floor(np.log10(narrowest)).astype(int)
    rounded = [feature.round(places) for feature, places in zip(points.T, decimals, strict=True)]
    return np.column_stack(rounded) + 0.0, codes
