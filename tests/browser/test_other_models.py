"""Classifiers with no JavaScript of their own, on a site under a sub-path."""

import csv
import io
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.other_models import SUB_PATH
from tests.support.server import Server

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[2]
UVICORN = [sys.executable, "-m", "uvicorn", "--app-dir", ROOT, "--no-access-log", "--factory"]
SCENE = {
    "points": [[0, 0], [1, 0], [5, 0], [10, 0]],
    "labels": [0, 0, 0, 1],
    "query": [4, 0],
    "view": [[-1, 11], [-3, 3]],
}


@pytest.fixture(scope="module")
def site():
    with Server([*UVICORN, "tests.support.other_models:site"], SUB_PATH) as running:
        yield running


@pytest.fixture
def lab(visit, site):
    return visit(url=f"{site.url}/").start_from(**SCENE)


def classify(lab):
    lab.give("x₁,x₂\n4,0\n")
    content = lab.press("Rows to classify").download("Classify and download")
    return [row[2:] for row in csv.reader(io.StringIO(content.decode("utf-8-sig")))]


def test_one_with_scores(lab, visit):
    working = lab.page.locator("#working")
    expect(lab.gallery("Nearest centre").page.locator(".verdict")).to_contain_text("largest score")
    expect(working).to_contain_text("The nearest wins.")
    assert (lab.row("Score"), lab.row("Posterior"), lab.drawn_at([5.7, 1])) == (
        ["−2", "−6"],
        [],
        "A",
    )
    assert lab.choose("Centre", "median").drawn_at([5.7, 1]) == "B"
    expect(lab.page.get_by_role("checkbox", name="Confidence")).to_have_count(0)
    assert classify(lab) == [["predicted class", "score(A)", "score(B)"], ["A", "-3", "-6"]]

    lab.press("Risk").type("Loss of deciding A when the truth is B", 7)
    expect(working).to_contain_text("priors, loss and rejecting do not move its boundary")
    assert lab.type("Prior of A", 0.99).drawn_at([5.7, 1]) == "B"
    assert lab.press("Model").row("A") == ["3"]
    assert lab.press("Errors").row("Training") == ["0%", "0"]
    lab.unfold("ROC curve")
    expect(working).to_contain_text("It needs two points or more of each class")
    lab.press("B").click([9, 1])
    expect(working.get_by_role("img", name="ROC curve")).to_be_visible()
    lab.press("Undo")

    lab.gallery("Add a plot")
    expect(lab.button("2. Nearest centre, Centre = median")).to_be_visible()
    assert visit(lab.link(), url=lab.url).scene == lab.scene
    lab.press("Export").unfold("The call that gives this view")
    assert f"{lab.url}api/v1/regions" in lab.field("Call").input_value()
    assert "Nearest centre, Centre = median<" in lab.download("Picture as SVG").decode()
    lab.press("Close").show_data().unfold("Axes").choose("Up", "None: one feature")
    assert lab.traces("boundary")[0]["x"][0] == pytest.approx(5.5)


def test_one_with_posteriors_and_every_sort_of_option(lab):
    lab.gallery("Soft centre").unfold("More options")
    assert [lab.field(name).input_value() for name in ("Width", "Cap")] == ["2", "none"]
    # 3 exp(−2/2) against exp(−6/2).
    assert lab.row("Posterior") == ["0.9568", "0.04316"]
    # An empty list has one field for all its values.
    lab.field("Bonuses").get_by_role("textbox").fill("0 2,5")
    lab.type("Width", 4).type("Cap", 9)
    assert lab.scene["classifiers"][0]["options"] == {
        "soft": {"width": 4, "cap": 9, "bonuses": [0, 2.5]}
    }
    expect(lab.page.locator(".verdict")).to_contain_text("The test point is B")
    for name, typed, cause in [
        ("Width", 0, "a number above 0 and up to 100"),
        ("Cap", 1.5, "a whole number from 1"),
        ("Bonuses: value 1", "1 2 3 4", "a list of 0 to 3 values"),
    ]:
        expect(lab.type(name, typed).page.locator("#notice")).to_contain_text(cause)
    assert lab.type("Cap", "none").tick("Confidence").traces("confidence")
    lab.gallery("Widths")
    expect(lab.button("1. Soft centre, Width = 0.5, Bonuses = 0 + 2.5")).to_be_visible()

    lab.gallery("Back to one plot").load("Wine")
    expect(lab.page.locator("#classifier details").get_by_label("Standardise")).to_have_count(0)
    expect(lab.page.get_by_role("checkbox", name="Standardise")).to_be_checked()


def test_one_with_only_a_label_and_its_scene_on_another_server(lab, visit, server):
    lab.gallery("Silent centre")
    assert lab.text(".verdict") == "ThetestpointisA.Thisclassifiergivesonlyalabel."
    assert classify(lab) == [["predicted class"], ["A"]]
    assert lab.press("Errors").row("Training") == ["0%"]

    elsewhere = visit(f"{server.url}/#{lab.link().partition('#')[2]}")
    assert elsewhere.scene == lab.scene
    expect(elsewhere.page.locator("#remarks")).to_contain_text("no classifier “silent”, so k-NN")
    assert elsewhere.drawn_at([9, 0]) == "B"
