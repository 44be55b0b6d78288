"""What a picture writes on itself: formulas, its faithfulness, arrows and regions' names."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.library.judging import Verdict
from boundary_lab.maps.window import Window
from boundary_lab.planes.slice import Slice

# In shares of the view.
_LONGEST_ARROW, _GAP, _WIDEST = 0.11, 0.008, 0.85
_LONGEST_NAME, _ROOMY = 22, 70  # in letters
_NEAR = 0.8  # the cosine of the angle between two arrows
# As in Pandoc, so that "$5 to $10" is no formula.
_FORMULA = re.compile(r"(?<!\\)\$(?!\s)([^$]+)(?<![\s\\])\$(?!\d)")
# Unicode keeps this character out of all text, so it can stand on both sides of a formula.
_FENCE = "\ufdd0"


@dataclass(frozen=True)
class Arrow:
    name: str
    start: Floats
    tip: Floats
    name_at: Floats  # where the name starts, or ends if the arrow points to the left

    @property
    def points_left(self) -> bool:
        return bool(self.tip[0] < self.start[0])


def with_formulas(name: object) -> str:
    """For a name that the programmer gave. In any other text a dollar sign is only that."""
    return _FORMULA.sub(rf"{_FENCE}\1{_FENCE}", str(name))


def written(words: str, as_text: Callable[[str], str], as_formula: Callable[[str], str]) -> str:
    # Neither an SVG file nor a font has the control characters.
    parts = re.sub(r"[\x00-\x1f]", " ", words).split(_FENCE)
    return "".join((as_formula if at % 2 else as_text)(part) for at, part in enumerate(parts))


def letters(words: str) -> int:
    """About how many are shown."""
    return len(written(words, str, lambda formula: re.sub(r"\\\w+|[{}^_]", "", formula) + "x"))


def wrapped(phrases: list[str], width: float) -> list[str]:
    """In lines of about so many letters. Where there is room, no phrase is broken."""
    lines: list[str] = []
    for phrase in phrases:
        is_whole = _FENCE in phrase or width >= max(letters(phrase), _ROOMY)
        for part in [phrase] if is_whole else phrase.split(" "):
            if lines and letters(lines[-1] + part) < width:
                lines[-1] += f" {part}"
            else:
                lines.append(part)
    return lines


def percent(share: float) -> str:
    """Never 100% if it is not."""
    return f"{min(round(100 * share), 99 if share < 1 else 100)}%"


def describe_faithfulness(verdict: Verdict | None, rows: int, boxed: int) -> list[str]:
    """Phrases, to be joined by spaces."""
    if not verdict:
        return ["It may not be faithful:", "the model fails on some rows."]
    some = f" on {len(verdict.rows):,} of {rows:,} rows" if len(verdict.rows) < rows else ""
    figure = f"It is {percent(verdict.faithful)} faithful to the model{some}"
    if not boxed:
        return [f"{figure}."]
    points = f"{boxed:,} boxed point{'s' * (boxed > 1)}"
    return [f"{figure},", f"but not at {points}.", "A box has the colour of the model's label."]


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
    names = [_short(window.plane.arrows[at]["name"]) for at in shown]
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


def _short(name: str) -> str:
    is_whole = len(name) <= _LONGEST_NAME or _FENCE in name
    return name if is_whole else f"{name[: _LONGEST_NAME - 1]}…"
