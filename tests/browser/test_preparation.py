"""What the page says of a table: its baseline, what was done to its columns, and many classes."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support import pictures
from tests.support.figures import Figures

pytestmark = pytest.mark.long

# Six of the ten stay. Port tells the classes apart, and the ages that are known have median 30.
PASSENGERS = """Age,Fare,Port,Fate
10,8,Cork,stays
20,3,Cork,stays
30,9,Cork,stays
,1,Cork,stays
50,7,Cork,stays
60,2,Cork,stays
15,6,Brest,leaves
,4,Brest,leaves
30,10,Brest,leaves
55,5,Brest,leaves
"""


def test_a_table_has_its_baseline_and_says_what_was_filled_and_kept(lab):
    summary, working = (lab.page.locator(one) for one in ("#summary", "#working"))
    assert "aseline" not in lab.press("Errors").text("body")
    lab.give(PASSENGERS)
    lab.load("Load").press("Errors")
    expect(summary).to_contain_text("baseline 40%")
    expect(working.locator(".chart-key")).to_contain_text("Baseline 40%")
    assert lab.row("Training")[1] == "40%"
    expect(lab.page.get_by_role("checkbox", name="Standardise")).to_be_checked()

    assert lab.gallery("Logistic").press("Model").row("Age")[:2] == ["2", "30"]
    assert lab.row("Port is Cork")
    lab.unfold("More options").choose("Reduce", "Best features").type("Dimensions", 1)
    assert [lab.row(name)[-1] for name in ("Port", "Age", "Fare")] == ["kept", "", ""]
    assert lab.field("Dimensions slider").get_attribute("max") == "3"
    lab.press("Errors").choose("Error against", "dimensions")
    expect(working).to_contain_text("error is 0%, at dimensions = 1")

    lab.choose("Reduce", "Principal components").type("Dimensions", 3).press("Why")
    lab.module("state/state.js", "it.store.set({slice: null, axes: [0, 1], query: [null, 5, 0]})")
    expect(working).to_contain_text("“Age” is missing, so it is taken to be 30")
    expect(working).to_contain_text("2 principal components in place of the features, with 100%")

    lab.module("state/state.js", "it.store.set({hide: {...it.store.scene.hide, errors: true}})")
    assert "aseline" not in lab.press("Errors").text("body")


def test_an_export_of_compared_plots_has_their_baseline(lab):
    lab.give(PASSENGERS)
    lab.load("Load").gallery("k-NN", "One of each family")
    assert pictures.says(pictures.preview(lab.press("Export")), "is wrong on 40%")


def test_many_classes_have_their_commonest_mistakes_and_a_row_of_losses(lab):
    names = [f"kind {at}" for at in range(40)]
    rows = [f"{10 * at + step},{step},{name}" for at, name in enumerate(names) for step in range(4)]
    # Two of the last class lie among the first.
    lab.give("\n".join(["x,y,kind", *rows, "1.4,1.4,kind 39", "1.6,1.6,kind 39"]))
    figures = Figures(lab.load("Load").gallery("Nearest mean").press("Errors"))
    figures.check()
    assert figures.compared["baseline"]

    # Only x tells the classes apart, and standardising has let y drown it.
    lab.tick("Standardise the features").press("Risk").choose("Counted on", "Training")
    assert lab.page.locator(".shaded-matrix").bounding_box()["height"] > 250
    mistakes = lab.page.get_by_role("group", name="The commonest mistakes")
    expect(mistakes).to_contain_text("kind 39kind 02 (33.3%)")
    lab.choose("True class of the losses", "kind 39")
    lab.type("Loss of deciding kind 0 when the truth is kind 39", 5)
    order = [one["name"] for one in lab.scene["classes"]]
    changed = np.argwhere(np.array(lab.scene["loss"]) == 5).tolist()
    assert changed == [[order.index("kind 39"), order.index("kind 0")]]
    assert lab.page.locator("#working .loss input").count() == 40
