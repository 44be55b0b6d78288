"""The tracer for labels that depend only on the direction from an apex.

Such regions are wedges, and they get thinner than any grid. Every ray from the apex that meets
the square leaves it through one of the far sides, so tracing along those sides finds them all.
"""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.tracing.intervals import trace_line
from boundary_lab.tracing.tiling import Border, Labeller, Polygon, Tiling

PRECISION = 2e-6
# An apex this near to a side of the square is on it.
_TOUCHING = 1e-5
# Wedges crowd together near their apex.
_DIGITS = 14
_CORNERS = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])


def trace_wedges(classify: Labeller, apex: Floats, seeds: Floats) -> Tiling:
    nearest_sides = apex.clip(0, 1).round()
    apex = np.where(np.abs(apex - nearest_sides) < _TOUCHING, nearest_sides, apex)
    far = _far_corners(apex)
    sides = len(far) - 1
    stops = np.arange(sides + 1) / sides

    def on_far_sides(shares: Floats) -> Floats:
        return np.column_stack([np.interp(shares, stops, axis) for axis in far.T])

    intervals = trace_line(
        lambda shares: classify(on_far_sides(shares[:, 0])),
        _exit_shares(apex, far, seeds),
        PRECISION,
    )
    # The outline of a wedge also bends on each ray through a corner of the square.
    bends = np.union1d(stops, _exit_shares(apex, far, _CORNERS))
    nearest_bend = bends[np.abs(intervals.ends[:, None] - bends).argmin(axis=1)]
    ends = np.where(
        np.abs(intervals.ends - nearest_bend) < PRECISION / 4, nearest_bend, intervals.ends
    )
    shares = np.union1d(ends, bends)
    exits = on_far_sides(shares)
    vertices = np.concatenate([exits, _entries(apex, exits)])

    labels, rays = intervals.labels.tolist(), np.searchsorted(shares, ends).tolist()
    fans = [list(range(first, last + 1)) for first, last in pairwise(rays)]
    if sides == 4 and labels[0] == labels[-1]:  # the way round closes, in the middle of a wedge
        if len(labels) == 1:
            return Tiling(_CORNERS, {labels[0]: [[[0, 1, 2, 3, 0]]]}, [], _DIGITS)
        labels.pop()
        fans[0] = fans.pop()[:-1] + fans[0]

    # Vertices at one place, such as the apex, all go by the first one's number.
    firsts: dict[tuple[float, ...], int] = {}
    same = [firsts.setdefault(tuple(place), at) for at, place in enumerate(vertices.tolist())]
    polygons: dict[int, list[Polygon]] = defaultdict(list)
    for label, fan in zip(labels, fans, strict=True):
        ring = [same[at] for at in fan] + [same[len(shares) + ray] for ray in reversed(fan)]
        ring = [here for last, here in pairwise([ring[-1], *ring]) if here != last]
        polygons[label].append([[*ring, ring[0]]])
    # Each wedge begins on a border, but for the first if the way round does not close.
    borders = [
        Border([len(shares) + fans[at][0], fans[at][0]], labels[at], labels[at - 1])
        for at in range(0 if sides == 4 else 1, len(fans))
    ]
    return Tiling(vertices, dict(polygons), borders, _DIGITS)


def _far_corners(apex: Floats) -> Floats:
    """The corners along the sides that rays leave through, counter-clockwise."""
    is_far = [apex[1] > 0, apex[0] < 1, apex[1] < 1, apex[0] > 0]
    first = next((side for side in range(4) if is_far[side] and not is_far[side - 1]), 0)
    corners: Floats = _CORNERS[(first + np.arange(sum(is_far) + 1)) % 4]
    return corners


def _exit_shares(apex: Floats, far: Floats, points: Floats) -> Floats:
    """Where the rays through `points` leave the square, as shares of the way along `far`."""
    rays = points - apex
    shares = []
    for side, (start, end) in enumerate(pairwise(far)):
        facing = _cross(rays, end - start)
        with np.errstate(over="ignore"):
            along = _cross(start - apex, rays[facing > 0]) / facing[facing > 0]
        shares.append((side + along[(along > 1e-9) & (along < 1 - 1e-9)]) / (len(far) - 1))
    return np.concatenate(shares)


def _cross(first: Floats, second: Floats) -> Floats:
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def _entries(apex: Floats, exits: Floats) -> Floats:
    """Where each ray comes into the square: the apex itself, if that is inside."""
    nearest = apex.clip(0, 1)
    outside = apex != nearest
    if not outside.any():
        return np.broadcast_to(apex, exits.shape)
    back = apex - exits
    share = ((nearest - exits)[:, outside] / back[:, outside]).min(axis=1, keepdims=True)
    entries = exits + share * back
    # Rounding must leave neither a sliver along the near sides nor a notch at their corner.
    return np.where(outside & (np.abs(entries - nearest) < 1e-12), nearest, entries).clip(0, 1)
