"""Dragging a point in the widget in JupyterLab, in turn with the same explorer's served page."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser

from benchmarks.support.dragging import TURNS, drag, one_by_one, steadily
from benchmarks.support.figures import ms, print_table
from benchmarks.support.scenes import overlapping
from tests.support.browser import Lab, chromium
from tests.support.notebooks import Notebook, jupyter_lab

SCENES = [
    ("200 points, k-NN", 200, "None"),
    ("2,000 points, k-NN", 2000, "None"),
    ("10,000 points, k-NN", 10_000, "None"),
    ("200 points, scikit-learn's SVC", 200, "SVC()"),
]
CELL = """import numpy as np
from sklearn.svm import SVC
import boundary_lab as bl
lab = bl.explore(**np.load("sample.npz"), model={})"""


def columns(browser: Browser, url: str, file: Path, size: int, model: str) -> Iterator[str]:
    sample = overlapping(size)
    np.savez(file.with_name("sample.npz"), X=sample.points, y=sample.codes)
    with browser.new_context(viewport={"width": 1366, "height": 900}) as context:
        notebook = Notebook(context.new_page(), url, file, [CELL.format(model), "print(lab.url)"])
        notebook.run(0)
        address, widget = notebook.run(1), notebook.widget(0)
        viewport = widget.page.evaluate("({ width: innerWidth, height: innerHeight })")
        with browser.new_context(viewport=viewport) as other:
            labs = Lab(other.new_page(), address).open(), widget
            for moves in (steadily, one_by_one):
                turns = [
                    [drag(lab, sample, moves)["regions"] for lab in labs] for _ in range(TURNS)
                ]
                served, own = (median(np.concatenate(one)) for one in zip(*turns, strict=True))
                yield from (ms(served), ms(own), f"{own / served:.2f}")


def main() -> None:
    with TemporaryDirectory() as name, jupyter_lab(Path(name)) as url, chromium() as browser:
        print_table(
            ["Scene", "Served", "Widget", "Ratio", "One move, served", "Widget", "Ratio"],
            (
                [title, *columns(browser, url, Path(name, f"{at}.ipynb"), size, model)]
                for at, (title, size, model) in enumerate(SCENES)
            ),
        )


if __name__ == "__main__":
    main()
