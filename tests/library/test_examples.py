"""The manual's examples run."""

import re
from contextlib import ExitStack
from pathlib import Path

import matplotlib.pyplot as plt

import boundary_lab as bl

ROOT = Path(__file__).parents[2]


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
