"""Places where a region may be too small for a coarse grid to find."""

import pickle
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.fit import Fit
from boundary_lab.models.densities import Densities
from boundary_lab.planes.choosing import Plane, colours_under
from boundary_lab.planes.describing import describe
from boundary_lab.planes.slice import Slice
from boundary_lab.tracing.grid import COARSEST, is_in_square, nudged

# Of points that have more values than this off a plane, only so many need be landmarks.
_MOST_VALUES_OFF_SLICE = 500_000
_NEAREST_KEPT = 2000
# In a view that is so many times as long as it is wide, stripes are sought at so many places.
_ELONGATED, _STRIPE_PROBES = 3, 1024


def colours_of_points(fit: Fit[Any], plane: Plane) -> Ints:
    """The label at each point's place. A plane's maps and its faithfulness share them."""
    key = blake2b(pickle.dumps(describe(plane, fit.problem.columns))).digest()
    return fit.kept("colours", key, lambda: colours_under(plane, fit.problem.points, fit.classify))


def landmarks(fit: Fit[Any], plane: Plane) -> Floats:
    """Where the points are drawn. Shape (points, axes)."""
    if not isinstance(plane, Slice):
        points = fit.problem.points
        is_crowded = len(points) * len(plane.space.mean) > _MOST_VALUES_OFF_SLICE
        return plane.places(points[:: 1 + len(points) // _NEAREST_KEPT if is_crowded else 1])
    points, at, axes = fit.problem.points, plane.at, plane.axes
    if fit.cuts is None and points.size - len(points) * len(axes) > _MOST_VALUES_OFF_SLICE:
        points = points[_near_slice(np.nan_to_num(points), np.nan_to_num(at), axes)]
    return plane.places(points)


def one_of_each(points: Floats, y: Ints) -> Floats:
    """Of the points in the unit square, one of each class from each cell of the first grid."""
    shown = np.flatnonzero(is_in_square(points))
    columns, rows = (points[shown].T * COARSEST).astype(np.intp)
    keys = (y[shown] * (COARSEST + 1) + rows) * (COARSEST + 1) + columns
    return np.asarray(points[shown[np.unique(keys, return_index=True)[1]]])


def across_stripes(sides: Floats) -> Floats:
    """Points of the unit square along the long sides of an elongated window, on each in turn.

    If one feature is like income and the other like age, a distance hardly sees the second. The
    regions are then stripes from side to side, and a thin one may hold no point.
    """
    lengths = np.linalg.norm(sides, axis=1)
    if lengths.max() < _ELONGATED * lengths.min():
        return np.empty((0, len(sides)))
    steps = np.arange(_STRIPE_PROBES)
    probes = nudged(np.column_stack([(steps + 0.5) / _STRIPE_PROBES, steps % 2]))
    return probes if lengths[0] > lengths[1] else probes[:, ::-1]


def _near_slice(points: Floats, at: Floats, axes: Sequence[int]) -> Bools:
    """A label for each of so many wide rows would cost more than the rest of the map, and a point
    that is far above the slice has no small region of its own there."""
    squares = np.delete(points - at, axes, axis=1) ** 2
    # A classifier may see the features in their own units, or standardised.
    variances = np.delete(points.var(axis=0), axes)
    heights = squares.sum(axis=1)
    standardised = squares @ (1 / np.where(variances > 0, variances, np.inf))
    is_near = heights <= points[:, axes].var(axis=0).sum()
    for own in (heights, standardised):
        is_near[own.argsort(kind="stable")[:_NEAREST_KEPT]] = True
    return np.asarray(is_near)


def long_axes(densities: Densities, plane: Slice) -> Floats:
    """Points along each Gaussian's long axis, within the plane.

    A grid can step over a narrow Gaussian, but not over these.
    """
    at, axes = np.where(np.isnan(plane.at), densities.means.mean(axis=0), plane.at), plane.axes
    in_slice = densities.whitening[:, :, axes]
    to_mean = densities.whitening @ (densities.means - at)[:, :, None]
    left, narrowness, directions = np.linalg.svd(in_slice, full_matrices=False)
    narrowness = np.maximum(narrowness, 1e-100)
    along_directions = (left.swapaxes(1, 2) @ to_mean) / narrowness[:, :, None]
    peaks = at[list(axes)] + (along_directions * directions).sum(axis=1)
    steps = directions[:, -1] / narrowness[:, -1:]
    deviations = np.linspace(-6, 6, 49)[:, None, None]
    return np.asarray((peaks + deviations * steps).reshape(-1, len(axes)))


def extent(densities: Densities, deviations: float) -> Floats:
    """Each component's ends, so many standard deviations out: (2, components, features)."""
    reach = deviations * np.sqrt(np.diagonal(densities.covariances, axis1=1, axis2=2))
    return np.stack([densities.means - reach, densities.means + reach])
