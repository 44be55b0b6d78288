"""The page in Chromium, in turn with the release: dragging a point, and opening a large file."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.markdown import ms, print_table
from benchmarks.release import release_server
from benchmarks.scenes import NAMES, VIEW, Sample, overlapping
from boundary_lab.arrays import Floats
from tests.support.browser import Lab, chromium
from tests.support.server import Server

TIMING = Path(__file__).with_name("page_timing.js").read_text().strip().removesuffix(";")
MOVES = 30
DRAG_SECONDS = 2
TURNS = 3
FRAME_SECONDS = 1 / 60
FILE_ROWS = 10_000
IMPORTS = 3


@contextmanager
def tab(browser: Browser, url: str) -> Iterator[Lab]:
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        lab = Lab(context.new_page(), url).open()
        yield lab
        assert not lab.errors, lab.errors


def open_scene(lab: Lab, sample: Sample, k: int, query: list[float] | None = None) -> None:
    lab.start_from(
        points=sample.points.tolist(),
        labels=sample.codes.tolist(),
        classes=[{"name": name, "style": code} for code, name in enumerate(NAMES.tolist())],
        classifiers=[{"type": "knn", "options": {"knn": {"k": k}}}],
        view=list(VIEW.values()),
        query=query,
    )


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


def circling(x: float, y: float) -> Iterator[tuple[float, float]]:
    """Pixels on a circle through (x, y), a few apart."""
    for step in range(1, 10_000):
        yield x + 40 * math.sin(step / 8), y + 40 * (1 - math.cos(step / 8))


def take_timings(page: Page) -> dict[str, Floats]:
    """In seconds, since they were last taken."""
    taken = page.evaluate("Object.entries(timings).map(([name, list]) => [name, list.splice(0)])")
    return {name: np.array(milliseconds) / 1000 for name, milliseconds in taken}


def one_by_one(page: Page, path: Iterator[tuple[float, float]]) -> None:
    for done in range(MOVES):
        page.mouse.move(*next(path))
        page.wait_for_function("(done) => timings.regions.length > done", arg=done, polling=5)


def steadily(page: Page, path: Iterator[tuple[float, float]]) -> None:
    end = time.perf_counter() + DRAG_SECONDS
    while (now := time.perf_counter()) < end:
        page.mouse.move(*next(path))
        time.sleep(max(0, now + FRAME_SECONDS - time.perf_counter()))


def drag(lab: Lab, sample: Sample, moves: Callable[..., None]) -> dict[str, Floats]:
    """The timings of one drag of the first point, which is then put back."""
    page = lab.page
    if not page.evaluate("'timings' in window"):
        page.evaluate(TIMING)
    start = lab.pixel(sample.points[0].tolist())
    page.mouse.move(*start)
    page.mouse.down()
    take_timings(page)
    moves(page, circling(*start))
    timings = take_timings(page)
    page.keyboard.press("Escape")
    page.mouse.up()
    lab.settle()
    return timings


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
        ("200 points, k = 5", 200, partial(open_scene, k=5)),
        ("The same, with a test point", 200, partial(open_scene, k=5, query=[2.0, 2.0])),
        ("2,000 points, k = 15", 2000, partial(open_scene, k=15)),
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
