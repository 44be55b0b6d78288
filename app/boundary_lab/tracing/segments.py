"""Paths as arrays of segments, and which region of a tiling a point lies in."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.tracing.tiling import Tiling

_ARRAYS_PER_PAIR = 8


def segments_of(paths: Sequence[list[int]]) -> tuple[Ints, Ints, Ints]:
    """Each segment's first and last vertex, and the number of its path."""
    vertices = np.fromiter(chain.from_iterable(paths), np.intp)
    owners = np.arange(len(paths)).repeat([len(path) for path in paths])
    within = (owners[:-1] == owners[1:]).nonzero()[0]
    return vertices[within], vertices[within + 1], owners[within]


def pairs_within(lows: Floats, highs: Floats, values: Floats) -> Iterator[tuple[Ints, Ints]]:
    """In batches, every i and j with lows[i] ≤ values[j] < highs[i]. `values` must be sorted."""
    firsts = values.searchsorted(lows)
    counts = values.searchsorted(highs) - firsts
    before = counts.cumsum(dtype=np.int64) - counts
    for batch in batches(int(counts.sum(dtype=np.int64)), _ARRAYS_PER_PAIR):
        # Each range goes with the batch in which its pairs begin.
        chosen = np.arange(*before.searchsorted([batch.start, batch.stop]))
        own = counts[chosen]
        ranges = chosen.repeat(own)
        yield ranges, np.arange(len(ranges)) + (firsts[chosen] - own.cumsum() + own).repeat(own)


def labels_at(tiling: Tiling, points: Floats) -> Ints:
    """Adds up the labels of the regions that a ray from below enters, less those that it leaves."""
    labels, rings = tiling.rings()
    # The label 0 adds nothing.
    counted = np.flatnonzero(labels)
    starts, ends, owners = segments_of([rings[at] for at in counted.tolist()])
    (x0, y0), (x1, y1) = (
        tiling.vertices.T.take(starts, axis=1),
        tiling.vertices.T.take(ends, axis=1),
    )
    steps = np.array(labels)[counted][owners] * np.sign(x1 - x0)
    # From its left end, so that two neighbours agree on their segment to the last digit.
    left, right = np.minimum(x0, x1), np.maximum(x0, x1)
    heights = np.where(x0 < x1, y0, y1)
    slopes = (y1 - y0) / np.where(x0 == x1, 1, x1 - x0)

    order = points[:, 0].argsort()
    x, y = points[order].T.copy()
    sums = np.zeros(len(points))
    for at, point in pairs_within(left, right, x):
        is_below = heights[at] + slopes[at] * (x[point] - left[at]) <= y[point]
        sums += np.bincount(point, steps[at] * is_below, len(points))
    found = np.empty(len(points), dtype=np.intp)
    found[order] = sums
    return found
