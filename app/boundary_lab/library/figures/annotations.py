"""Where the features' arrows and the regions' names go."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.library.figures.text import letters, short_name
from boundary_lab.maps.window import Window
from boundary_lab.planes.slice import Slice

# In shares of the view.
_LONGEST_ARROW, _GAP, _WIDEST = 0.11, 0.008, 0.85
_NEAR = 0.8  # the cosine of the angle between two arrows


@dataclass(frozen=True)
class Arrow:
    name: str
    start: Floats
    tip: Floats
    name_at: Floats  # where the name starts, or ends if the arrow points to the left

    @property
    def points_left(self) -> bool:
        return bool(self.tip[0] < self.start[0])


def feature_arrows(window: Window, points: Floats, letter: float) -> list[Arrow]:
    """They start together, in the corner that has the fewest points. A `letter` is that share of
    the view, and if their names would fill it, there are none."""
    if isinstance(window.plane, Slice) or not window.plane.arrows:
        return []
    line = 3 * letter
    ways = np.array([one["step"] for one in window.plane.arrows]) / window.sides.diagonal()
    lengths = np.linalg.norm(ways, axis=1)
    shown = np.flatnonzero(lengths > lengths.max() / 3).tolist()  # a shorter one would be all head
    if not shown:
        return []
    names = [short_name(window.plane.arrows[at]["name"]) for at in shown]
    tips = ways[shown] * _LONGEST_ARROW / lengths.max()
    sides = np.where(tips[:, 0] < 0, -1, 1)
    # A name clears each arrow that passes near its own.
    headings = ways[shown] / lengths[shown, None]
    along = headings @ tips.T
    is_near = headings @ headings.T > _NEAR
    spots = headings * ((along * is_near).max(axis=1, keepdims=True) + _GAP)
    spots[:, 1] += line / 3 * headings[:, 1]
    upwards = headings[:, 1].argsort()
    for side in set(sides):  # each name on a line of its own
        own = upwards[sides[upwards] == side]
        lines = line * np.arange(len(own))
        moves = np.maximum.accumulate(spots[own, 1] - lines) + lines - spots[own, 1]
        spots[own, 1] += moves - moves.mean()

    ends = spots + np.outer(letter * sides * list(map(letters, names)), [1, 0])
    reached = np.vstack([ends, [0, 0]])
    low, high = reached.min(axis=0) - line, reached.max(axis=0) + line
    if (high - low).max() > _WIDEST:
        return []
    starts = np.array(list(product(*zip(-low, 1 - high, strict=True))))
    offsets = window.unit(points) - starts[:, None]
    start = starts[((low < offsets) & (offsets < high)).all(axis=2).sum(axis=1).argmin()]
    return [
        Arrow(name, *window.coordinates(start + np.array([[0, 0], tip, spot])))
        for name, tip, spot in zip(names, tips, spots, strict=True)
    ]


def name_place(window: Window, points: Floats) -> Floats | None:
    """For a region that holds these points: at the middle one, so that the name is inside it."""
    unit = window.unit(points)
    unit = unit[((unit > 0) & (unit < 1)).all(axis=1)]
    if not len(unit):
        return None
    middle = np.linalg.norm(unit - np.median(unit, axis=0), axis=1).argmin()
    return np.asarray(window.coordinates(unit[[middle]])[0])
