"""How each thing in a picture looks: as on the page, unless the user or their theme says otherwise.

A colour is "#rrggbb" or "#rrggbbaa", and a size is in pixels.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from boundary_lab.api.palette import shape_of
from boundary_lab.library.colours import class_colours, extended, mixed


class Shape(NamedTuple):
    """Plotly's name and Matplotlib's, each with the size at which it looks as heavy as a circle."""

    symbol: str
    symbol_scale: float
    marker: str
    marker_scale: float


SHAPES = (
    Shape("circle", 1.0, "o", 1.0),
    Shape("square", 0.92, "s", 0.9),
    Shape("triangle-up", 1.25, "^", 1.15),
    Shape("diamond", 1.0, "D", 0.88),
    Shape("triangle-down", 1.25, "v", 1.15),
    Shape("cross", 1.05, "P", 1.2),
    Shape("star", 1.2, "*", 1.65),
    Shape("x", 1.05, "X", 1.2),
    Shape("pentagon", 1.1, "p", 1.18),
    Shape("triangle-right", 1.25, ">", 1.15),
)
_BOX, _CROSS = Shape("square", 1.7, "s", 1.7), Shape("x-thin", 1.35, "x", 1.5)
# Plotly's names, which are all that its WebGL has, and the lengths in widths of the line.
DASHES = {
    "dash": (3.5, 2),
    "dot": (1, 1.7),
    "dashdot": (4, 1.7, 1, 1.7),
    "longdash": (8, 2),
    "longdashdot": (8, 1.7, 1, 1.7),
}
PAPER, INK, SOFT, RULE = "#ffffff", "#1b2230", "#596273", "#d9dde4"
POINT_SIZE = 9
LETTER = 0.55  # the usual width of one, as a share of the font's size
# Past so many points, they have no outline, and the lines lie over them.
CROWD = 2000
_FULL_SIZE_INCHES = 4.5
_MOST_COLUMNS = 4
_FAINT = 40  # a contrast with the paper that hardly shows

# Opacities: of a region, of a region where the model is sure, of the paper over a region where
# it is guessing, and of the paper under a region's name.
PALE, SURE, UNSURE, NAME = 0.17, 0.42, 0.95, 0.85


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    cycle: Sequence[str] | None  # None unless the user has set one
    to_hex: Callable[[Any], str]  # reads a colour as the plotting library does
    letter: float  # the width of a small one, as a share of a panel's


@dataclass(frozen=True)
class Marker:
    shape: Shape
    size: float
    face: str
    edge: str
    edge_width: float


@dataclass(frozen=True)
class Stroke:
    colour: str
    width: float
    dash: str = "solid"


@dataclass(frozen=True)
class Style:
    """Of one class."""

    colour: str
    shape: Shape
    outline: str  # of its points
    line: str  # of its hollow points, boxes and levels
    tint: str  # of its region
    weight: float = 1  # of that tint

    def fill(self, opacity: float) -> str:
        return faded(self.tint, self.weight * opacity)

    def point(self, size: float, is_crowd: bool = False) -> Marker:
        if is_crowd:
            return Marker(self.shape, size, faded(self.colour, 0.7), self.colour, 0)
        return Marker(self.shape, size, self.colour, self.outline, size / 11)

    def test_point(self, size: float, paper: str) -> Marker:
        return Marker(self.shape, 0.95 * size, faded(paper, 0.85), self.line, size / 6)

    def box(self, size: float) -> Marker:
        return Marker(_BOX, size, faded(self.colour, 0.22), faded(self.line, 0.75), size / 11)


@dataclass(frozen=True)
class Palette:
    styles: list[Style]
    neutral: Style  # of what has no class
    ink: str  # of the boundary
    is_one_colour: bool  # so that classes differ only in shade and shape

    def error(self, size: float) -> Marker:
        return Marker(_CROSS, size, self.ink, self.ink, size / 8)


def make_palette(names: list[str], colors: str | dict[int, Any], theme: Theme) -> Palette:
    """`colors` are the user's: one for all the classes, or one each for any of them."""

    def read(colour: Any) -> str:
        try:
            return theme.to_hex(colour)
        except (TypeError, ValueError):
            raise ValueError(f"colors has {colour!r}, which is not a colour") from None

    if isinstance(colors, str):
        is_seen = _contrast(read(colors), theme.paper) > _FAINT
        return _shades(read(colors) if is_seen else theme.ink, len(names), theme)
    if not colors and theme.cycle and all(map(_is_grey, theme.cycle)):
        return _shades(theme.cycle[0], len(names), theme)
    colours = class_colours(
        names, extended(theme.cycle or []), {at: read(colors[at]) for at in colors}
    )
    styles = [
        Style(colour, SHAPES[shape_of(at)], theme.paper, colour, colour)
        if _contrast(colour, theme.paper) > _FAINT
        else Style(colour, SHAPES[shape_of(at)], theme.ink, theme.ink, colour)
        for at, colour in enumerate(colours)
    ]
    soft = mixed(theme.ink, theme.paper, 0.3)
    return Palette(styles, Style(soft, SHAPES[0], theme.paper, theme.ink, soft), theme.ink, False)


def _shades(ink: str, count: int, theme: Theme) -> Palette:
    """From the full colour to a pale one, for the points and for the regions."""
    styles = [
        Style(
            mixed(ink, theme.paper, 0.74 * share**0.6),
            SHAPES[shape_of(at)],
            ink if at else theme.paper,
            ink,
            ink,
            1.15 - 0.92 * share,
        )
        for at, share in enumerate(np.linspace(0, 1, count).tolist())
    ]
    neutral = Style(mixed(ink, theme.paper, 0.4), SHAPES[0], theme.paper, ink, ink, 2.2)
    return Palette(styles, neutral, ink, True)


def readable(ink: str, paper: str) -> str:
    """`ink`, unless it would not show on that paper."""
    return ink if _contrast(ink, paper) > 90 else max(INK, RULE, key=lambda c: _contrast(c, paper))


def point_size(count: int) -> float:
    """Many points are drawn smaller, so that the regions still show."""
    return POINT_SIZE * float(np.clip((200 / max(count, 1)) ** 0.25, 0.25, 1))


def panel_scale(inches: float) -> float:
    """In a small panel the points and lines are smaller too."""
    return float(min(inches / _FULL_SIZE_INCHES, 1) ** 0.45)


def grid_shape(panels: int) -> tuple[int, int]:
    """Its rows and columns."""
    rows = ceil(panels / _MOST_COLUMNS)
    return rows, ceil(panels / rows)


def faded(colour: str, opacity: float) -> str:
    return f"{colour}{round(255 * min(opacity, 1)):02x}"


def _is_grey(colour: str) -> bool:
    return len(set(bytes.fromhex(colour[1:]))) == 1


def _contrast(one: str, other: str) -> float:
    """The difference in brightness, from 0 to 255."""
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in (one, other)])
    return float(np.ptp(channels @ [0.299, 0.587, 0.114]))
