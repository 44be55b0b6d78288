"""Flat planes: of principal components, of Fisher's directions, or through three rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.planes.directions import FEW_INPUTS, fisher, main_of_the_rest, principal
from boundary_lab.planes.space import Space
from boundary_lab.planes.tilted import Tilted

_MOST_EIGENVALUES = 10


@dataclass(frozen=True)
class Flat(Tilted):
    weights: Floats  # (2, inputs): place = weights (z − origin)
    origin: Floats  # (inputs,)
    directions: Floats  # (2, inputs): z = origin + place directions
    working: Mapping[str, object] = field(default_factory=dict)  # how it was found

    def places_of(self, Z: Floats) -> Floats:
        return np.asarray((Z - self.origin) @ self.weights.T)

    def z_at(self, places: Floats) -> Floats:
        return np.asarray((self.directions.T @ places.T).T + self.origin)


def pca_plane(space: Space, Z: Floats) -> Flat:
    covariance, variances, vectors = principal(Z)
    shares = variances / (variances.sum() or 1)
    titles = [f"PC{at + 1} ({share:.0%} of the variance)" for at, share in enumerate(shares[:2])]
    working = {
        "covariance": covariance if len(covariance) <= FEW_INPUTS else None,
        "eigenvalues": variances[:_MOST_EIGENVALUES],
        "shares": shares[:_MOST_EIGENVALUES],
    }
    first_two = vectors[:2].copy()
    return Flat("pca", titles, space, first_two, Z.mean(axis=0), first_two, working)


def fisher_plane(
    space: Space,
    Z: Floats,
    y: Ints,
    shrinkage: float | None = None,
    classes: Sequence[str | None] = (),
) -> Flat:
    """Two classes have one direction, so the second axis is the main one of what is left."""
    found = fisher(Z, y, shrinkage)
    weights, titles = (
        found.directions[:2],
        ["Fisher's first direction", "Fisher's second direction"],
    )
    if len(weights) == 1:
        weights = np.array([weights[0], main_of_the_rest(Z, weights[0])])
        titles = ["Fisher's direction", "Main direction of the rest"]
    is_small = Z.shape[1] <= FEW_INPUTS
    working = {
        **{
            name: getattr(found, name) if is_small else None
            for name in ("means", "within", "between")
        },
        "classes": classes,
        "counts": np.bincount(y),
        "shrinkage": found.shrinkage,
        "eigenvalues": found.eigenvalues[:_MOST_EIGENVALUES],
        "shares": found.shares[:_MOST_EIGENVALUES],
    }
    # The axes are not at right angles, so a place's row is found by least squares.
    centred = Z - Z.mean(axis=0)
    directions = np.linalg.lstsq(centred @ weights.T, centred, rcond=1e-9)[0]
    return Flat("fisher", titles, space, weights, Z.mean(axis=0), directions, working)


def plane_through(space: Space, Z: Floats, numbers: Sequence[int]) -> Flat:
    """Through three rows, which the user knows by their `numbers`. The first is at the origin, and
    the second along the first axis."""
    axes, lengths = np.linalg.qr((Z[1:] - Z[0]).T)
    if np.abs(lengths.diagonal()).min() <= 1e-9 * np.abs(lengths).max():
        raise ValueError("the three rows lie on a line, so no one plane goes through them")
    weights = (axes * np.sign(lengths.diagonal())).T
    first, second, third = (number + 1 for number in numbers)
    titles = [f"From row {first} towards row {second}", f"Across, towards row {third}"]
    return Flat("through", titles, space, weights, Z[0], weights)
