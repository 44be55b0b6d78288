"""A cold server's time and memory, and what a first and a second visit transfer."""

import os
import time
from statistics import median

from playwright.sync_api import Page

from benchmarks import memory
from benchmarks.caller import Caller
from benchmarks.markdown import megabytes, ms, print_table
from benchmarks.scenes import overlapping
from tests.support.browser import Lab, chromium
from tests.support.server import Server

STARTS = 5


def cold_start() -> float:
    """From launching the command to the first map."""
    request = overlapping(200).request({"k": 5})
    started = time.perf_counter()
    with Server() as server:
        Caller(server).regions(request).answer()
        return time.perf_counter() - started


def visit(page: Page, server: Server) -> int:
    """The bytes received until the page has drawn everything, headers included."""
    sizes: list[int] = []
    network = page.context.new_cdp_session(page)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.send("Network.enable")
    Lab(page, server.url).open()
    page.wait_for_load_state("networkidle")
    page.close()
    return sum(sizes)


def main() -> None:
    # The image ships compiled bytecode. Here, a first start that is not counted writes it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    cold_start()
    start = median(cold_start() for _ in range(STARTS))
    with Server() as server, chromium() as browser:
        idle = memory.resident(server)
        context = browser.new_context()
        first, second = (visit(context.new_page(), server) for _ in range(2))
        visited = memory.resident(server)
    print_table(
        ["Measure", "Result"],
        [
            ["Launch to first map", ms(start)],
            ["Memory, idle", megabytes(idle)],
            ["Memory, idle after two visits", megabytes(visited)],
            ["First visit", f"{first / 1e6:.2f} MB"],
            ["Second visit", f"{second / 1e3:.1f} kB"],
        ],
    )


if __name__ == "__main__":
    main()
