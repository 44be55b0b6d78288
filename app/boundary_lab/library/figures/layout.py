"""Where everything lies in one panel: its axes, regions and points."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.features.table import Column, Table
from boundary_lab.library.faithfulness import Judge
from boundary_lab.library.figures.log_axes import Scale, StretchedWindow, linear_scale, stretched
from boundary_lab.library.figures.overlaps import spread_in_bands, spread_piles
from boundary_lab.library.figures.panels import Subject
from boundary_lab.library.figures.text import letters
from boundary_lab.library.inputs.labels import MISSING, Classes
from boundary_lab.library.inputs.predictor import REJECTED
from boundary_lab.library.regions import trace_map
from boundary_lab.library.windows import ranges_of
from boundary_lab.models.base import Classifier
from boundary_lab.planes.flat import Flat
from boundary_lab.planes.slice import Slice
from boundary_lab.tracing.segments import labels_at

_MOST_TICKS, _MOST_WHOLE_TICKS = 30, 8
# Of the view. A logarithmic axis shows digits that a linear one does not.
_DIGITS = 14


@dataclass(frozen=True)
class Axis:
    title: str
    range: list[float]
    scale: Scale  # on which the cells of a shading are even
    ticks: dict[int, str] | None = None  # in place of numbers
    made_of: str = ""
    tells_values: bool = True  # whether a point's coordinate is worth reading

    def slanted_letters(self, room: float) -> int:
        """Those of its longest name, if the names would not fit side by side in so many."""
        lengths = list(map(letters, (self.ticks or {}).values()))
        longest = max(lengths, default=0)
        return longest if longest * len(lengths) > room else 0


@dataclass(frozen=True)
class Layout:
    """Its codes are positions in `labels`, or `REJECTED`."""

    subject: Subject
    window: StretchedWindow
    x: Axis
    y: Axis
    labels: list[Any]
    rings: dict[int, list[Floats]]  # of each region that there is
    borders: list[Floats]
    places: Floats  # (rows, dimensions)
    values: Floats | None  # the true places, if any were moved along numbers
    is_drawn: Bools
    judged: Ints  # rows that have a label, and that the model was asked about
    decided: Ints  # its answers
    remarks: list[str]


def lay_out(subject: Subject, codes: Ints, judged_from: int) -> Layout:
    """`codes` tell the rows' own classes apart. The model is asked about the rows from
    `judged_from` on."""
    predictor, plane, table = subject.predictor, subject.window.plane, subject.predictor.table
    window, values = stretched(subject.window, table), plane.places(table.values)
    # That makes up for the calls that choosing the plane took. It would break thin bands, such as
    # a sheet's, or where one of our own models rejects.
    is_rough = isinstance(plane, Flat) and not isinstance(predictor.model, Classifier)
    traced = trace_map(predictor, window, subject.verdict, _DIGITS, is_rough)
    rings = {
        code: window.bent(traced.places, [ring for polygon in polygons for ring in polygon])
        for code, polygons in traced.tiling.polygons.items()
    }
    borders = window.bent(traced.places, [border.path for border in traced.tiling.borders])
    classes = Classes(traced.labels)

    is_band, is_drawn, remarks = np.zeros(window.dimensions, bool), np.ones(len(table), bool), []
    if isinstance(plane, Slice):
        is_band = np.array([count is not None for count in plane.categories])
        lacks = np.isnan(table.values[:, plane.axes])
        has_place = ~is_band | [table.columns[at].takes_gaps for at in plane.axes]
        is_drawn[:] = ~(lacks & ~(has_place & subject.is_chosen)).any(axis=1)
        counts = {
            "Not drawn": ~is_drawn,
            "At the median": is_drawn & (lacks & ~is_band).any(axis=1),
        }
        remarks = [
            f"{words}: {count:,} of {len(table):,} points, which lack a value."
            for words, own in counts.items()
            if (count := np.count_nonzero(own))
        ]

    def colour_at(places: Floats) -> Ints:
        return labels_at(traced.tiling, window.unit(places))

    places = values.copy()
    places[is_drawn] = spread_piles(values[is_drawn], codes[is_drawn], is_band, window, colour_at)
    if is_spread := not np.array_equal(places, values, equal_nan=True):
        remarks.append("Points that coincide are spread out.")

    judged = decided = judged_from + np.flatnonzero(codes[judged_from:] != MISSING)
    if len(judged):
        judge = Judge(predictor.on(replace(table, values=table.values[judged])), most=None)
        judged, decided = judged[judge.rows], recoded(judge.labels, judge.classes.labels, classes)
    x, y, *_ = [*_axes(table, window), Axis("", [0, 1], linear_scale(0, 1), {}, "", False)]
    return Layout(
        *(subject, window, x, y, classes.labels, rings, borders),
        *(spread_in_bands(places, is_band), values if is_spread else None, is_drawn),
        *(judged, decided, remarks),
    )


def recoded(codes: Ints, labels: list[Any], classes: Classes) -> Ints:
    """From positions in `labels` to those in `classes`. A rejection stays one."""
    new = np.full(REJECTED + 1, REJECTED)
    new[: len(labels)] = classes.encode(labels)
    return np.asarray(new[codes])


def _axes(table: Table, window: StretchedWindow) -> list[Axis]:
    plane, ranges, scales = window.plane, ranges_of(window), window.scales
    if isinstance(plane, Slice):
        return [
            _axis(table.columns[at], table.values[:, at], extent, scale)
            for at, extent, scale in zip(plane.axes, ranges, scales, strict=True)
        ]
    has_unit = isinstance(plane, Flat)
    each = zip(plane.titles, ranges, scales, plane.made_of or ["", ""], strict=True)
    return [
        Axis(title, extent, scale, None if has_unit else {}, made_of, has_unit)
        for title, extent, scale, made_of in each
    ]


def _axis(column: Column, values: Floats, extent: list[float], scale: Scale) -> Axis:
    if not column.categories:
        # Ticket classes have no 1.5.
        low, high = int(np.ceil(extent[0])), int(np.floor(extent[1]))
        is_count = len(values) > _MOST_TICKS and not (values > np.floor(values)).any()
        has_few = is_count and 0 < high - low < _MOST_WHOLE_TICKS
        whole = {at: str(at).replace("-", "−") for at in range(low, high + 1)} if has_few else None
        return Axis(column.name, extent, scale, whole)
    ticks = list(enumerate(column.categories))
    gaps = {len(ticks): "missing"} if column.takes_gaps and extent[1] > len(ticks) else {}
    named = dict(ticks[:: 1 + len(ticks) // _MOST_TICKS]) | gaps
    return Axis(column.name, extent, scale, named, tells_values=False)
