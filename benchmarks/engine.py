"""The engine in Chromium: its maps beside the server's, a drag, its size and its start."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.support.caller import Caller
from benchmarks.support.dragging import drag, knn, one_by_one, open_scene, steadily, tab
from benchmarks.support.figures import ms, print_table
from benchmarks.support.scenes import SEEDS, overlapping
from scripts.building.site import build_site
from tests.support.browser import Lab, chromium
from tests.support.file_host import file_host
from tests.support.server import Server

CASES = [(200, 5), (2000, 15)]
MAPS = 9
STARTS = 5

TIME_MAPS = """(async () => {
  const seconds = [];
  for (const body of JSON.parse(argument)) {
    const started = performance.now();
    await it.call(() => ({ path: "regions", body }), new AbortController().signal);
    seconds.push((performance.now() - started) / 1000);
  }
  return seconds;
})()"""

# The engine's first message says that it has started.
TIME_START = """window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", () => (window.answeredAt ??= []).push(performance.now()));
  }
}"""


def maps(lab: Lab, server: Server, size: int, k: int) -> list[str]:
    """The two take turns, so that a change in the machine's speed affects both."""
    caller, served, local = Caller(server), [], []
    for seed in SEEDS:
        requests = [one.request({"k": k}) for one in overlapping(size, seed).dragged(MAPS)]
        served.append(caller.time_regions(requests)[0])
        local.append(median(lab.module("client/transport.js", TIME_MAPS, json.dumps(requests))))
    ratios = [one / other for one, other in zip(local, served, strict=True)]
    return [ms(median(served)), ms(median(local)), f"{median(ratios):.1f}"]


def speeds(browser: Browser, site: str) -> Iterator[list[str]]:
    with Server() as server:
        for size, k in CASES:
            with tab(browser, site) as lab:
                times = maps(lab, server, size, k)
                open_scene(lab, sample := overlapping(size), knn(k))
                drags = (drag(lab, sample, moves) for moves in (one_by_one, steadily))
                moves = (ms(median(one["regions"])) for one in drags)
                yield [f"{size:,} points, k = {k}", *times, *moves]


def starts(browser: Browser, site: str) -> Iterator[list[float]]:
    """Seconds from opening the page again to the engine's start, and to its first map."""
    with tab(browser, site) as lab:
        lab.page.add_init_script(TIME_START)
        for _ in range(STARTS):
            yield [at / 1000 for at in lab.open().page.evaluate("answeredAt.slice(0, 2)")]


def main() -> None:
    with TemporaryDirectory() as folder, file_host(folder) as host, chromium() as browser:
        build_site(Path(folder))
        size = sum(file.stat().st_size for file in Path(folder, "engine").iterdir())
        started, mapped = map(median, zip(*starts(browser, f"{host}/"), strict=True))
        print_table(
            ["Measure", "Result"],
            [
                ["Download, from a host that compresses nothing", f"{size / 1e6:.1f} MB"],
                ["Start, once cached", ms(started)],
                ["First map, once cached", ms(mapped)],
            ],
        )
        print_table(
            ["Scene", "Server's map", "Engine's map", "Times as long", "One move", "Steady drag"],
            speeds(browser, f"{host}/"),
        )


if __name__ == "__main__":
    main()
