"""The one validator that every traced map goes through."""

from itertools import pairwise

import numpy as np
import pytest
import shapely
from shapely.geometry import shape


def check_tiling(regions, view):
    """Checks GeoJSON regions, and gives them as shapes in the unit square."""
    low, high = np.array([view["x"], view["y"]]).T
    shapes = {}
    for name, region in regions.items():
        assert region["type"] == "MultiPolygon"
        assert all(ring[0] == ring[-1] for polygon in region["coordinates"] for ring in polygon)
        assert shape(region).is_valid, shapely.is_valid_reason(shape(region))
        shapes[name] = shapely.transform(shape(region), lambda xy: (xy - low) / (high - low))
        for polygon in shape(region).geoms:
            assert polygon.exterior.is_ccw
            assert not any(hole.is_ccw for hole in polygon.interiors)
    union = shapely.union_all([shapely.make_valid(one) for one in shapes.values()])
    assert union.bounds == pytest.approx((0, 0, 1, 1), abs=1e-6)
    assert union.area == pytest.approx(1, abs=1e-7), "a gap"
    assert sum(one.area for one in shapes.values()) == pytest.approx(1, abs=1e-7), "an overlap"
    return shapes


def check_borders(borders, regions, view):
    """They are the regions' edges inside the view, each once, with the first class on the left."""

    def edges(path):
        return [
            (tuple(a), tuple(b))
            for a, b in pairwise(path)
            if not any(a[at] == b[at] and a[at] in view[axis] for at, axis in enumerate("xy"))
        ]

    outlines = [
        (name, edge)
        for name, region in regions.items()
        for polygon in region["coordinates"]
        for ring in polygon
        for edge in edges(ring)
    ]
    sides = [
        (name, edge)
        for border in borders
        for name, way in zip(border["between"], (1, -1), strict=True)
        for edge in edges(border["path"][::way])
    ]
    assert sorted(sides) == sorted(outlines)


def strays(regions, points, labels):
    """The points that touch no region of their label."""
    shapes = {label: shape(region) for label, region in regions.items()}
    shapely.prepare(list(shapes.values()))
    points, labels = np.asarray(points).tolist(), np.asarray(labels, dtype=object).tolist()
    pairs = zip(points, labels, strict=True)
    return [point for point, label in pairs if not shapely.intersects_xy(shapes[label], *point)]


def wrong_share(answer, classifier, samples=40_000, place=lambda xy: xy):
    """The share of the view whose colour is not the classifier's label."""
    rejected = {None: answer["rejected"]} if "rejected" in answer else {}
    shapes = check_tiling(answer["regions"] | rejected, answer["view"])
    low, high = np.array([answer["view"]["x"], answer["view"]["y"]]).T
    unit = np.random.default_rng(0).random((samples, 2))
    labels = classifier.classify(place(low + unit * (high - low)))
    right = 0
    for code, name in enumerate([*answer["classes"], *rejected]):
        shapely.prepare(shapes[name])
        right += shapely.contains_xy(shapes[name], unit[labels == code]).sum()
    return 1 - right / samples
