"""A hundred students arrive at a server on a tenth of a core, and a real browser among them."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser

from benchmarks.support import memory
from benchmarks.support.dragging import TIMING, circling, take_timings
from benchmarks.support.figures import megabytes, ms, print_table
from benchmarks.support.students import record_edits
from benchmarks.support.throttle import cpu_seconds, throttle
from benchmarks.support.visitor import Visitor, record_visit
from scripts.building.engine import build_engine
from tests.support.browser import Lab, chromium
from tests.support.server import Server

SHARE = 0.1
STUDENTS = 100
ARRIVAL_SECONDS = 120
MOVES = 200
PATIENCE_MS = 300_000


def real_student(browser: Browser, server: Server) -> list[list[str]]:
    """It adds points until its page hands over, and then drags one while the others arrive."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE_MS)
        arrived = time.perf_counter()
        lab = Lab(context.new_page(), server.url).open()
        while not lab.module("client/transport.js", "it.isLocal()"):
            if time.perf_counter() > arrived + PATIENCE_MS / 1000:
                raise TimeoutError("the page did not hand over")
            lab.click(np.random.default_rng(len(lab.scene["points"])).uniform(-3, 3, 2))
            time.sleep(1)
        handed_over = time.perf_counter() - arrived

        page, start = lab.page, lab.pixel(lab.scene["points"][0])
        page.evaluate(TIMING)
        page.mouse.move(*start)
        page.mouse.down()
        for done, pixel in zip(range(MOVES), circling(*start), strict=False):
            page.mouse.move(*pixel)
            page.wait_for_function("(done) => timings.regions.length > done", arg=done, polling=5)
        moves = take_timings(page)["regions"]
    return [
        ["Real browser: arrival to hand-over", f"{handed_over:.0f} s"],
        ["Its moves then: median, 95%", ", ".join(map(ms, np.percentile(moves, [50, 95])))],
        ["Its moves within 150 ms", f"{np.mean(moves <= 0.15):.0%}"],
    ]


def outcome(visitors: list[Visitor]) -> list[list[str]]:
    def served(seconds: list[float | None]) -> str:
        times = [one for one in seconds if one is not None]
        spread = f"; median {median(times):.1f} s, slowest {max(times):.1f} s" if times else ""
        return f"{len(times)} of {len(seconds)}{spread}"

    statuses = sorted(Counter(status for one in visitors for status in one.statuses).items())
    return [
        ["Served their page", served([one.page_seconds for one in visitors])],
        ["Served their engine, from arrival", served([one.engine_seconds for one in visitors])],
        ["Answers", ", ".join(f"{count:,} × {status}" for status, count in statuses)],
    ]


def main() -> None:
    edits = record_edits()
    with TemporaryDirectory() as folder, chromium() as browser:
        build_engine(Path(folder))
        with Server(engine=folder) as server:
            visit = record_visit(browser, server)
        with Server(engine=folder) as server, throttle(pid := server.process.pid, SHARE):
            visitors = [
                Visitor(server, visit, edits[at % len(edits)], at) for at in range(STUDENTS)
            ]
            began, used = time.perf_counter(), cpu_seconds(pid)
            with ThreadPoolExecutor(STUDENTS) as threads:
                delays = np.linspace(0, ARRIVAL_SECONDS, STUDENTS)
                attending = threads.map(Visitor.attend, visitors, delays)
                time.sleep(ARRIVAL_SECONDS / 2)
                real = real_student(browser, server)
                list(attending)
            load = f"{cpu_seconds(pid) - used:.1f} s in {time.perf_counter() - began:.0f} s"
            own = [["Server's CPU", load], ["Its peak memory", megabytes(memory.peak(server))]]
    print_table(["Measure", "Result"], [*outcome(visitors), *own, *real])


if __name__ == "__main__":
    main()
