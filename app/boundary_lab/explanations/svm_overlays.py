"""An SVM's margins and support vectors, as shapes over its map."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.explanations.base import Overlay
from boundary_lab.explanations.strips import Strip, strips
from boundary_lab.fit import Fit
from boundary_lab.maps.geojson import rounded_coordinates
from boundary_lab.maps.lines import border_lines
from boundary_lab.maps.window import Window
from boundary_lab.models.svm import SupportVectorClassifier
from boundary_lab.numerics.rounding import TOLERANCE
from boundary_lab.tracing.intervals import trace_line

MOST_RINGS = 1000
_PRECISION = 1e-7
_DIGITS = 6


def margins(fit: Fit[SupportVectorClassifier], window: Window) -> Iterator[Overlay]:
    """A class's margin bounds the places that are beyond it in each of its machines."""
    model, inside = fit.model, len(fit.model.classes_)

    def beyond_margins(X: Floats) -> Ints:
        f = model.pair_values(model.preparation_(X))
        is_beyond = (np.sign(f) * (np.abs(f) >= 1 - TOLERANCE)) @ model.sides_ == inside - 1
        return np.where(is_beyond.any(axis=1), is_beyond.argmax(axis=1), inside)

    def along(strip: Strip, unit: Floats) -> Ints:
        return beyond_margins(strip.queries(unit))

    borders = []
    if window.dimensions == 2 and not window.plane.has_bands:
        borders = [(line.between, line.path) for line in border_lines(beyond_margins, window)]
    for strip in strips(window):
        seeds = window.unit(window.plane.places(fit.problem.points))[:, strip.axis]
        seeds = seeds if window.dimensions == 1 else seeds[:0]
        found = trace_line(partial(along, strip), seeds, _PRECISION)
        for between, end in zip(pairwise(found.labels.tolist()), found.ends[1:-1], strict=True):
            borders.append((between, rounded_coordinates(window, strip.across(end), _DIGITS)))
    for between, path in borders:
        for code in sorted(set(between) - {inside}):
            label = fit.name_of(code)
            yield Overlay(shape="dashed line", name="margin", label=label, path=path)


def rings(fit: Fit[SupportVectorClassifier], window: Window) -> Iterator[Overlay]:
    ringed, problem = ringed_rows(fit), fit.problem
    for code in np.unique(problem.y[ringed]):
        rows = ringed[problem.y[ringed] == code]
        yield Overlay(
            shape="rings",
            name="support vectors",
            label=problem.classes[code],
            path=window.plane.places(problem.points[rows]),
            points=problem.rows[rows],
        )


def ringed_rows(fit: Fit[SupportVectorClassifier]) -> Ints:
    """Of very many support vectors, only those that lie on a margin."""
    model, rows = fit.model, fit.model.support_
    if len(rows) > MOST_RINGS:
        rows = np.unique(np.concatenate([m.support[m.is_free] for m in model.machines_]))
    return rows[fit.problem.rows[rows].argsort()][:MOST_RINGS]
