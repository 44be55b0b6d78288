"""A cold server's time and memory, and a first and a second visit over a slow line."""

import os
import time
from collections.abc import Iterator
from statistics import median

import numpy as np
from playwright.sync_api import Browser, BrowserContext

from benchmarks.support import memory
from benchmarks.support.caller import Caller
from benchmarks.support.figures import megabytes, ms, print_table
from benchmarks.support.release import release_server
from benchmarks.support.scenes import overlapping
from tests.support.browser import Lab, chromium
from tests.support.server import Server

STARTS = 5
VISITS = 3
BYTES_A_SECOND = 5_000_000 / 8
LINE = {
    "offline": False,
    "latency": 100,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}

# When regions are first on screen, be they Plotly's or the canvas's, and when all else is.
WATCH = """window.shown = new Promise(function look(done) {
  const canvas = document.querySelector(".figure canvas");
  const middle = canvas?.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1);
  if (middle?.data[3] || document.querySelector(".figure .js-fill")) {
    setTimeout(() => done(performance.now()));
  } else requestAnimationFrame(() => look(done));
});
window.settled = new Promise(function look(done) {
  if (document.querySelector("#plots[aria-busy=false]")) done(performance.now());
  else requestAnimationFrame(() => look(done));
})"""
RECEIVED = """(until) => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .reduce((bytes, one) => bytes + (one.responseEnd <= (until ?? Infinity)) * one.transferSize, 0)"""


def cold_start() -> float:
    """From launching the command to the first map."""
    request = overlapping(200).request({"k": 5})
    started = time.perf_counter()
    with Server() as server:
        Caller(server).regions(request).answer()
        return time.perf_counter() - started


def visit(context: BrowserContext, server: Server) -> list[float]:
    """The seconds and bytes until the first regions, and until the page has drawn everything."""
    with context.new_page() as page:
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", LINE)
        page.add_init_script(f"performance.setResourceTimingBufferSize(1000); {WATCH}")
        Lab(page, server.url).open()
        settled, shown = page.evaluate("Promise.all([settled, shown])")
        return [shown / 1e3, page.evaluate(RECEIVED, shown), settled / 1e3, page.evaluate(RECEIVED)]


def visits(browser: Browser, servers: list[Server]) -> Iterator[list[list[float]]]:
    for server in servers * VISITS:
        with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
            yield [visit(context, server), visit(context, server)]


def kilobytes(size: float) -> str:
    return f"{size / 1e3:,.0f} kB"


def main() -> None:
    # The image ships compiled bytecode. Here, a first start that is not counted writes it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    cold_start()
    start = median(cold_start() for _ in range(STARTS))
    with release_server() as release, Server() as server, chromium() as browser:
        idle = memory.resident(server)
        timed = np.reshape(list(visits(browser, [release, server])), (VISITS, 2, 2, -1))
        visited = memory.resident(server)
    print_table(
        ["Measure", "Result"],
        [
            ["Launch to first map", ms(start)],
            ["Memory, idle", megabytes(idle)],
            ["Memory, idle after the visits", megabytes(visited)],
        ],
    )
    old, new = np.median(timed, axis=0)
    measures = [("regions", ms), ("by then", kilobytes), ("all drawn", ms), ("in all", kilobytes)]
    print_table(
        ["At 5 Mbit/s and 100 ms", "The release", "Now", "Over the release"],
        (
            [f"{which} visit: {measure}", written(before), written(now), f"{now / before:.2f}"]
            for which, olds, news in zip(["First", "Second"], old, new, strict=True)
            for (measure, written), before, now in zip(measures, olds, news, strict=True)
        ),
    )


if __name__ == "__main__":
    main()
