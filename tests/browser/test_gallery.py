"""The first screen, and the choice of classifier from small maps."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

CONTROLS = "button, a[href], input, select, textarea, summary, [tabindex='0']"
NAMES_IN_VIEW = """(all) => all.filter((one) => {
  const { x, y, width, height } = one.getBoundingClientRect();
  return one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((one) => one.ariaLabel ?? one.textContent)"""
NAMED = {
    "QDA": {"type": "gaussian", "covariance": "full"},
    "Naive Bayes": {"type": "gaussian", "covariance": "diagonal"},
    "LDA": {"type": "gaussian", "covariance": "shared"},
    "Decision tree": {"type": "tree"},
}
SHARES = np.random.default_rng(0).uniform(0.05, 0.95, (60, 2))

# The colour of the region that a small map has at each of these shares of its sides.
FILLS = """(svg, shares) => shares.map(([x, y]) => {
  const at = new DOMPoint(40 * x, 40 * (1 - y));
  const regions = [...svg.querySelectorAll(".region")];
  return regions.find((one) => one.isPointInFill(at))?.getAttribute("fill");
})"""
COLOURS = ["#0072b2", "#e69f00", "#009e73"]


def open_gallery(lab):
    lab.page.locator(".classifier-button").click()
    lab.frame()
    return lab.settle()


def agreement(lab, ask, title, features, rest=()):
    """The share of a small map that has the API's label, for a fit on these features."""
    scene = lab.scene
    axes = scene["axes"][:2]
    low, high = np.transpose(scene["view"][: len(axes)])
    queries = [[*place, *rest] for place in (low + SHARES[:, : len(axes)] * (high - low)).tolist()]
    names = [one["name"] for one in scene["classes"]]
    fitted = {
        "points": np.array(scene["points"])[:, features].tolist(),
        "labels": [names[label] for label in scene["labels"]],
        "classifier": NAMED[title],
    }
    labels = ask("predict", fitted, queries=queries)["labels"]
    drawn = lab.button(title).locator("svg").evaluate(FILLS, SHARES.tolist())
    return np.mean(np.equal(drawn, [COLOURS[names.index(label)] for label in labels]))


def test_the_first_screen_has_few_controls_and_a_large_plot(visit):
    lab = visit(viewport={"width": 1280, "height": 720})
    controls = lab.page.locator(CONTROLS).filter(visible=True)
    names = controls.evaluate_all("(all) => all.map((one) => one.ariaLabel ?? one.textContent)")
    assert 15 < len(names) <= 25, names
    plot = lab.page.locator("#surface").bounding_box()
    assert plot["width"] * plot["height"] >= 1280 * 720 / 2

    tooltip = lab.page.get_by_role("tooltip")
    lab.page.locator("#classifier").get_by_text("Metric", exact=True).hover()
    expect(tooltip).to_contain_text("distance")
    lab.show_data().button("Next seed").focus()
    lab.page.keyboard.press("Tab")
    expect(tooltip).to_contain_text("random")
    repeats = "(all) => all.map((one) => one.title === one.innerText.trim() && one.title)"
    assert not any(lab.page.locator("[title]").evaluate_all(repeats))


@pytest.mark.parametrize(
    ("device", "most"),
    [({}, {"Moons": 26, "Iris": 31}), (PHONE, {"Moons": 23, "Iris": 23, "Digits": 28})],
    ids=["laptop", "phone"],
)
def test_other_data_brings_few_more_controls(visit, device, most):
    lab = visit(**device)
    for name, count in most.items():
        lab.load(name).press("Close Data").page.evaluate("scrollTo(0, 0)")
        names = lab.page.locator(CONTROLS).evaluate_all(NAMES_IN_VIEW)
        assert 15 < len(names) <= count, names


def test_a_second_tap_on_undo_does_not_meet_redo(visit):
    lab = visit(**PHONE).load("Blank").press("Close Data").click([-2, 0], [2, 0])
    lab.page.evaluate("scrollTo(0, 0)")
    place = lab.middle(lab.button("Undo"))
    assert lab.middle(lab.press("Undo").button("Undo")) == place
    expect(lab.button("Redo")).to_be_visible()


def test_undo_and_redo_keep_the_focus_at_their_last_step(visit):
    lab = visit()
    first = lab.scene["points"]
    last = lab.load("Blank").click([-2, 0]).scene["points"]
    lab.button("Undo").focus()
    for name, points in [("Undo", first), ("Redo", last)]:
        for _ in range(4):
            lab.page.keyboard.press("Enter")
            lab.settle()
        assert lab.scene["points"] == points
        expect(lab.button(name)).to_be_disabled()
        expect(lab.button(name)).to_be_focused()
        lab.page.keyboard.press("Tab")
    expect(lab.button("Redo")).to_be_hidden()


def test_the_maps_are_those_of_the_present_points_and_only_while_it_is_open(visit, ask):
    lab = visit(viewport={"width": 1280, "height": 720}).load("Unequal")

    def maps_after_a_click():
        lab.addresses.clear()
        return sum(one.endswith("/regions") for one in lab.click([1, 1]).addresses)

    assert maps_after_a_click() == 1
    tiles = open_gallery(lab.press("Undo")).page.locator(".gallery .tile")
    expect(lab.button("Add a plot")).to_be_in_viewport(ratio=1)
    tops = [tile.bounding_box()["y"] for tile in tiles.all()]
    assert [tops.count(top) for top in sorted(set(tops))] == [4, 4, 4, 2]
    assert tops == sorted(tops)
    assert maps_after_a_click() >= 13
    assert min(agreement(lab, ask, title, [0, 1]) for title in NAMED) > 0.95

    lab.button("Naive Bayes").press("Enter")
    expect(lab.button("Classifier: Naive Bayes")).to_be_focused()
    assert lab.scene["classifiers"][0]["options"]["gaussian"] == {"covariance": "diagonal"}
    lab.press("Undo", "Undo")
    assert maps_after_a_click() == 1

    open_gallery(lab).button("Add a plot").press("Enter")
    expect(lab.button("k-NN")).to_be_focused()
    lab.page.keyboard.press("Escape")
    expect(lab.button("Classifier: k-NN")).to_be_focused()
    lab.gallery("Bayes optimal").press("Back to one plot")
    assert [one["type"] for one in lab.scene["classifiers"]] == ["bayes"]


def test_the_maps_of_one_axis_three_axes_many_points_and_none(lab, ask):
    panel, maps = lab.page.locator("#classifier"), lab.page.locator(".gallery .tile:has(.region)")
    lab.load("Iris").slice(2, 3).press("Fit on the axes alone")
    open_gallery(lab.choose("Up", "None: one feature"))
    assert agreement(lab, ask, "QDA", lab.scene["axes"]) > 0.95
    expect(lab.button("Bayes optimal")).to_contain_text("Not known")

    # A model of three of the four features is cut at the test point, and not fitted on two.
    scene = lab.scene | {
        "axes": [1, 0, 3],
        "query": [6, 3, 4, 1.7],
        "view": [[2, 5], [4, 8], [0, 3]],
    }
    lab.start_from(**scene)
    expect(panel).to_contain_text(f"a flat slice, at {scene['features'][3]} = 1.7.")
    assert agreement(lab, ask, "LDA", [1, 0, 3], [1.7]) > 0.95
    assert agreement(lab, ask, "LDA", [1, 0]) < 0.8

    lab.load("Blank")
    expect(panel).to_contain_text("Add some points")
    expect(maps).to_have_count(0)

    refusal = {"status": 422, "json": {"field": "points", "cause": "it is too costly"}}
    lab.page.route(
        "**/regions",
        lambda route: (
            route.fulfill(**refusal) if '"svm"' in route.request.post_data else route.fallback()
        ),
    )
    points = np.random.default_rng(0).normal(size=(1000, 2)).round(2)
    lab.start_from(points=points.tolist(), labels=(points[:, 0] > 0).astype(int).tolist())
    expect(panel).to_contain_text("a sample of 334 points")
    expect(maps).to_have_count(11)
    expect(lab.button("SVM")).to_contain_text("No map")
    assert "too costly" in lab.button("SVM").get_attribute("title")
    lab.allow_errors("status of 422")
