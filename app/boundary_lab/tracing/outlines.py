"""The borders of a table of boxes whose labels are all known. They go from corner to corner, so
the work in Python follows their corners, and not their length."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats
from boundary_lab.tracing.borders import NOWHERE, OUTSIDE, Lines, Link, walk

# Two corners that would touch are each drawn back by this much, which keeps the rings valid.
_APART = 2e-6
# Down, right, up and left: each is a left turn from the last.
_HEADINGS = np.array([[0, 1, 0, -1], [-1, 0, 1, 0]])
_BOX_ON_RIGHT = np.array([[0, 1, 1, 0], [0, 0, 1, 1]])


def outline_boxes(labels: NDArray[np.uint8], walls: Sequence[Floats]) -> Lines:
    """`labels` has the bottom row first. `walls` run from 0 to 1, across and then up."""
    framed = np.full(np.add(labels.shape, 2), OUTSIDE, dtype=np.int16)
    framed[1:-1, 1:-1] = labels
    upright, level = framed[:, :-1] != framed[:, 1:], framed[:-1] != framed[1:]
    is_corner = (upright[:-1] | upright[1:]) & (level[:, :-1] | level[:, 1:])
    rows, columns = np.divmod(np.flatnonzero(is_corner), is_corner.shape[1])
    # The labels on the two sides of each way out of each corner, shaped (headings, corners).
    on_right = framed[rows + _BOX_ON_RIGHT[1, :, None], columns + _BOX_ON_RIGHT[0, :, None]]
    on_left = on_right[[1, 2, 3, 0]]

    # A step leads to the next corner, with the lower label on its left. Outside is the highest.
    is_step = on_left.view(np.uint16) < on_right.view(np.uint16)
    headings, starts = is_step.nonzero()
    left, right, steps = on_left[is_step], on_right[is_step], len(starts)
    across, up = _HEADINGS[:, headings]
    by_column = columns.argsort(kind="stable")
    ends = across + by_column[by_column.argsort()[starts] + up]

    # There the border turns, or else ends at a junction. If it could turn either way, it turns
    # right, and so the lower label passes through.
    turns_right = on_right[headings, ends] == left
    goes_on = turns_right | (on_left[headings, ends] == right)
    turned = (headings + np.where(turns_right, -1, 1)) % 4
    numbers = is_step.cumsum().reshape(is_step.shape) - 1
    following = numbers[turned, ends][goes_on]

    # The vertices are the start of each step, and then the corners, which stand for junctions.
    points = np.array([walls[0][columns], walls[1][rows]])
    points = np.concatenate([points[:, starts], points], axis=1)
    touches = (on_left != on_right).all(axis=0)[ends]
    drawn_back = _APART * touches * (_HEADINGS[:, turned] - _HEADINGS[:, headings])
    points[:, following] += drawn_back[:, goes_on]
    onward, names = steps + ends, np.append(steps + starts, steps + np.arange(len(rows)))
    onward[goes_on] = names[following] = following
    paths = [[first] for first in np.flatnonzero(names[:steps] >= steps).tolist()]
    walk(onward.tolist() + [NOWHERE] * len(rows), paths)

    firsts, lasts = [path[0] for path in paths], [path[-1] for path in paths]
    links = np.array([names[firsts], lasts, left[firsts], right[firsts]]).T.tolist()
    is_last = np.zeros(steps + len(paths), dtype=bool)
    is_last[np.cumsum([*map(len, paths)]) - 1] = True
    points = points[:, np.fromiter(chain.from_iterable(paths), np.intp)]
    return Lines(points, is_last, [Link(*link) for link in links])
