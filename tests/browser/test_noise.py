"""Nothing covers or cuts off a figure, with many classes, long numbers or small screens."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.figures import Figures

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 640}}
LONG_NAMES = ["Length of the left flipper in millimetres, as measured", "Body mass in kilograms"]

# The texts of `first` that meet one of `second`, or leave their plot. A text's box is a little
# higher than its ink.
CLASHES = """([first, second]) => {
  const all = (selector) => [...document.querySelectorAll(selector)]
    .map((one) => ({ one, box: one.getBoundingClientRect() })).filter(({ box }) => box.width);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  if (!all(first).length) return [`no ${first}`];
  return all(first).flatMap(({ one, box }) => {
    const { left, right } = (one.closest(".main-svg") ?? document.body).getBoundingClientRect();
    const met = all(second).filter((other) => other.one !== one && meet(box, other.box));
    const isCut = box.left < left - 2 || box.right > right + 2;
    return met.length || isCut ? [one.textContent, ...met.map(({ one }) => one.textContent)] : [];
  });
}"""
TITLES, TICKS = ".xtitle, .ytitle", ".xtick text, .ytick text"


def clashes(lab, first, second):
    return lab.page.evaluate(CLASHES, [first, second])


def ten_classes():
    centres = [[3 * (code % 5), 3 * (code // 5)] for code in range(10)]
    points = np.repeat(centres, 6, axis=0) + np.random.default_rng(0).normal(0, 0.5, (60, 2))
    return {
        "classes": [{"name": f"species {code}", "style": code} for code in range(10)],
        "points": points.round(2).tolist(),
        "labels": np.repeat(range(10), 6).tolist(),
        "query": [12, 3],
    }


def test_ten_classes_get_one_note_and_a_table_that_shows_the_winner(visit):
    lab = visit().start_from(**ten_classes(), view=[[11.9, 12.1], [2.9, 3.1]])
    expect(lab.page.locator("#remarks")).to_have_text(
        "“species 0”, “species 1” and 7 other classes win nowhere in this view."
    )
    for classifier in ("k-NN", "QDA", "Parzen"):
        winner = lab.gallery(classifier).page.locator(".class-table tr:has(strong)")
        expect(winner).to_contain_text("species 9")
        for part in ("th", "strong"):
            expect(winner.locator(part)).to_be_in_viewport(ratio=0.95)
        Figures(lab).check()
    expect(lab.gallery("k-NN").page.locator(".class-table tbody th").last).to_have_text("9 others")
    matrix = lab.press("Errors").unfold("Confusion matrix").settle().page.locator(".shaded-matrix")
    assert matrix.bounding_box()["width"] <= lab.page.locator("#working").bounding_box()["width"]


def test_a_key_to_ten_classes_leaves_out_no_error_and_gives_no_colour_two_meanings(visit):
    scene = ten_classes() | {"classifiers": [{"type": "gaussian", "options": {}}], "query": None}
    lab = visit().start_from(**scene, axes=[0]).press("Errors")
    assert f"Taken for another class: {lab.row('By integration')[0]}" in lab.labels()

    scene["points"] = [[x, y, at % 3] for at, (x, y) in enumerate(scene["points"])]
    lab.start_from(**scene, features=["a", "b", "c"], axes=[0, 1, 2])
    colours = [trace["color"] for trace in lab.traces("boundary")]
    listed = sum(" | " in text for text in lab.labels())
    assert len(colours) > listed > 6
    assert [colours.count(one) for one in colours[:listed]] == [1] * listed


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_numbers_keep_off_the_axes_titles(visit, screen):
    lab = visit(**screen)
    lab.start_from(features=LONG_NAMES, points=[[0, 0], [1, 1]], labels=[0, 1], equalUnits=False)
    for ends in [
        [-1.6, 1.6],
        [2500, 6500],
        [-0.001, -0.0001],
        [-90_000, 350_000],
        [1234.561, 1234.569],
        [-3e-9, 8e-9],
        [1.7e9, 1.7e9 + 5000],
    ]:
        lab.module("tools/viewing.js", "it.lookAt([argument, argument])", ends)
        assert clashes(lab.settle(), f"{TITLES}, .ytick text", f"{TITLES}, {TICKS}") == [], ends
        assert clashes(lab, ".xtick text", ".xtick text") == [], ends

    lab.page.locator("#surface").focus()
    lab.page.keyboard.press("ArrowRight")
    assert clashes(lab, "#readout", f"{TITLES}, {TICKS}") == []
    lab.gallery("Add a plot", "QDA").page.mouse.move(*lab.middle())
    assert clashes(lab, f"#readout, .axes :is({TITLES})", f".axes :is({TITLES}, {TICKS})") == []

    grams = {"features": ["grams"], "points": [[3000], [4400], [4000], [5500]]}
    lab.start_from(**grams, labels=[0, 0, 1, 1], classifiers=[{"type": "gaussian", "options": {}}])
    expect(lab.page.locator(".axes .ytitle")).to_contain_text("prior × density (×10⁻")
    assert clashes(lab, ".ytitle", ".ytick text") == []
    lab.module("state/state.js", "it.store.set({ reject: 2e4, loss: [[0, 9e4], [9e4, 0]] })")
    expect(lab.press("Errors").page.locator(".chart .ytitle")).to_contain_text("Risk (×10")
    assert clashes(lab, ".ytitle", ".ytick text") == []


def test_a_small_phone_names_lessons_and_covers_no_curve(visit):
    lab = visit(**SMALL_PHONE)
    assert lab.button("Lessons").get_by_text("Lessons").bounding_box()["width"] > 40
    assert clashes(lab, "nav > *", "nav > *") == []
    assert lab.page.locator(".data-button > bdi").bounding_box()["width"] > 30
    lab.load("One feature").press("Data")
    expect(lab.page.locator("#invitation")).to_be_hidden()
    lab.press("Errors").unfold("ROC curve").settle()
    charts = f".chart :is({TITLES}, {TICKS}, .xaxislayer-above, .overlines-above, .plot)"
    assert clashes(lab, "#working .export > svg", charts) == []
    lab.button("Export: Error against k").tap()
    expect(lab.page.get_by_role("dialog")).to_be_visible()

    # The last of three long columns wins.
    lab.press("Close").load("Palmer penguins").press("Data").gallery("QDA").press("Why")
    lab.module("state/state.js", "it.store.set({ query: [48, 15, 232, 5200] })")
    winner = lab.settle().page.locator(".class-table strong")
    assert lab.text(".verdict strong") == "Gentoo"
    box = winner.bounding_box()
    assert box["x"] + box["width"] <= 320 - 10


def test_long_notes_keep_off_the_axis_on_a_wide_screen_and_with_no_panels(visit):
    lab = visit(viewport={"width": 1600, "height": 900})
    names = [{"name": f"{'a long name ' * 4}{code}", "style": code} for code in range(4)]
    rows = [[code, code, code] for code in range(4)]
    lab.start_from(
        features=["a", "b", "c"],
        classes=names,
        points=rows,
        labels=[0, 1, 2, 3],
        slice=rows[0],
        view=[[-0.1, 0.1], [-0.1, 0.1]],
        classifiers=[{"type": "gaussian", "options": {}}],
    )
    assert len(lab.text("#remarks")) > 300
    assert clashes(lab, "#remarks", "#plots") == []
    assert clashes(lab.press("Present"), "#remarks", "#plots") == []
