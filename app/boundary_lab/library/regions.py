"""`regions`: where each of a model's labels wins."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.table import Table
from boundary_lab.library.faithfulness import Verdict
from boundary_lab.library.inputs.labels import Classes
from boundary_lab.library.inputs.predictor import REJECTED, Predictor
from boundary_lab.library.planes import Framing, on_chosen_plane, plane_window, predictor_for
from boundary_lab.library.trees.cuts import known_cuts
from boundary_lab.library.trees.regions import guess_regions
from boundary_lab.library.windows import model_slice, model_window
from boundary_lab.maps.geojson import (
    intervals_true_at,
    multipolygon,
    rounded_coordinates,
    true_at,
)
from boundary_lab.maps.landmarks import across_stripes
from boundary_lab.maps.window import Window
from boundary_lab.numerics.repeats import distinct_rows
from boundary_lab.planes.slice import Slice
from boundary_lab.tracing.boxes import trace_boxes
from boundary_lab.tracing.few_calls import trace_in_few_calls
from boundary_lab.tracing.grid import is_in_square
from boundary_lab.tracing.intervals import trace_line
from boundary_lab.tracing.tiling import Border, Polygon, Tiling

_MOST_SEEDS, _STRIPS = 2000, 128
_THRESHOLD_DIGITS = 9


@dataclass(frozen=True)
class Map:
    labels: list[Any]  # those that the model gave
    tiling: Tiling  # by their positions, and `REJECTED` where it gave None
    places: Floats  # its vertices, in the window's own units


def regions(
    model: Any,
    X: Any,
    y: Any = None,
    *,
    plane: Any = None,
    features: Any = None,
    at: Any = None,
    view: Any = None,
) -> dict[Any, dict[str, Any]]:
    """The decision regions of `model`, as a GeoJSON MultiPolygon for each of its labels.

    They cover the view with no gap and no overlap. A label that wins nowhere has no coordinates.
    With one feature, they are bands from 0 to 1 in height. If the model rejects anywhere, by
    giving None, that area is under the key None.

    Args:
        model: a classifier of any framework, or a function from rows to labels or probabilities.
        X: an array, a list of rows or a data frame, with all the model's features.
        y: a label for each row, to name a model's codes, or to fit one that is not fitted yet.
        plane: one from `bl.plane`, or a kind. Without it, the regions are those of a slice.
        features, at, view: as for `plot`.
    """
    predictor = predictor_for(plane, model, X, y=y)

    def trace(chosen: Any) -> Map:
        if chosen is None:
            own = predictor.without_gaps()
            return trace_map(own, model_window(own, model_slice(own, features, at), view))
        judge, window = plane_window(predictor, chosen, view)
        return trace_map(judge.predictor, window, judge.verdict(window.plane))

    traced = on_chosen_plane(trace, Framing(plane, features, at, view), predictor.table)
    classes, places = Classes([*traced.labels, *predictor.labels]), traced.places.tolist()
    labels = classes.in_order().labels
    codes = dict(zip(labels, classes.encode(labels).tolist(), strict=True))
    codes |= {None: REJECTED} if REJECTED in traced.tiling.polygons else {}
    return {label: multipolygon(traced.tiling, places, code) for label, code in codes.items()}


def trace_map(
    predictor: Predictor,
    window: Window,
    verdict: Verdict | None = None,
    digits: int | None = None,
    is_rough: bool = False,
) -> Map:
    """Its vertices are rounded to so many `digits` of the view, by default to what it can show.
    Each row of the `verdict` lies on the colour that it has there."""
    classes, none = verdict.classes if verdict else Classes(), np.empty(0, dtype=np.intp)
    judged, colours = (verdict.rows, verdict.colours) if verdict else (none, none)

    def classify_at(places: Floats) -> Ints:
        return predictor.predict(window.plane.rows(places), classes, may_reject=True)

    def classify(unit: Floats) -> Ints:
        return classify_at(window.coordinates(unit))

    cuts = known_cuts(predictor, window.plane)
    cuts = cuts and window.unit_cuts(cuts)
    points, colours = _landmarks(predictor.table, window, judged, colours)
    guess = guess_regions(predictor, window, classify, classes)
    probes = points[:0] if cuts else across_stripes(window.sides)
    probes = np.concatenate([probes, guess.probes()]) if guess else probes
    seeds = np.concatenate([window.unit(points), probes])
    unknown = np.concatenate([points[len(colours) :], window.coordinates(probes)])
    seed_labels = np.concatenate([colours, classify_at(unknown)])
    labels = seed_labels[: len(points)]
    if window.dimensions == 2:
        if guess and guess.agrees(seeds, seed_labels):
            tiling = guess.tiling
        elif cuts:
            tiling = trace_boxes(classify, cuts, seeds)
        else:
            tiling = trace_in_few_calls(classify, seeds, seed_labels, is_rough=is_rough)
        tiling = true_at(points, labels, replace(tiling, digits=digits or tiling.digits), window)
        places = rounded_coordinates(window, tiling.vertices, tiling.digits)
    else:
        some, digits = seeds[:: 1 + len(seeds) // _MOST_SEEDS, 0], digits or _THRESHOLD_DIGITS + 1
        intervals = trace_line(classify, some, 10.0**-_THRESHOLD_DIGITS, cuts)
        intervals = intervals_true_at(points, labels, intervals, window, digits)
        ends = rounded_coordinates(window, intervals.ends[:, None], digits)
        places = np.array([[end, height] for end in ends[:, 0].tolist() for height in (0, 1)])
        tiling = _bands(intervals.labels.tolist(), places)
    return Map(classes.labels, tiling, places)


def _landmarks(table: Table, window: Window, judged: Ints, colours: Ints) -> tuple[Floats, Ints]:
    """Where in the view the rows are drawn: first the judged ones, whose colours come too; then all
    others that lie in a slice, and if none are judged, a sample of the rest."""
    plane, is_kept = window.plane, np.zeros(len(table.values), dtype=bool)
    if isinstance(plane, Slice):
        is_kept = np.delete(table.values == plane.at, plane.axes, axis=1).all(axis=1)
    is_kept[:: 1 + len(is_kept) // _MOST_SEEDS] |= not len(judged)
    is_kept[judged] = False
    points = plane.places(table.values[np.append(judged, np.flatnonzero(is_kept))])
    shown = np.flatnonzero(is_in_square(unit := window.unit(points)))
    # In strips from left to right, since trees label neighbours twice as fast as strangers.
    keys = np.column_stack([points[:, ::-1], np.floor(_STRIPS * unit[:, -1])])[shown]
    shown = shown[distinct_rows(keys)[0]] if len(shown) else shown
    known = shown[shown < len(judged)]
    return points[np.append(known, shown[shown >= len(judged)])], colours[known]


def _bands(labels: list[int], vertices: Floats) -> Tiling:
    """`vertices` are the bottom and the top of each end of an interval, from left to right."""
    polygons: dict[int, list[Polygon]] = {}
    for at, label in enumerate(labels):
        polygons.setdefault(label, []).append([[2 * at + step for step in (0, 2, 3, 1, 0)]])
    borders = [
        Border([2 * at, 2 * at + 1], labels[at - 1], labels[at]) for at in range(1, len(labels))
    ]
    return Tiling(vertices, polygons, borders, _THRESHOLD_DIGITS)
