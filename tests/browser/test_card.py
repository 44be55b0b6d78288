"""A lesson's card: the controls that a step names, the way through it, and its place on screen."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_storage import STORED
from tests.support.student import Student

pytestmark = pytest.mark.long

BELL = {"covariance": [[1, 0], [0, 1]]}
GROUPS = {
    "points": [[-2, 0], [-1, 1], [-2, -2], [1.5, 2], [2, 0], [1, -1], [2, 2.5], [0.4, 0], [3, 1]],
    "labels": [0, 0, 0, 0, 1, 1, 1, 0, 1],
    "truth": [{"prior": 0.5, "components": [BELL | {"mean": [x, 0]}]} for x in (-1, 1)],
    "preset": {"name": "blobs", "size": 9, "noise": 1, "seed": 1},
    "query": [0.5, 1],
}
# For each control: a classifier that has it, and words that no other of its part shows.
SIGNS = {
    "classifier:gallery": ("knn", "Change"),
    "classifier:weights": ("knn", "All alike"),
    "classifier:distributions": ("bayes", "true prior"),
    "switches:misclassified": ("knn", "A ring round"),
    "switches:grid": ("knn", "Gridlines"),
    "data:sample": ("knn", "New sample"),
    "data:axes": ("knn", "Across"),
    "data:points": ("knn", "Add"),
    "why:verdict": ("knn", "The test point is"),
    "why:table": ("knn", "Posterior"),
    "why:change": ("knn", "The nearest found"),
    "why:steps": ("knn", "nearest first"),
    "errors:curve": ("knn", "Error against k"),
    "errors:table": ("knn", "ErrorTraining"),
    "errors:holdout": ("knn", "Hold out, %"),
    "errors:confusion": ("knn", "False positives"),
    "errors:roc": ("knn", "The area is"),
    "errors:folds": ("knn", "dealt into"),
    "errors:learning_curve": ("knn", "overfitting"),
    "errors:bias_variance": ("knn", "price of having"),
    "risk:loss": ("knn", "Loss matrix"),
    "risk:average": ("knn", "adds up each loss"),
    "risk:priors": ("knn", "Priors"),
    "risk:reject": ("knn", "Reject when in doubt"),
    "model:equations": ("svm", "Boundaries"),
    "model:parameters": ("svm", "The margin"),
    "model:estimate": ("gaussian", "outer products"),
    "model:updates": ("perceptron", "Epoch"),
    "model:support_vectors": ("svm", "Slack"),
    "model:diagram": ("tree", "Bars show"),
    "model:node": ("tree", "It is the best of"),
    "model:splits": ("tree", "in order"),
    "model:out_of_bag": ("forest", "Out-of-bag"),
    "model:importances": ("forest", "What each feature does"),
}
LONG_PARTS = {
    "errors:curve": "sweep",
    "errors:roc": "roc",
    "errors:folds": "cross_validation",
    "errors:learning_curve": "learning_curve",
    "errors:bias_variance": "bias_variance",
}


def open_deck(lab, *scenes):
    scenes = [GROUPS | scenes[0], *scenes[1:]]
    deck = {"format": "boundary-lab-deck", "version": 3, "title": "A deck", "scenes": scenes}
    with lab.loading():
        lab.give(json.dumps(deck), "deck.json")
    return lab


def test_each_control_comes_alone_and_asks_only_for_its_own_answers(visit):
    lab = visit()
    scenes = [
        {"slide": {"controls": [name]}, "classifiers": [{"type": kind}]}
        for name, (kind, _) in SIGNS.items()
    ]
    open_deck(lab, {"slide": {"controls": ["classifier:C", "player"]}}, *scenes)
    expect(lab.page.locator(".try-it, .right section:visible")).to_have_count(0)
    asked = []
    lab.page.on("request", lambda one: "/evaluate" in one.url and asked.append(one.post_data_json))
    for at, name in enumerate(SIGNS):
        asked.clear()
        lab.page.locator(".card-foot .next").click()
        expect(lab.page.locator("#lesson h2")).to_contain_text(f"Step {at + 2} of")
        text, part = (
            lab.settle().page.locator("#lesson-controls").text_content(),
            name.split(":")[0],
        )
        same_part = [other for other in SIGNS if other.startswith(part)]
        assert [one for one in same_part if re.search(SIGNS[one][1], text)] == [name], text
        assert not lab.page.locator("#lesson :is(.tabs, summary)").count(), name
        parts = {part for body in asked for part in body["parts"]}
        assert [one for one, part in LONG_PARTS.items() if part in parts] == [name] * (
            name in LONG_PARTS
        )
        assert not asked or part == "errors" or name == "risk:average", name

    titles = "Object.entries(it.TOOLS).map(([name, { title }]) => [name, title])"
    assert dict(lab.module("tools/tools.js", titles)) == lab.module(
        "scene/controls.js", "it.PARTS.tools.things"
    )
    assert set(lab.module("scene/controls.js", "it.PARTS.switches.things")) == set(
        lab.scene["show"]
    )


def test_a_student_asks_for_all_controls_resets_a_step_and_leaves(visit):
    question = {"text": "Which class?", "explanation": "Because."}
    lab = open_deck(
        visit(),
        {"slide": {"controls": ["tools:erase", "classifier:k"]}},
        {
            "slide": {"question": question, "controls": ["why:verdict"]},
            "hide": {"verdict": True, "regions": True},
        },
    )
    page, tabs = lab.page, lab.page.locator("#working .tabs button")
    assert len(lab.click([-2, -2]).scene["points"]) == 8
    lab.press("Reset this step")
    assert len(lab.scene["points"]) == 9

    lab.type("k", 3).button("Next").dblclick(delay=40)
    expect(page.locator(".question")).to_be_visible()
    assert len(lab.click([-2, -2]).scene["points"]) == 9
    lab.press("Show all controls")
    expect(tabs).to_have_text(["Errors", "Risk"])
    expect(page.locator(".placeholder, .reveal")).to_have_count(0)
    expect(lab.open_menu("View").page.locator(".hiding")).to_have_count(0)
    lab.press("Show the answer")
    expect(tabs).to_have_text(["Why", "Errors", "Risk", "Model"])
    lab.press("Show only this step's controls", "Back")
    expect(tabs).to_have_count(0)

    before = lab.type("k", 7).scene
    after = lab.press("Leave the lesson, and keep this scene").scene
    assert (after["deck"], after["points"], lab.k) == (None, before["points"], 7)
    expect(tabs).to_have_count(4)
    assert len(lab.click([0, -1]).scene["points"]) == 10


def test_the_course_shows_where_to_go_on(visit):
    lab = visit()
    page, tiles = lab.page, lab.page.locator(".lesson-tile")
    assert not re.search(r"thumbnails\.json|/lessons/\S*\.json", " ".join(lab.addresses))
    lab.press("Lessons")
    expect(page.locator(".course h3")).to_have_count(8)
    expect(tiles.locator(".thumbnail")).to_have_count(31)
    expect(tiles.first).to_be_focused()

    lab.press("Close").lesson("02").press("Show the answer")
    page.reload()
    lab.settle().press("Lessons")
    expect(page.locator(".lesson-tile[aria-current]")).to_contain_text(
        re.compile("2. .*Go on here · 1 of")
    )
    with lab.loading():
        page.keyboard.press("Enter")
    expect(page.locator("#lesson h2")).to_be_focused()
    assert lab.scene["deck"]["at"] == 1
    expect(page.locator(".dot").first).to_have_accessible_name(re.compile("answer shown$"))

    page.locator(".dot").last.click()
    lab.press("Finish").button("Step 2").click()
    expect(page.locator(".question")).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(320, 568), (740, 360), (1280, 720)])
def test_other_screens_keep_the_plot_still_and_in_view(visit, width, height):
    lab = visit(viewport={"width": width, "height": height}, has_touch=True).lesson("13")
    Student(lab).do_lesson()
    plots = lab.page.locator("#plots").bounding_box()
    assert plots["width"] * plots["height"] > 0.33 * width * height


def test_an_embedded_lesson_fits_its_frame(visit):
    link = visit().lesson("02").link()
    lab = visit(f"{link}&embed=lesson")
    lab.page.locator(".dot").nth(3).click()
    for width in (360, 800, 1200):
        lab.page.set_viewport_size({"width": width, "height": 640})
        lab.field("k slider").scroll_into_view_if_needed()
        for part in (lab.page.locator("#plots"), lab.field("k slider"), lab.button("Next")):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert lab.page.locator("#plots").bounding_box()["width"] > width / 2
        assert lab.page.evaluate("document.documentElement.scrollHeight") == 640


def test_the_student_notices_an_answer_on_screen(visit):
    question = {"text": "How probable is A?", "measure": "posterior", "explanation": "Count."}
    slide = {"name": "A leak", "question": question, "controls": ["why:table"]}
    lab = open_deck(visit(), {"slide": slide}, {})
    with pytest.raises(AssertionError, match=r"\['0\.\d+'"):
        Student(lab).do_lesson()


@pytest.mark.parametrize("from_file", [False, True])
def test_the_browser_s_back_leaves_a_deck_for_the_work_before_it(lab, from_file):
    before = lab.load("Moons").scene
    if from_file:
        with lab.loading():
            lab.give((STORED / "version-3-deck.json").read_text(encoding="utf-8"), "deck.json")
    else:
        lab.lesson("01").lesson("02", step=3)
    deck = lab.scene["deck"]
    lab.page.reload()
    with lab.settle().loading():
        lab.page.go_back()
    assert lab.scene == before
    with lab.loading():
        lab.page.go_forward()
    assert lab.scene["deck"] == deck
