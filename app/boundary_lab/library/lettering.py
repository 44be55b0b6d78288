"""What a picture of many features writes on itself: its faithfulness, arrows and regions' names."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.library.judging import Verdict
from boundary_lab.maps.window import Window
from boundary_lab.planes.slice import Slice

# In shares of the view.
_LONGEST_ARROW, _LINE, _LETTER, _GAP = 0.11, 0.04, 0.0135, 0.008
_LONGEST_NAME = 22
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


def describe_faithfulness(verdict: Verdict | None, rows: int, boxed: int) -> list[str]:
    """Phrases, to be joined by spaces."""
    if not verdict:
        return ["It may not be faithful:", "the model fails on some rows."]
    # Never 100% if it is not.
    percent = min(round(100 * verdict.faithful), 99 if verdict.faithful < 1 else 100)
    some = f" on {len(verdict.rows):,} of {rows:,} rows" if len(verdict.rows) < rows else ""
    figure = f"It is {percent}% faithful to the model{some}"
    if not boxed:
        return [f"{figure}."]
    points = f"{boxed:,} boxed point{'s' * (boxed > 1)}"
    return [f"{figure},", f"but not at {points}.", "A box has the colour of the model's label."]


def feature_arrows(window: Window, points: Floats) -> list[Arrow]:
    """They start together, in the corner that has the fewest points."""
    if isinstance(window.plane, Slice) or not window.plane.arrows:
        return []
    ways = np.array([one["step"] for one in window.plane.arrows]) / window.sides.diagonal()
    lengths = np.linalg.norm(ways, axis=1)
    shown = np.flatnonzero(lengths > lengths.max() / 3).tolist()  # a shorter one would be all head
    if not shown:
        return []
    names = [_short(window.plane.arrows[at]["name"]) for at in shown]
    tips = ways[shown] * _LONGEST_ARROW / lengths.max()
    sides = np.where(tips[:, 0] < 0, -1, 1)
    # A name clears each arrow that passes near its own.
    headings = ways[shown] / lengths[shown, None]
    along = headings @ tips.T
    is_near = headings @ headings.T > _NEAR
    spots = headings * ((along * is_near).max(axis=1, keepdims=True) + _GAP)
    spots[:, 1] += _LINE / 3 * headings[:, 1]
    upwards = headings[:, 1].argsort()
    for side in set(sides):  # each name on a line of its own
        own = upwards[sides[upwards] == side]
        lines = _LINE * np.arange(len(own))
        moves = np.maximum.accumulate(spots[own, 1] - lines) + lines - spots[own, 1]
        spots[own, 1] += moves - moves.mean()

    ends = spots + np.outer(_LETTER * sides * list(map(len, names)), [1, 0])
    reached = np.vstack([ends, [0, 0]])
    low, high = reached.min(axis=0) - _LINE, reached.max(axis=0) + _LINE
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


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
