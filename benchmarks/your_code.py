"""Your code in Chromium, on the static site: Run, a drag beside the built-in k-NN, and Check."""

import time
from collections.abc import Callable
from statistics import median

from playwright.sync_api import Browser

from benchmarks.support.dragging import TURNS, drag, knn, open_scene, static_site, steadily, tab
from benchmarks.support.figures import ms, print_table
from benchmarks.support.scenes import overlapping
from tests.support.browser import Lab, chromium
from tests.support.student_code import IN_LOOPS, OF_ONE_QUERY, VECTORISED

STYLES = {"Vectorised": VECTORISED, "Loops over lists": OF_ONE_QUERY, "Loops over numpy": IN_LOOPS}
SAMPLE = overlapping(120)
# Ample for the next Python to start, as it does while a student types.
TYPING_MS = 8000

RUN = """new Promise((done) => {
  document.querySelector(".code-buttons button").click();
  it.watch(() => it.answers.plots[0].map.answer && done());
})"""


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def dragged(lab: Lab) -> float:
    """From a move to its regions."""
    return float(median(drag(lab, SAMPLE, steadily)["regions"]))


def turn(lab: Lab, source: str) -> list[float]:
    def run() -> None:
        lab.module("state/state.js", RUN)

    def check() -> None:
        lab.button("Check").click()
        lab.page.locator(".code-note[data-state=right]").wait_for()

    lab.page.get_by_role("textbox", name="Your code").fill(f"{source}# {time.time()}")
    lab.page.wait_for_timeout(TYPING_MS)
    running = seconds(run)
    lab.settle()
    return [running, dragged(lab), seconds(check)]


def row(browser: Browser, site: str, name: str) -> list[str]:
    with tab(browser, site) as lab:
        open_scene(lab, SAMPLE, knn(1))
        built_in = dragged(lab)
        lab.gallery("Your code")
        figures = zip(*(turn(lab, STYLES[name]) for _ in range(TURNS)), strict=True)
        running, dragging, checking = map(median, figures)
    return [name, ms(running), ms(dragging), f"{dragging / built_in:.1f}", ms(checking)]


def main() -> None:
    with static_site() as site, chromium() as browser:
        print_table(
            [
                "1-NN on 120 points",
                "Run to regions",
                "Steady drag",
                "Times the built-in's",
                "Check",
            ],
            (row(browser, site, name) for name in STYLES),
        )


if __name__ == "__main__":
    main()
