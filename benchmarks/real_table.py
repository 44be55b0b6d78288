"""What the page sends for each kind of change to a real table, and how long its answers take.

    python -m benchmarks.real_table [FILE]

By default the file is Adult, from ../shared/data/tables. A second table has the server's share of
a drag, up to the fit.
"""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import orjson

from benchmarks.support.figures import ms, print_table
from benchmarks.support.scenes import NAMES, overlapping
from boundary_lab.api.calls import answer
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import decode
from boundary_lab.api.schemas.kept import fetch_kept
from boundary_lab.api.schemas.scene import Scene
from tests.support.browser import Lab, chromium
from tests.support.server import Server
from tests.support.shared import DATA

SIZES = [200, 2000, 10_000, 50_000]
MOVES = 31

# Inside the page, since handing large bodies to Playwright would itself take time.
NOTE_CALLS = """() => {
  const send = window.fetch;
  window.calls = [];
  window.fetch = async (address, options) => {
    const call = { address: String(address), bytes: new Blob([options?.body ?? ""]).size };
    if (typeof options?.body === "string") calls.push(call);
    const began = performance.now();
    const response = await send(address, options);
    if (response.ok) call.seconds = (performance.now() - began) / 1000;
    return response;
  };
}"""
FIRST_PLACE = """(await import(new URL("scene/plane.js", main)))
  .planeOf(it.store.scene).placeOf(it.store.scene.points[0])"""


def changes(lab: Lab, server: Server) -> dict[str, Callable[[], object]]:
    def stroke(tool: str, start: tuple[float, float]) -> None:
        lab.page.locator("#surface").press(tool)
        lab.page.mouse.move(*start)
        lab.page.mouse.down()
        lab.page.mouse.move(start[0] + 30, start[1] + 20, steps=2)
        lab.page.mouse.up()

    def first_point() -> tuple[float, float]:
        return lab.pixel(lab.module("state/state.js", FIRST_PLACE))

    def restart() -> None:
        server.stop()
        server.start()
        lab.type("k", 11)

    return {
        "Load": lambda: lab.load("Load"),
        "Change k": lambda: lab.type("k", 7),
        "Pan": lambda: stroke("p", lab.middle()),
        "Move the test point": lambda: stroke("t", lab.middle()),
        "Move a point": lambda: stroke("m", first_point()),
        "Undo": lambda: lab.press("Undo"),
        "Restart the server, and change k": restart,
        "Hold out 30%": lambda: lab.press("Errors").type("Hold out, %", 30),
        "Change k again": lambda: lab.type("k", 9),
    }


def measured(lab: Lab, server: Server) -> Iterator[list[str]]:
    for title, change in changes(lab, server).items():
        began = time.perf_counter()
        change()
        lab.frame()
        lab.settle()
        seconds, calls = time.perf_counter() - began, lab.page.evaluate("calls.splice(0)")
        maps = [one["seconds"] for one in calls if "regions" in one["address"] and "seconds" in one]
        sent = f"{sum(one['bytes'] for one in calls) / 1000:,.0f} kB"
        yield [title, str(len(calls)), sent, ms(maps[-1]) if maps else "", ms(seconds)]


def share_of_a_move(size: int, is_named: bool) -> float:
    """The CPU time from a body with one moved point to its fit of k-NN."""
    sample, context, times = overlapping(size), Context(), []
    points, labels = sample.points.tolist(), NAMES[sample.codes].tolist()
    kept = {"points": {"keep": points}, "labels": {"keep": labels}}
    hashes = answer("model", kept, context)["hashes"]
    for step in range(MOVES):
        points[0] = [step / MOVES, 0]
        moved = {"hash": hashes["points"], "remove": [0], "insert": points[:1], "at": [0]}
        named = {"points": moved, "labels": {"hash": hashes["labels"]}}
        body = orjson.dumps(named if is_named else {"points": points, "labels": labels})
        began = time.thread_time()
        request = Scene.model_validate(decode(body, context.limits), context=context)
        fetch_kept(request, context, {})
        request.fitted(request.classifier, context)
        times.append(time.thread_time() - began)
    return median(times)


def main() -> None:
    file = Path(sys.argv[1]) if len(sys.argv) > 1 else DATA / "tables" / "adult-test.csv"
    with Server() as server, chromium() as browser:
        lab = Lab(browser.new_page(viewport={"width": 1366, "height": 768}), server.url).open()
        lab.page.set_default_timeout(120_000)
        lab.give(file.read_bytes(), file.name)
        lab.button("Load").wait_for()
        lab.page.evaluate(NOTE_CALLS)
        print_table(["Change", "Requests", "Sent", "Its map", "All answers"], measured(lab, server))
        assert not lab.errors, lab.errors
    print_table(
        ["Points", "Sent whole", "Named by a hash"],
        (
            [f"{size:,}", *(ms(share_of_a_move(size, way)) for way in (False, True))]
            for size in SIZES
        ),
    )


if __name__ == "__main__":
    main()
