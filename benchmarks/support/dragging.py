"""Opens a scene in Chromium, and times a drag from inside the page."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.support.scenes import NAMES, VIEW, Json, Sample
from boundary_lab.arrays import Floats
from scripts.building.site import build_site
from tests.support.browser import Lab
from tests.support.file_host import file_host

TIMING = Path(__file__).with_name("page_timing.js").read_text().strip().removesuffix(";")
MOVES = 30
DRAG_SECONDS = 2
TURNS = 3
FRAME_SECONDS = 1 / 60


@contextmanager
def tab(browser: Browser, url: str) -> Iterator[Lab]:
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        lab = Lab(context.new_page(), url).open()
        yield lab
        assert not lab.errors, lab.errors


@contextmanager
def static_site() -> Iterator[str]:
    """Its address."""
    with TemporaryDirectory() as folder, file_host(folder) as host:
        build_site(Path(folder))
        yield f"{host}/"


def open_scene(lab: Lab, sample: Sample, classifier: Json, **fields: object) -> None:
    lab.start_from(
        points=sample.points.tolist(),
        labels=sample.codes.tolist(),
        classes=[{"name": name, "style": code} for code, name in enumerate(NAMES.tolist())],
        classifiers=[classifier],
        view=list(VIEW.values()),
        **fields,
    )


def knn(k: int) -> Json:
    return {"type": "knn", "options": {"knn": {"k": k}}}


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
