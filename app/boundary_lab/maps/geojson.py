"""Regions as they travel: GeoJSON in the user's own units."""

from dataclasses import replace
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.maps.window import Window
from boundary_lab.tracing.intervals import Intervals, patched_intervals
from boundary_lab.tracing.patches import patched
from boundary_lab.tracing.tiling import Tiling

_SIGNIFICANT_DIGITS = 15


def rounded_coordinates(window: Window, unit: Floats, digits: int) -> Floats:
    """Coordinates to so many digits of the view's size, with its own edges kept exact."""
    exact = window.coordinates(unit)
    decimals = digits - np.floor(np.log10(np.diagonal(window.sides))).astype(int)
    rounded = np.column_stack([axis.round(d) for axis, d in zip(exact.T, decimals, strict=True)])
    assert window.high is not None
    # Rounding to more digits than a number has would only move it.
    has_more = np.maximum(-window.low, window.high) < 10.0 ** (_SIGNIFICANT_DIGITS - decimals)
    rounded = np.where(has_more, rounded, exact)
    return np.where(unit == 0, window.low, np.where(unit == 1, window.high, rounded))


def true_at(points: Floats, labels: Ints, tiling: Tiling, window: Window) -> Tiling:
    """`tiling`, such that even once it is rounded each point lies in the region of its label."""
    rounded = window.unit(rounded_coordinates(window, tiling.vertices, tiling.digits))
    return patched(replace(tiling, vertices=rounded), window.unit(points), labels, window.grain)


def intervals_true_at(
    points: Floats, labels: Ints, intervals: Intervals, window: Window, digits: int
) -> Intervals:
    """The same along one axis, for ends that will be rounded to so many `digits`."""
    ends = window.unit(rounded_coordinates(window, intervals.ends[:, None], digits))[:, 0]
    places = window.unit(points)[:, 0]
    return patched_intervals(replace(intervals, ends=ends), places, labels, window.grain)


def vertices_of(tiling: Tiling, window: Window) -> list[list[float]]:
    places: list[list[float]] = rounded_coordinates(window, tiling.vertices, tiling.digits).tolist()
    return places


def multipolygon(tiling: Tiling, places: list[list[float]], label: int) -> dict[str, Any]:
    """Empty if the label is nowhere. `places` are the tiling's vertices."""
    coordinates = [
        [[places[vertex] for vertex in ring] for ring in polygon]
        for polygon in tiling.polygons.get(label, [])
    ]
    return {"type": "MultiPolygon", "coordinates": coordinates}
