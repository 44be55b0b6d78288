"""POST /regions over HTTP, beside scikit-learn and contourpy on dense grids."""

import time
from dataclasses import dataclass
from statistics import mean

import numpy as np
import orjson

from benchmarks import dense_grid
from benchmarks.accuracy import PROBES, wrong_share
from benchmarks.caller import Caller
from benchmarks.markdown import ms, print_table
from benchmarks.scenes import CASES, NAMES, SCENES, SEEDS, Json, Sample
from boundary_lab.arrays import Ints
from tests.support.server import Server

CALLS = 21


@dataclass(frozen=True)
class Result:
    seconds: float
    wrong: float


def predicted(caller: Caller, request: Json) -> Ints:
    scene = {field: value for field, value in request.items() if field != "view"}
    labels = []
    for queries in np.split(PROBES, 4):
        body = orjson.dumps(scene | {"queries": queries.tolist()})
        labels += caller.send("/api/v1/predict", body).answer()["labels"]
    return np.searchsorted(NAMES, labels)


def on_grid(sample: Sample, k: int, nodes: int, codes: Ints) -> Result:
    started = time.perf_counter()
    filled = dense_grid.contours(sample, k, nodes)
    seconds = time.perf_counter() - started
    return Result(seconds, wrong_share(dense_grid.as_geojson(filled), codes))


def compare(caller: Caller, sample: Sample, k: int) -> tuple[Result, Result, Result]:
    """Boundary Lab, the 1024² grid and the 100² grid."""
    samples = list(sample.dragged(CALLS))
    requests = [sample.request({"k": k}) for sample in samples]
    # scikit-learn breaks a tied vote in its own way, so its maps are judged by its own labels.
    codes = dense_grid.fit(samples[-1], k).predict(PROBES)
    # Straight after one another, so that a slow spell of the machine hits them alike.
    seconds, answer = caller.time_regions(requests)
    fine, coarse = (on_grid(samples[-1], k, nodes, codes) for nodes in (1024, 100))
    ours = Result(seconds, wrong_share(answer["regions"], predicted(caller, requests[-1])))
    return ours, fine, coarse


def summary(results: tuple[Result, ...]) -> str:
    seconds, wrong = mean(one.seconds for one in results), mean(one.wrong for one in results)
    return f"{ms(seconds)}, {wrong:.3%}"


def row(caller: Caller, scene: str, size: int, k: int) -> list[str]:
    results = (compare(caller, SCENES[scene](size, seed), k) for seed in SEEDS)
    ours, fine, coarse = zip(*results, strict=True)
    pairs = list(zip(ours, fine, strict=True))
    speeds = [grid.seconds / our.seconds for our, grid in pairs]
    errors = [our.wrong / grid.wrong for our, grid in pairs]
    return [
        scene,
        f"{size:,}, {k}",
        *map(summary, (ours, fine, coarse)),
        f"{mean(speeds):.0f} ({min(speeds):.0f} to {max(speeds):.0f})",
        f"{mean(errors):.2f} ({min(errors):.2f} to {max(errors):.2f})",
    ]


def main() -> None:
    methods = ["Boundary Lab", "1024² grid", "100² grid"]
    ratios = ["Times as fast as 1024²", "Wrong area over that of 1024²"]
    with Server() as server:
        caller = Caller(server)
        print_table(
            ["Classes", "Points, k", *methods, *ratios],
            (row(caller, scene, size, k) for scene in SCENES for size, k in CASES),
        )


if __name__ == "__main__":
    main()
