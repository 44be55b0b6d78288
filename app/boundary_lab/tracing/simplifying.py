"""Drops the vertices that a border can do without, and never lets two borders meet.

All the borders lie end to end in one array, so that each step works on them all at once.
"""

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import checkpoint


def simplify(points: Floats, is_last: Bools, tolerance: float) -> Bools:
    """Which vertices to keep, so that no line moves by more than `tolerance`.

    `is_last` marks the last vertex of each line. The lines may meet only at their ends.
    """
    (x, y), keep = points, is_last.copy()
    keep[0] = True
    keep[1:] |= is_last[:-1]
    # Sharp corners would be kept anyway, and starting from them saves most of the rounds.
    bends = _squared_distances(x[1:-1], y[1:-1], x[:-2], y[:-2], x[2:], y[2:])
    keep[1:-1] |= bends > (2 * tolerance) ** 2
    _douglas_peucker(x, y, keep, tolerance)

    # Shortcuts that run into another line get their vertices back, which is far quicker than
    # looking out for that at every step.
    while True:
        checkpoint()
        kept = np.flatnonzero(keep)
        is_segment = ~is_last[kept[:-1]]
        starts, ends = kept[:-1][is_segment], kept[1:][is_segment]
        clashing = _clashing(x, y, starts, ends, tolerance)
        clashing = clashing[ends[clashing] > starts[clashing] + 1]
        if not len(clashing):
            return keep
        keep[_ranges(starts[clashing], ends[clashing] - starts[clashing])] = True


def _douglas_peucker(x: Floats, y: Floats, keep: Bools, tolerance: float) -> None:
    """Between each two kept vertices, also keep the furthest one, until none is too far."""
    kept = np.flatnonzero(keep)
    starts, ends = kept[:-1], kept[1:]
    while len(starts):
        counts = ends - starts
        between = _ranges(starts, counts)
        chords = np.array([x[starts], y[starts], x[ends], y[ends]]).repeat(counts, axis=1)
        distances = _squared_distances(x[between], y[between], *chords)
        firsts = counts.cumsum() - counts
        largest = np.maximum.reduceat(distances, firsts)
        too_far = largest > tolerance**2
        at_largest = (distances == largest.repeat(counts)).nonzero()[0]
        furthest = between[at_largest[at_largest.searchsorted(firsts[too_far])]]
        keep[furthest] = True
        starts = np.concatenate([starts[too_far], furthest])
        ends = np.concatenate([furthest, ends[too_far]])


def _squared_distances(
    x: Floats, y: Floats, x0: Floats, y0: Floats, x1: Floats, y1: Floats
) -> Floats:
    """From each point to the segment from (x0, y0) to (x1, y1)."""
    x, y, dx, dy = x - x0, y - y0, x1 - x0, y1 - y0
    share = (x * dx + y * dy) / (dx * dx + dy * dy + 1e-300)
    share = np.minimum(np.maximum(share, 0), 1)
    x -= share * dx
    y -= share * dy
    return x * x + y * y


def _clashing(x: Floats, y: Floats, starts: Ints, ends: Ints, clearance: float) -> Ints:
    """The segments that have no length, or come near another anywhere but at one shared end."""
    xs, ys = np.array([x[starts], x[ends]]), np.array([y[starts], y[ends]])
    pairs = _overlapping_boxes(
        xs.min(axis=0), xs.max(axis=0) + clearance, ys.min(axis=0), ys.max(axis=0) + clearance
    )
    # Shaped (ends, 2, pairs): each end of each of a pair, against the other of that pair.
    x, y = xs[:, pairs], ys[:, pairs]
    (x0, x1), (y0, y1) = x[:, ::-1], y[:, ::-1]
    shared = ((x == x0) & (y == y0)) | ((x == x1) & (y == y1))
    touch = (_squared_distances(x, y, x0, y0, x1, y1) < clearance**2) & ~shared
    sides = (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
    cross = (sides[0] * sides[1] < 0).all(axis=0)
    meet = cross | touch.any(axis=(0, 1)) | shared.all(axis=(0, 1))
    return np.append(pairs[:, meet], np.flatnonzero((xs[0] == xs[1]) & (ys[0] == ys[1])))


def _overlapping_boxes(left: Floats, right: Floats, bottom: Floats, top: Floats) -> Ints:
    """Pairs of boxes in the unit square, shaped (2, pairs). A pair may be listed twice.

    The square is cut into strips, which are laid end to end and swept from left to right.
    """
    strips = np.sqrt(len(left))
    lowest = (bottom * strips).astype(np.intp)
    spans = (top * strips).astype(np.intp) - lowest + 1
    boxes, offsets = np.arange(len(left)).repeat(spans), 2 * _ranges(lowest, spans)
    entries = offsets + left[boxes]
    order = entries.argsort()
    boxes, after = boxes[order], np.arange(1, len(order) + 1)
    counts = entries[order].searchsorted(offsets[order] + right[boxes], "right") - after
    first, second = boxes.repeat(counts), boxes[_ranges(after, counts)]
    overlap = (bottom[first] <= top[second]) & (bottom[second] <= top[first])
    return np.array([first[overlap], second[overlap]])


def _ranges(starts: Ints, counts: Ints) -> Ints:
    """So many consecutive numbers from each start, all in a row."""
    offsets = (starts - (counts.cumsum() - counts)).repeat(counts)
    ranges: Ints = offsets + np.arange(len(offsets))
    return ranges
