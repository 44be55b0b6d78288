"""Makes a picture that stays true if its user then gives an axis a logarithmic scale.

Such a scale spreads the smallest values over much of the axis, and the plotting library moves
only the ends of each segment. So a picture is traced on axes that are as fine as both a linear
and a logarithmic one need, and its segments are cut into pieces that are short on both.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from boundary_lab.arrays import Floats
from boundary_lab.features.table import Column, Table
from boundary_lab.maps.window import Window
from boundary_lab.planes.slice import Slice
from boundary_lab.tracing.segments import pairs_within

_KNOTS_PER_SIGN = 64
# No knot is nearer to 0 than this share of the largest value in view.
_SMALLEST = 1e-10


@dataclass(frozen=True)
class Scale:
    """From an axis's values to shares of the unit square. It is linear between its knots."""

    values: Floats
    shares: Floats

    @property
    def least_positive(self) -> float:
        """The view's low end if that is positive, and else a value just below the positive data."""
        return float(self.values[np.argmax(self.values > 0)])

    def to_shares(self, values: ArrayLike) -> Floats:
        return np.asarray(np.interp(np.asarray(values), self.values, self.shares, left=-1, right=2))

    def to_values(self, shares: ArrayLike) -> Floats:
        return np.asarray(np.interp(np.asarray(shares), self.shares, self.values))


@dataclass(frozen=True)
class StretchedWindow(Window):
    scales: Sequence[Scale] = field(kw_only=True)

    def coordinates(self, unit: Floats) -> Floats:
        return np.array([one.to_values(unit[:, at]) for at, one in enumerate(self.scales)]).T

    def unit(self, coordinates: Floats) -> Floats:
        return np.array([one.to_shares(coordinates[:, at]) for at, one in enumerate(self.scales)]).T

    def unit_cuts(self, cuts: Sequence[Floats]) -> list[Floats]:
        return [one.to_shares(own) for one, own in zip(self.scales, cuts, strict=True)]

    def bent(self, places: Floats, paths: Sequence[list[int]]) -> list[Floats]:
        """`paths` among `places`, straight in the unit square, with a vertex at every knot."""
        if len(self.scales) == 1 or not paths:
            return [places[path] for path in paths]
        unit = self.unit(places[np.fromiter(chain.from_iterable(paths), np.intp)])
        firsts = np.cumsum([0, *map(len, paths)])
        # A new vertex has its place in the order as a fraction, as 7.5 is halfway from 7 to 8.
        order = [np.arange(len(unit), dtype=np.float64)]
        # Every scale keeps a segment straight that runs along an axis.
        is_slanted = (unit[:-1] != unit[1:]).all(axis=1)
        is_slanted[firsts[1:-1] - 1] = False
        starts = is_slanted.nonzero()[0]
        for scale, shares in zip(self.scales, unit.T, strict=True):
            one, other = shares[starts], shares[starts + 1]
            knots = scale.shares[1:-1]
            for at, knot in pairs_within(np.minimum(one, other), np.maximum(one, other), knots):
                order.append(starts[at] + (knots[knot] - one[at]) / (other[at] - one[at]))
        every = np.unique(np.concatenate(order))
        cut = np.array([np.interp(every, order[0], shares) for shares in unit.T]).T
        return np.split(self.coordinates(cut), every.searchsorted(firsts[1:-1]))


def stretched(window: Window, table: Table) -> StretchedWindow:
    assert window.high is not None
    if not isinstance(window.plane, Slice):  # its places are of both signs, and have no unit
        return StretchedWindow(**vars(window), scales=[*map(linear_scale, window.low, window.high)])
    ends = zip(window.slice.axes, window.low.tolist(), window.high.tolist(), strict=True)
    scales = [
        _scale(table.columns[axis], table.values[:, axis], low, high) for axis, low, high in ends
    ]
    return StretchedWindow(**vars(window), scales=scales)


def linear_scale(low: float, high: float) -> Scale:
    return Scale(np.array([low, high], dtype=np.float64), np.array([0.0, 1.0]))


def _scale(column: Column, values: Floats, low: float, high: float) -> Scale:
    known = values[(low <= values) & (values <= high)]
    if column.categories or not (low > 0 or known.any()):
        return linear_scale(low, high)
    negative, largest = known[known < 0], max(-low, high)
    least = low if low > 0 else max(np.abs(known[known != 0]).min() / 2, _SMALLEST * largest)
    knots = np.geomspace(least, largest, _KNOTS_PER_SIGN)[:-1]
    knots = np.append(-knots[::-1], knots) if len(negative) else knots
    values = np.concatenate([[low], knots[(low < knots) & (knots < high)], [high]])
    # Values of both signs pass through 0, and have no detail of their own near it.
    linear_below = max(least, -float(np.median(negative))) if len(negative) else least
    logarithms = np.arcsinh((values if len(negative) else values.clip(min=0)) / linear_below)
    widths = np.maximum(np.diff(values) / (high - low), np.diff(logarithms) / np.ptp(logarithms))
    shares = np.append(0, widths.cumsum())
    return Scale(values, shares / shares[-1])
