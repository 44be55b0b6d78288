"""k-NN's maps of the unit square over HTTP, beside scikit-learn and contourpy on dense grids."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

import contourpy
import httpx2
import numpy as np
from sklearn import neighbors

from benchmarks.support.caller import Caller
from benchmarks.support.figures import ms, print_table
from benchmarks.support.grids import PROBES, wrong_share
from benchmarks.support.scenes import CASES, NAMES, REACH, SCENES, SEEDS, Json, Sample
from boundary_lab.arrays import Floats, Ints
from boundary_lab.models import KNeighborsClassifier
from tests.support.server import Server

CALLS, WARM_CALLS = 5, 11
GRID_RUNS, GRID_SECONDS = 3, 1.0

# The points of each polygon, and where each of its rings starts.
Filled = tuple[list[Floats], list[Ints]]


@dataclass(frozen=True)
class Result:
    seconds: float
    wrong: float


def in_unit_square(points: Floats) -> Floats:
    return (points / REACH + 1) / 2


def timed(requests: list[Json]) -> tuple[float, float, Json]:
    """As a user would time it: the median of a fresh server's first calls, from the request as
    Python's lists to the answer as such. Then that of later calls, from bytes to bytes."""
    with Server() as server, httpx2.Client(base_url=server.url) as client:
        seconds = []
        for request in requests[:CALLS]:
            started = time.perf_counter()
            client.post("/api/v1/regions", json=request).raise_for_status().json()
            seconds.append(time.perf_counter() - started)
        return median(seconds), *Caller(server).time_regions(requests[CALLS:])


def peer(sample: Sample, k: int) -> neighbors.KNeighborsClassifier:
    return neighbors.KNeighborsClassifier(k).fit(sample.points, sample.codes)


def contours(sample: Sample, k: int, nodes: int) -> list[Filled]:
    """Each class's filled contours, on a grid over the unit square with so many nodes a side."""
    x, y = np.meshgrid(*[np.linspace(0, 1, nodes)] * 2)
    labels = peer(sample, k).predict(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape)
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


def on_grid(sample: Sample, k: int, nodes: int) -> tuple[float, Json]:
    """The best of a few runs, since one can lose half its time to getting fresh memory."""
    seconds: list[float] = []
    while len(seconds) < GRID_RUNS and sum(seconds) < GRID_SECONDS:
        started = time.perf_counter()
        filled = contours(sample, k, nodes)
        seconds.append(time.perf_counter() - started)
    return min(seconds), as_geojson(filled)


def compare(sample: Sample, k: int) -> tuple[Result, float, Result, Result]:
    """Boundary Lab, its time once warm, the 1024² grid and the 100² grid."""
    moved = sample.dragged(CALLS + WARM_CALLS)
    samples = [replace(one, points=in_unit_square(one.points)) for one in moved]
    last, probes, view = samples[-1], in_unit_square(PROBES), {"view": {"x": [0, 1], "y": [0, 1]}}
    seconds, warm, answer = timed([one.request({"k": k}) | view for one in samples])

    # Straight after, so that a slow spell of the machine hits them alike.
    grids = [on_grid(last, k, nodes) for nodes in (1024, 100)]

    # scikit-learn breaks a tied vote in its own way, so each map is judged by its own labels.
    own = KNeighborsClassifier(k).fit(last.points, last.codes).predict(probes)
    theirs = peer(last, k).predict(probes)
    fine, coarse = (Result(taken, wrong_share(shapes, theirs, probes)) for taken, shapes in grids)
    return Result(seconds, wrong_share(answer["regions"], own, probes)), warm, fine, coarse


def summary(results: Sequence[Result]) -> str:
    seconds, wrong = median(one.seconds for one in results), median(one.wrong for one in results)
    return f"{ms(seconds)}, {wrong:.3%}"


def with_range(values: Sequence[float], digits: int) -> str:
    return f"{median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def rows() -> Iterator[list[str]]:
    for scene, make in SCENES.items():
        for size, k in CASES:
            results = [compare(make(size, seed), k) for seed in SEEDS]
            ours, _, fine, coarse = zip(*results, strict=True)
            yield [
                scene,
                f"{size:,}, {k}",
                *map(summary, (ours, fine, coarse)),
                with_range([grid.seconds / our.seconds for our, _, grid, _ in results], 0),
                with_range([grid.seconds / warm for _, warm, grid, _ in results], 0),
                with_range([our.wrong / grid.wrong for our, _, grid, _ in results], 2),
            ]


def main() -> None:
    methods = ["Boundary Lab", "1024² grid", "100² grid"]
    ratios = ["Times as fast as 1024²", "Once warm, in bytes", "Wrong area over that of 1024²"]
    print_table(["Classes", "Points, k", *methods, *ratios], rows())


if __name__ == "__main__":
    main()
