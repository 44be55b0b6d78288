"""`scripts/draw-pictures`: the manual's pictures, by doing what its words say."""

import sys
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from playwright.sync_api import Browser, expect

from scripts.building.engine import build_engine
from tests.support.browser import Lab, chromium
from tests.support.manual import DOCS, blocks, examples
from tests.support.server import Server
from tests.support.simulated_class import class_files, course_zip

# By page, the name of each figure in its examples, and its dots per inch.
FIGURES = {"figures.md": {"paper": 130, "grid": 90}, "guide.md": {"journeys": 100, "row": 100}}
_SLOW_MS = 120_000


class Camera:
    def __init__(self, browser: Browser, url: str, folder: Path) -> None:
        self.browser, self.url, self.folder = browser, url, folder

    def visit(self, url: str | None = None) -> Lab:
        page = self.browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(_SLOW_MS)
        return Lab(page, url or self.url).open()

    def take(self, lab: Lab, name: str) -> None:
        lab.settle().page.mouse.move(0, 0)
        lab.page.locator(".figure .main-svg").first.wait_for(state="attached")
        lab.page.wait_for_load_state("networkidle")
        lab.page.screenshot(path=self.folder / f"{name}.png", animations="disabled")


def drawing(camera: Camera) -> None:
    camera.take(lab := camera.visit(), "first")
    lab.start_from(
        classes=[{"name": "A", "style": 0}, {"name": "B", "style": 1}],
        points=[[1, 2], [2, 1], [2, 4], [4, 3], [5, 1], [5, 4]],
        labels=[0, 0, 0, 1, 1, 1],
        query=[3, 2.5],
    )
    camera.take(lab.type("k", 3), "why")
    camera.take(camera.visit().gallery("One of each family").press("Errors"), "compare")
    lab = camera.visit().load("Rare class").press("Close Data").gallery("QDA").press("Risk")
    camera.take(lab.type("Loss of deciding A when the truth is B", 10), "risk")


def tables(camera: Camera) -> None:
    lab = camera.visit()
    lab.give((resources.files("boundary_lab.data.builtin") / "wine.csv").read_bytes(), "wine.csv")
    expect(lab.button("Load")).to_be_enabled(timeout=_SLOW_MS)
    camera.take(lab, "preview")
    camera.take(lab.load("Load"), "table")
    lab.load("Digits").page.locator(".data-button").click()
    camera.take(lab, "digits")


def own_code(camera: Camera) -> None:
    lab = camera.visit().gallery("Your code")
    editor = lab.page.get_by_role("textbox", name="Your code", exact=True)
    start = editor.input_value().rstrip().rpartition("\n")[0]

    def check(lines: str, verdict: str) -> None:
        editor.fill(f"{start}\n{indent(lines, 8 * ' ')}")
        lab.button("Check").click()
        expect(lab.page.locator(".code-outcome")).to_contain_text(verdict, timeout=_SLOW_MS)

    tied, mended = blocks("guide.md", "py")
    check(tied, "Tied votes")
    camera.take(lab, "check")
    check(mended, "agrees")


def teaching(camera: Camera) -> None:
    lab = camera.visit().press("Make a deck", "Add a question")
    lab.page.get_by_role("textbox", name="Question").fill("What share of the votes does B get?")
    lab.page.get_by_label("The answer is").select_option("A class's posterior at the test point")
    lab.page.get_by_label("Of class").select_option(label="B")
    lab.page.get_by_label("Shown with the answer").fill("One of the five voters is a B.")
    expect(lab.page.get_by_text("The answer is now 0.2.")).to_be_visible()
    camera.take(lab, "deck")
    files = course_zip(class_files(lab := camera.visit(), ["01-voting.json"], 60))
    lab.give(files, "handed-in.zip")
    lab.page.locator(".results[aria-busy=false]").wait_for()
    camera.take(lab, "results")


def draw(folder: Path) -> None:
    with TemporaryDirectory() as engine, chromium() as browser:
        build_engine(Path(engine))
        with Server(engine=engine) as server:
            camera = Camera(browser, server.url, folder)
            for task in (drawing, tables, own_code, teaching):
                task(camera)
        for page, figures in FIGURES.items():
            with examples(page) as names:
                for name, dpi in figures.items():
                    names[name].savefig(folder / f"{name}.png", dpi=dpi)
                if "lab" in names:
                    camera.take(camera.visit(names["lab"].url), "explore")


if __name__ == "__main__":
    draw(Path(sys.argv[1]) if sys.argv[1:] else DOCS / "pictures")
