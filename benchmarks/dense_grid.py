"""The usual way to draw decision regions: scikit-learn on a meshgrid, contoured by contourpy."""

import contourpy
import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.scenes import NAMES, Json, Sample
from boundary_lab.arrays import Floats, Ints

# The points of each polygon, and where each of its rings starts.
Filled = tuple[list[Floats], list[Ints]]


def fit(sample: Sample, k: int) -> KNeighborsClassifier:
    return KNeighborsClassifier(k).fit(sample.points, sample.codes)


def contours(sample: Sample, k: int, nodes: int) -> list[Filled]:
    """Each class's filled contours, on a grid over the unit square with so many nodes a side."""
    x, y = np.meshgrid(*[np.linspace(0, 1, nodes)] * 2)
    labels = fit(sample, k).predict(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape)
    return [
        contourpy.contour_generator(x, y, labels == code, fill_type="OuterOffset").filled(0.5, 2)
        for code in range(len(NAMES))
    ]


def as_geojson(filled: list[Filled]) -> Json:
    return {
        name: {
            "type": "MultiPolygon",
            "coordinates": [
                np.split(points, offsets[1:-1]) for points, offsets in zip(*polygons, strict=True)
            ],
        }
        for name, polygons in zip(NAMES.tolist(), filled, strict=True)
    }
