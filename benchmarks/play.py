"""Playing a training in Chromium, from a server and from the engine."""

from collections.abc import Iterator

from playwright.sync_api import Browser

from benchmarks.support.dragging import open_scene, static_site, tab
from benchmarks.support.figures import print_table
from benchmarks.support.scenes import overlapping
from boundary_lab.api.registry import SPECS
from tests.support.browser import Lab, chromium
from tests.support.server import Server

POINTS = 200

# Gives the time at which each step's regions were drawn.
PLAY = """new Promise((done) => {
  const [times, figure] = [new Map(), document.querySelector(".figure")];
  figure.on("plotly_afterplot", async () => {
    const now = performance.now();
    const { answers } = await import(new URL("state/state.js", main));
    const { steps } = answers.plots[0].map.answer.data.classifier;
    if (steps && !times.has(steps)) times.set(steps, now);
    if (steps >= it.lastStep() || now - times.values().next().value > 4000) {
      figure.removeAllListeners("plotly_afterplot");
      it.pause();
      done([...times.values()]);
    }
  });
  it.play();
})"""


def frames_a_second(lab: Lab, classifier: str, working: str) -> str:
    fields = {"query": [0.3, 0.2], "layout": {"tab": working}}
    open_scene(lab, overlapping(POINTS), {"type": classifier}, **fields)
    times = lab.module("stage/playing.js", PLAY)
    lab.settle()
    return f"{1000 * (len(times) - 1) / (times[-1] - times[0]):.0f}"


def rows(browser: Browser, server: str, site: str) -> Iterator[list[str]]:
    with tab(browser, server) as served, tab(browser, site) as local:
        for spec in [spec for spec in SPECS if spec.training]:
            rates = (
                frames_a_second(lab, spec.type, working)
                for lab in (served, local)
                for working in ("why", "model")
            )
            yield [spec.title, *rates]


def main() -> None:
    with static_site() as site, Server() as server, chromium() as browser:
        print_table(
            ["Frames a second", "Server, Why", "Server, Model", "Engine, Why", "Engine, Model"],
            rows(browser, server.url, site),
        )


if __name__ == "__main__":
    main()
