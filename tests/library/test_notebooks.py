"""The widget in a real JupyterLab and a real marimo, with the browser kept to their one port."""

import json
import subprocess
import sys
from base64 import b64decode
from io import BytesIO

import httpx2
import matplotlib.pyplot as plt
import numpy as np
import pytest
from playwright.sync_api import Error, expect

from tests.support.notebooks import (
    FRAME,
    WAIT_MS,
    Notebook,
    WidgetLab,
    jupyter_lab,
    marimo,
    page_kept_to,
)

pytestmark = pytest.mark.long

BLANK = "import json\nimport boundary_lab as bl\nlab = bl.explore()"
READ = "print(json.dumps([lab.X.tolist(), lab.y.tolist()]))"
SOON = {"timeout": WAIT_MS}


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jupyter")
    with jupyter_lab(folder) as url:
        yield url, folder


@pytest.fixture
def notebook_of(browser, jupyter, request):
    url, folder = jupyter
    with page_kept_to(browser, url) as page:
        yield lambda *sources: Notebook(page, url, folder / f"{request.node.name}.ipynb", sources)


def draw(lab, first, second):
    lab.show().click(*first).page.keyboard.press("2")
    return lab.click(*second)


def pixels_in(address):
    return plt.imread(BytesIO(b64decode(address.removeprefix("data:image/jpeg;base64,"))), "jpeg")


def is_mostly_orange(address):
    """As the region of the second class is."""
    red, _, blue = pixels_in(address).reshape(-1, 3).T / 255
    return np.mean(red - blue > 0.1) > 0.5


def wait_for_picture(picture, is_orange):
    while is_mostly_orange(address := picture.get_attribute("src")) != is_orange:
        expect(picture).not_to_have_attribute("src", address, **SOON)
    return address


def test_points_that_are_drawn_come_back_and_their_picture_is_saved(notebook_of):
    notebook = notebook_of(
        BLANK, READ, "print(lab.model.predict([[3, 3], [-3, 0]]))", "print(lab.url)"
    )
    page = notebook.page
    notebook.run(0)
    lab = draw(notebook.widget(0), [[1, 1]], [[-1, -1], [-2, 1]])
    assert json.loads(notebook.run(1)) == [[[1, 1], [-1, -1], [-2, 1]], ["A", "B", "B"]]
    assert lab.show().drawn_at([3, 3]) == "A"
    assert notebook.run(2) == "['A' 'B']"

    # The explorer's own address works from Python, but not from this browser.
    url, other = notebook.run(3), page.context.new_page()
    assert httpx2.get(url, trust_env=False).status_code == 200
    with pytest.raises(Error, match="ERR_PROXY_CONNECTION_FAILED"):
        other.goto(url)
    other.close()

    notebook.run(0)
    assert json.loads(notebook.run(1)) == [[], []]
    lab = notebook.widget(0)
    lab.button("B").click()
    lab.click([0, 0])
    assert json.loads(notebook.run(1)) == [[[0, 0]], ["B"]]
    picture = notebook.cell(0).get_by_alt_text("The last picture")
    wait_for_picture(picture, is_orange=True)
    # The picture follows the page after a reload too.
    notebook.save()
    page.reload()
    notebook.wait_for_kernel()
    lab = notebook.widget(0)
    lab.button("A").click()
    lab.click([-1, 0])
    address = wait_for_picture(picture, is_orange=False)
    expect(picture).to_be_hidden()
    notebook.save()
    assert notebook.file.stat().st_size < 200_000
    assert lab.errors == []

    command = [sys.executable, "-m", "nbconvert", "--to=html", "--stdout", notebook.file]
    other = page.context.new_page()
    html = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    other.set_content(html)
    expect(other.get_by_alt_text("The last picture")).to_be_visible()
    assert other.get_by_alt_text("The last picture").get_attribute("src") == address
    other.close()

    notebook.restart()
    expect(lab.status).to_contain_text("The kernel has stopped", **SOON)
    page.reload()
    notebook.wait_for_kernel()
    expect(picture).to_be_visible(**SOON)
    expect(notebook.cell(0).get_by_text("Boundary Lab is not running")).to_be_visible()
    notebook.run(0)
    notebook.widget(0).click([2, 2])
    assert json.loads(notebook.run(1)) == [[[2, 2]], ["A"]]


def test_two_widgets_share_nothing_and_wait_for_a_busy_kernel(notebook_of):
    waiting = "import os, time\nwhile not os.path.exists('go'):\n    time.sleep(0.05)"
    both = "print(json.dumps([lab.X.tolist(), other.X.tolist(), other.y.tolist()]))"
    notebook = notebook_of(BLANK, "other = bl.explore()", both, waiting)
    page = notebook.page
    notebook.run(0)
    notebook.run(1)
    second, first = notebook.widget(1), notebook.widget(0)
    draw(first, [[1, 1]], [[-1, -1], [2, -2]])
    second.show().click([3, 3], [4, 4])
    # In the notebook, these would undo a cell's change, make it a heading, and cut it.
    for key in ("Control+z", "1", "x"):
        page.keyboard.press(key)
    assert json.loads(notebook.run(2)) == [[[1, 1], [-1, -1], [2, -2]], [[3, 3]], ["A"]]
    assert [cell.cell_type for cell in notebook.save().cells] == ["code"] * 4
    assert page.evaluate("document.querySelector('#plots, #dialog')") is None
    assert page.evaluate("Object.keys(localStorage).filter((key) => /boundary/.test(key))") == []

    notebook.start(3)
    page.mouse.click(*second.show().pixel([0, 2]))
    expect(second.status).to_contain_text("busy with another cell", **SOON)
    (notebook.file.parent / "go").touch()
    expect(second.settle().status).to_be_empty(**SOON)
    assert json.loads(notebook.run(2))[1] == [[3, 3], [0, 2]]

    # The kernel has the scene, so the notebook may be loaded again.
    notebook.save()
    page.reload()
    notebook.wait_for_kernel()
    draw(notebook.widget(0), [[0, 3]], [])
    assert json.loads(notebook.run(2))[0] == [[1, 1], [-1, -1], [2, -2], [0, 3]]

    assert notebook.widget(0).page.evaluate("matchMedia('(prefers-color-scheme: light)').matches")
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    is_dark = "() => matchMedia('(prefers-color-scheme: dark)').matches"
    notebook.widget(0).page.wait_for_function(is_dark)
    notebook.command("apputils:change-theme", theme="JupyterLab Light")


def test_lessons_imports_and_exports_work_in_a_widget(notebook_of):
    notebook = notebook_of(BLANK, "print(lab.X.shape, lab.y[-1])")
    notebook.run(0)
    lab = draw(notebook.widget(0), [[1, 1]], [[-1, -1]])
    lab.press("Export")
    assert lab.download("Picture as PNG").startswith(b"\x89PNG")
    assert lab.download("Points as CSV").decode().splitlines()[-1] == '-1,-1,"B"'
    lab.press("Close").lesson("01", 2)
    expect(lab.page.locator("#lesson math").first).to_be_attached(**SOON)
    work = lab.press("Recent").page.get_by_role("button", name="Your points")
    assert work.bounding_box()["height"] < 80
    work.click()
    assert lab.settle().scene["points"] == [[1, 1], [-1, -1]]

    # Larger than any one message that Jupyter takes.
    rows = np.random.default_rng(0).normal(size=(3000, 2))
    lines = [f"{x},{y},{'ab'[int(x > y)]},{at}{'z' * 3600}" for at, (x, y) in enumerate(rows)]
    lab.give("\n".join(["x,y,class,note", *lines]))
    lab.load("Load")
    assert notebook.run(1) == f"(3000, 2) {lines[-1].split(',')[2]}"
    assert lab.errors == []


MARIMO = """import marimo

app = marimo.App()


@app.cell
def _():
    import boundary_lab as bl
    import marimo as mo

    again = mo.ui.button(label="Again")
    opened = []
    again
    return again, bl, mo, opened


@app.cell
def _(again, bl, mo, opened):
    again
    lab = bl.explore()
    opened.append(lab)
    edits = mo.ui.anywidget(lab.widget)
    return edits, lab


@app.cell
def _(edits, lab, mo, opened):
    edits
    mo.plain_text(f"Read {lab.X.tolist()} {lab.y.tolist()} {[one.is_open for one in opened]}")
"""


def test_marimo_reads_the_points_and_closes_a_widget_with_its_cell(browser, tmp_path):
    (file := tmp_path / "notebook.py").write_text(MARIMO)
    with marimo(file) as url, page_kept_to(browser, url) as page:
        page.goto(url)
        read = page.get_by_text("Read [")
        lab = draw(WidgetLab(page.locator(FRAME)), [[1, 1]], [[-1, -1]])
        expect(read).to_have_text("Read [[1.0, 1.0], [-1.0, -1.0]] ['A', 'B'] [True]", **SOON)
        assert (lab.drawn_at([-3, -3]), lab.errors) == ("B", [])
        page.get_by_role("button", name="Again").click()
        expect(read).to_contain_text("Read [] []", **SOON)
        while not lab.page.is_detached():
            page.wait_for_event("framedetached")
        WidgetLab(page.locator(FRAME)).show().click([2, 2])
        expect(read).to_have_text("Read [[2.0, 2.0]] ['A'] [False, True]", **SOON)
