"""Regions as they travel: GeoJSON in the user's own units."""

from typing import Any

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.maps.window import Window
from boundary_lab.tracing.tiling import Tiling


def rounded_coordinates(window: Window, unit: Floats, digits: int) -> Floats:
    """Coordinates to so many digits of the view's size, with its own edges kept exact."""
    exact = window.coordinates(unit)
    decimals = digits - np.floor(np.log10(np.diagonal(window.sides))).astype(int)
    rounded = np.column_stack([axis.round(d) for axis, d in zip(exact.T, decimals, strict=True)])
    assert window.high is not None
    return np.where(unit == 0, window.low, np.where(unit == 1, window.high, rounded))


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
