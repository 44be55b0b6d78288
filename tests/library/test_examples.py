"""The manual's examples run, and a script takes its pictures."""

import re

import pytest

from scripts.building import pictures
from tests.support.manual import DOCS, examples


def test_the_guides_examples_run():
    with examples("guide.md") as names:
        assert "priors" in names["report"].mistake


def test_the_examples_for_any_model_run():
    with examples("python.md") as names:
        assert names["address"].startswith("https://lab.example/#scene=")


def test_the_examples_for_figures_run():
    with examples("figures.md") as names:
        assert len(names["grid"].axes) == 10


def test_the_examples_for_notebooks_run():
    with examples("notebooks.md") as names:
        assert len(names["canvas"].X) == 0


@pytest.mark.long
def test_the_guides_steps_give_every_picture_that_the_manual_shows(tmp_path):
    pictures.draw(tmp_path)
    text = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    shown = set(re.findall(r"!\[.*?\]\((.*?)\)", text))
    assert {f"pictures/{path.name}" for path in tmp_path.iterdir()} == shown
