"""The notebook and the manual's examples run."""

import re
from contextlib import ExitStack
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
from nbclient import NotebookClient

import boundary_lab as bl

ROOT = Path(__file__).parents[2]
AFTERWARDS = """import httpx2
assert httpx2.get(explorer.url, trust_env=False).status_code == 200
explorer.close()"""


def test_the_notebook_shows_its_pictures_and_the_page(tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(AFTERWARDS))
    NotebookClient(notebook, timeout=120).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    shown = [output.data for output in outputs if "data" in output]
    assert sum("application/vnd.plotly.v1+json" in data for data in shown) == 2
    assert sum("image/png" in data for data in shown) == 1
    assert sum("application/vnd.jupyter.widget-view+json" in data for data in shown) == 1


def run_examples(name, monkeypatch):
    """Gives the names that they define."""
    explore = bl.explore
    with ExitStack() as explorers:

        def unshown(*data, **options):
            return explorers.enter_context(explore(*data, **options, show=False))

        monkeypatch.setattr(bl, "explore", unshown)
        page, names = (ROOT / "docs" / name).read_text(encoding="utf-8"), {}
        exec("".join(re.findall(r"^```python\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)), names)
    return names


def test_the_manuals_examples_run(monkeypatch):
    plt.switch_backend("agg")
    names = run_examples("python.md", monkeypatch)
    plt.close("all")
    assert names["address"].startswith("https://lab.example/#scene=")


def test_the_examples_for_notebooks_run(monkeypatch):
    assert len(run_examples("notebooks.md", monkeypatch)["canvas"].X) == 0
