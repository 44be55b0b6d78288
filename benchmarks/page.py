"""The page in Chromium: dragging a point, and opening a large file."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.markdown import ms, print_table
from benchmarks.scenes import NAMES, VIEW, Sample, overlapping
from boundary_lab.arrays import Floats
from tests.support.browser import Lab, chromium
from tests.support.server import Server

TIMING = Path(__file__).with_name("page_timing.js").read_text().strip().removesuffix(";")
MOVES = 30
DRAG_SECONDS = 4
FRAME_SECONDS = 1 / 60
FILE_ROWS = 10_000
IMPORTS = 3


@contextmanager
def tab(browser: Browser, url: str) -> Iterator[Lab]:
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        lab = Lab(context.new_page(), url).open()
        yield lab
        assert not lab.errors, lab.errors


def open_scene(lab: Lab, sample: Sample, k: int) -> None:
    lab.start_from(
        points=sample.points.tolist(),
        labels=sample.codes.tolist(),
        classes=[{"name": name, "style": code} for code, name in enumerate(NAMES.tolist())],
        classifiers=[{"type": "knn", "options": {"knn": {"k": k}}}],
        view=list(VIEW.values()),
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


def drag(lab: Lab, sample: Sample) -> tuple[dict[str, Floats], dict[str, Floats]]:
    """The timings of dragging a point, first a move at a time and then without a pause."""
    page = lab.page
    page.evaluate(TIMING)
    start = lab.pixel(sample.points[0].tolist())
    path = circling(*start)
    page.mouse.move(*start)
    page.mouse.down()

    for done in range(MOVES):
        page.mouse.move(*next(path))
        page.wait_for_function("(done) => timings.regions.length > done", arg=done, polling=5)
    single = take_timings(page)

    end = time.perf_counter() + DRAG_SECONDS
    while (now := time.perf_counter()) < end:
        page.mouse.move(*next(path))
        time.sleep(max(0, now + FRAME_SECONDS - time.perf_counter()))
    steady = take_timings(page)
    page.mouse.up()
    return single, steady


def columns(single: dict[str, Floats], steady: dict[str, Floats]) -> list[str]:
    parts = [single["regions"], single["request"], single["redraw"], steady["regions"]]
    lag = ", ".join(map(ms, np.percentile(steady["point"], [50, 95])))
    return [*(ms(median(part)) for part in parts), lag]


def drags(browser: Browser, server: Server) -> Iterator[list[str]]:
    for size, k in [(200, 5), (2000, 15)]:
        with tab(browser, server.url) as lab:
            open_scene(lab, sample := overlapping(size), k)
            yield [f"{size:,} points, k = {k}", *columns(*drag(lab, sample))]
    with tab(browser, server.url) as lab:
        open_file(lab, sample := overlapping(FILE_ROWS))
        yield [f"{FILE_ROWS:,} imported rows", *columns(*drag(lab, sample))]


def imports(browser: Browser, server: Server) -> Iterator[tuple[float, float]]:
    for seed in range(IMPORTS):
        with tab(browser, server.url) as lab:
            yield open_file(lab, overlapping(FILE_ROWS, seed))


def main() -> None:
    with Server() as server, chromium() as browser:
        print_table(
            ["Scene", "One move", "Its request", "Its redraw", "Steady drag", "Point lag"],
            drags(browser, server),
        )
        drawn, settled = map(median, zip(*imports(browser, server), strict=True))
        print_table(
            ["File", "Points and regions", "Errors too"],
            [[f"{FILE_ROWS:,} rows", ms(drawn), ms(settled)]],
        )


if __name__ == "__main__":
    main()
