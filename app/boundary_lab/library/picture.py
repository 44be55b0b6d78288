"""All that a picture shows, worked out once for both Plotly and Matplotlib."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.table import Column, Table
from boundary_lab.library import styles
from boundary_lab.library.colours import class_colours
from boundary_lab.library.judging import Verdict
from boundary_lab.library.labels import MISSING, Classes
from boundary_lab.library.lettering import Arrow, describe_faithfulness, feature_arrows, name_place
from boundary_lab.library.predictor import MOST_CLASSES, REJECTED, Predictor
from boundary_lab.library.regions import trace_map
from boundary_lab.library.stretching import Scale, StretchedWindow, linear_scale, stretched
from boundary_lab.library.views import describe_plane, ranges_of
from boundary_lab.maps.window import Window
from boundary_lab.models.base import Classifier
from boundary_lab.planes.flat import Flat
from boundary_lab.planes.slice import Slice
from boundary_lab.tracing.grid import cell_centres

_SHADING_CELLS = 128
_MOST_TICKS = 30
_FEW_CLASSES = 8  # that colours alone tell apart
_NOT_JUDGED = -2
_SPREAD = 0.3
# Of the view. A logarithmic axis shows digits that a linear one does not.
_DIGITS = 14


@dataclass(frozen=True)
class Axis:
    title: str
    range: list[float]
    scale: Scale  # on which the cells of `doubt` are even
    ticks: dict[int, str] | None = None  # in place of numbers
    made_of: str = ""
    tells_values: bool = True  # whether a point's coordinate is worth reading


@dataclass(frozen=True)
class Layer:
    """One class, or the area that is rejected."""

    name: str
    style: styles.Style
    rings: list[Floats]  # of its region; those of holes run clockwise
    points: Floats  # (points, 2)
    rows: Ints  # each point's position in X
    boxes: Floats  # the points to which the model gives this label, but which lie on another
    name_at: Floats | None  # where its region is named


@dataclass(frozen=True)
class Picture:
    x: Axis
    y: Axis
    layers: list[Layer]
    borders: list[Floats]
    # From 0 where the model is sure to 1 where it is guessing, with the bottom row first.
    doubt: Floats | None
    arrows: list[Arrow]
    caption: list[str]  # phrases, each of which stays on one line

    @property
    def opacity(self) -> float:
        return styles.PALE if self.doubt is None else styles.SURE

    @property
    def point_count(self) -> int:
        return sum(len(layer.points) for layer in self.layers)

    @property
    def point_size(self) -> float:
        """In pixels. A crowd of points is drawn smaller, so that the regions still show."""
        share = (300 / max(self.point_count, 1)) ** 0.25
        return float(np.clip(share, 1 / 3, 1)) * styles.POINT_SIZE

    @property
    def box_size(self) -> float:
        return 1.7 * self.point_size

    def caption_lines(self, width: int) -> list[str]:
        lines: list[str] = []
        for phrase in self.caption:
            if lines and len(lines[-1]) + len(phrase) < width:
                lines[-1] += f" {phrase}"
            else:
                lines.append(phrase)
        return lines


def make_picture(
    predictor: Predictor,
    view: Window,
    verdict: Verdict | None,
    y: list[Any],
    confidence: bool,
    is_chosen: bool,
) -> Picture:
    """On a plane that `is_chosen`, and not given by `features`, gaps are drawn too, and points
    spread out in their bands."""
    table, given = predictor.table, Classes()
    codes = given.encode(y)
    if len(given) > MOST_CLASSES:
        raise ValueError(
            f"y has over {MOST_CLASSES} different labels; pass classes, not measurements"
        )
    window, plane = stretched(view, table), view.plane
    # That makes up for the calls that choosing the plane took. It would break thin bands, such as
    # a sheet's, or where one of our own models rejects.
    is_rough = isinstance(plane, Flat) and not isinstance(predictor.model, Classifier)
    traced = trace_map(predictor, window, verdict, _DIGITS, is_rough)

    def rings_of(code: int) -> list[Floats]:
        polygons = traced.tiling.polygons.get(code, [])
        return window.bent(traced.places, [ring for polygon in polygons for ring in polygon])

    # The model's whole list counts, so that a class keeps its colour in every view and subset.
    classes = Classes([*given.labels, *predictor.labels, *traced.labels]).in_order()
    codes = np.append(classes.encode(given.labels), MISSING)[codes]
    traced_codes = classes.encode(traced.labels).tolist()
    rings = {code: rings_of(at) for at, code in enumerate(traced_codes)}

    axes, points = _axes(table, window), plane.places(table.values)
    on_axes = list(plane.axes) if isinstance(plane, Slice) else []
    lacks, columns = np.isnan(table.values[:, on_axes]), [table.columns[at] for at in on_axes]
    is_number = np.array([not column.categories for column in columns], dtype=bool)
    has_place = is_number | np.array([column.takes_gaps for column in columns], dtype=bool)
    is_drawn = ~(lacks & ~(has_place & is_chosen)).any(axis=1)
    for at in np.flatnonzero(~is_number & is_chosen).tolist():
        # Or a category's points would hide each other. All across its band the colour is the same.
        points[:, at] += np.random.default_rng(at).uniform(-_SPREAD, _SPREAD, len(points))
        axes[at] = replace(axes[at], tells_values=False)
    if len(axes) == 1:
        # Each class has a row of its own, with the first at the top.
        present, row = np.unique(codes, return_inverse=True)
        points = np.column_stack([points, 1 - (row + 1) / (len(present) + 1)])
        axes.append(Axis("", [0, 1], linear_scale(0, 1), {}, tells_values=False))

    # For each row that was judged: the model's own label, and the label under it.
    decided, under = np.full((2, len(table)), _NOT_JUDGED)
    if verdict:
        code_of = np.full(REJECTED + 1, REJECTED)
        code_of[: len(traced_codes)] = traced_codes
        decided[verdict.rows], under[verdict.rows] = code_of[[verdict.labels, verdict.colours]]
    is_boxed = is_drawn & (decided != under)
    are_named = len(classes) > _FEW_CLASSES and window.dimensions == 2

    named = enumerate(zip(classes.names, class_colours(classes.names), strict=True))
    looks = {code: (name, styles.style_of(code, colour)) for code, (name, colour) in named}
    looks[MISSING] = ("No label", styles.UNLABELLED)
    looks[REJECTED], rings[REJECTED] = ("Rejected", styles.REJECTED), rings_of(REJECTED)
    layers = []
    for code, (name, style) in looks.items():
        rows = np.flatnonzero(is_drawn & (codes == code))
        boxes, own = points[is_boxed & (decided == code)], rings.get(code, [])
        name_at = name_place(view, points[under == code]) if are_named else None
        if len(rows) or len(boxes) or own:
            layers.append(Layer(name, style, own, points[rows], rows, boxes, name_at))

    caption = describe_plane(table, plane)
    if len(table.columns) > window.dimensions:
        caption += describe_faithfulness(verdict, len(table), int(is_boxed.sum()))
    if confidence:
        caption.append("Paler where the model is less sure.")
    if hidden := int((~is_drawn).sum()):
        caption.append(f"Not drawn: {hidden:,} of {len(points):,} points, which lack a value.")
    if filled := int((is_drawn & (lacks & is_number).any(axis=1)).sum()):
        caption.append(f"At the median: {filled:,} of {len(points):,} points, which lack a value.")
    doubt = _doubt(predictor, window) if confidence else None
    borders = window.bent(traced.places, [border.path for border in traced.tiling.borders])
    return Picture(axes[0], axes[1], layers, borders, doubt, feature_arrows(view, points), caption)


def _axes(table: Table, window: StretchedWindow) -> list[Axis]:
    plane, ranges, scales = window.plane, ranges_of(window), window.scales
    if isinstance(plane, Slice):
        return list(map(_axis, [table.columns[at] for at in plane.axes], ranges, scales))
    has_unit = isinstance(plane, Flat)
    each = zip(plane.titles, ranges, scales, plane.made_of or ["", ""], strict=True)
    return [
        Axis(title, extent, scale, None if has_unit else {}, made_of, has_unit)
        for title, extent, scale, made_of in each
    ]


def _axis(column: Column, extent: list[float], scale: Scale) -> Axis:
    if not column.categories:
        return Axis(column.name, extent, scale)
    ticks = list(enumerate(column.categories))
    gaps = {len(ticks): "missing"} if column.takes_gaps and extent[1] > len(ticks) else {}
    return Axis(column.name, extent, scale, dict(ticks[:: 1 + len(ticks) // _MOST_TICKS]) | gaps)


def _doubt(predictor: Predictor, window: Window) -> Floats:
    rows = window.queries(cell_centres(_SHADING_CELLS, window.dimensions))
    probabilities = predictor.probabilities(rows)
    if predictor.labels:
        # Under a tuned threshold or a loss, the label that is decided is not the most probable.
        decided = predictor.predict(rows, Classes(predictor.labels), may_reject=True)
        is_decided = decided[:, None] == np.arange(probabilities.shape[1])
        probabilities = probabilities * is_decided
        # The rejected area is not faded, since it is grey to begin with.
        probabilities[decided == REJECTED] = 1
    chance = 1 / max(probabilities.shape[1], 2)
    doubt: Floats = ((1 - probabilities.max(axis=1)) / (1 - chance)).clip(0, 1)
    return doubt.reshape(-1, _SHADING_CELLS)
