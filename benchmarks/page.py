"""The page in Chromium, in turn with the release: dragging a point, and opening a large file."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import numpy as np
from playwright.sync_api import Browser

from benchmarks.support.dragging import (
    DRAG_SECONDS,
    TURNS,
    drag,
    knn,
    one_by_one,
    open_scene,
    steadily,
    tab,
)
from benchmarks.support.figures import ms, print_table
from benchmarks.support.release import release_server
from benchmarks.support.scenes import NAMES, Sample, overlapping
from tests.support.browser import Lab, chromium
from tests.support.server import Server

FILE_ROWS = 10_000
IMPORTS = 3


def open_file(lab: Lab, sample: Sample) -> tuple[float, float]:
    """The seconds from choosing the file until its regions are drawn, and until all else is."""
    rows = zip(sample.points.tolist(), NAMES[sample.codes], strict=True)
    table = "x,y,class\n" + "".join(f"{x},{y},{name}\n" for (x, y), name in rows)
    lab.module(
        "state/state.js",
        """void document.querySelector(".figure").on("plotly_afterplot", () => {
          window.mapped = it.answers.plots[0].map.answer?.asked.scene.points.length;
        })""",
    )
    started = time.perf_counter()
    lab.give(table)
    lab.button("Load").click()
    lab.page.wait_for_function("(rows) => window.mapped === rows", arg=len(sample.points))
    lab.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    drawn = time.perf_counter() - started
    lab.settle()
    return drawn, time.perf_counter() - started


def columns(release: Lab, lab: Lab, sample: Sample) -> list[str]:
    turns = [[drag(one, sample, steadily) for one in (release, lab)] for _ in range(TURNS)]
    old, new = (
        {name: np.concatenate([one[name] for one in own]) for name in own[0]}
        for own in zip(*turns, strict=True)
    )
    before, now = median(old["regions"]), median(new["regions"])
    rates = (f"{len(one['regions']) / (TURNS * DRAG_SECONDS):.0f}" for one in (old, new))
    return [
        *(ms(before), ms(now), f"{now / before:.2f}", ", ".join(rates), ms(median(new["request"]))),
        ", ".join(map(ms, np.percentile(new["point"], [50, 95]))),
        ms(median(drag(lab, sample, one_by_one)["regions"])),
    ]


def drags(browser: Browser, release: Server, server: Server) -> Iterator[list[str]]:
    scenes: list[tuple[str, int, Callable[[Lab, Sample], object]]] = [
        ("200 points, k = 5", 200, partial(open_scene, classifier=knn(5))),
        (
            "The same, with a test point",
            200,
            partial(open_scene, classifier=knn(5), query=[2.0, 2.0]),
        ),
        ("2,000 points, k = 15", 2000, partial(open_scene, classifier=knn(15))),
        (f"{FILE_ROWS:,} imported rows", FILE_ROWS, open_file),
    ]
    for title, size, load in scenes:
        with tab(browser, release.url) as old, tab(browser, server.url) as new:
            for lab in (old, new):
                load(lab, sample := overlapping(size))
            yield [title, *columns(old, new, sample)]


def imports(browser: Browser, server: Server) -> Iterator[tuple[float, float]]:
    for seed in range(IMPORTS):
        with tab(browser, server.url) as lab:
            yield open_file(lab, overlapping(FILE_ROWS, seed + 1))


def main() -> None:
    with release_server() as release, Server() as server, chromium() as browser:
        compared = ["The release", "Now", "Over the release", "Maps a second"]
        print_table(
            ["Scene", *compared, "Its request", "Point lag", "One move"],
            drags(browser, release, server),
        )
        drawn, settled = map(median, zip(*imports(browser, server), strict=True))
        print_table(
            ["File", "Points and regions", "Errors too"],
            [[f"{FILE_ROWS:,} rows", ms(drawn), ms(settled)]],
        )


if __name__ == "__main__":
    main()
