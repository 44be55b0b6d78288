"""Each tool, by mouse and keyboard."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

BLUE, ORANGE, NOTHING = "#0072b2ff", "#e69f00ff", "#00000000"


def near(points, tolerance=0.04):
    return pytest.approx(np.array(points, dtype=float), abs=tolerance)


def points(lab):
    return np.array(lab.scene["points"])


def test_clicks_k_and_the_gaussian_classifier(lab):
    assert len(lab.traces("region")) == 3
    expect(lab.page.locator("#invitation")).to_contain_text("Click to add")
    assert lab.page.locator("#surface").bounding_box()["height"] >= 560

    lab.press("Clear", "Remove the test point")
    assert lab.traces("region") == []
    lab.click([-3, 1], [-3, -1], [-2, 0]).press("B").click([3, 1])
    assert (lab.drawn_at([-1, 0]), lab.drawn_at([2, 1])) == ("A", "B")
    assert (lab.ink_at([-3, 1]), lab.ink_at([3, 1]), lab.ink_at([0, 3])) == (BLUE, ORANGE, NOTHING)

    lab.type("k", 3)
    assert lab.drawn_at([2, 1]) == "A"
    expect(lab.page.locator("#remarks")).to_contain_text("“B” wins nowhere")
    lab.type("k", 6)
    expect(lab.page.locator("#remarks")).to_contain_text("Using k = 4 until there are 6 points")
    lab.click([3, -1], [2, 0], [3.5, 0])
    expect(lab.page.locator("#remarks")).not_to_contain_text("Using k")

    lab.gallery("QDA").choose("Covariance", "Shared (LDA)")
    assert (lab.drawn_at([-0.5, 3]), lab.drawn_at([0.5, -3])) == ("A", "B")
    (boundary,) = lab.traces("boundary")
    assert [x for x in boundary["x"] if x is not None] == near([0.1, 0.1], 0.2)


def test_a_unit_is_equally_long_on_both_axes_and_the_view_stays_put(pair):
    origin, corner = pair.pixel([0, 0]), pair.pixel([1, 1])
    assert corner[0] - origin[0] == pytest.approx(origin[1] - corner[1])
    view = pair.view()
    assert pair.click([4, 4]).gallery("QDA").view() == view


@pytest.mark.parametrize("tool", ["Add", "Move"])
def test_a_drag_is_one_step(pair, tool):
    pair.press(tool).drag([2, 0], [-1, 0], release=False)
    assert pair.ink_at([-1, 0]) == ORANGE
    pair.page.mouse.up()
    assert pair.settle().drawn_at([-0.8, 2]) == "B"
    assert points(pair) == near([[-2, 0], [-1, 0]])
    assert points(pair.press("Undo")) == near([[-2, 0], [2, 0]])
    assert pair.drawn_at([-0.8, 2]) == "A"


@pytest.mark.parametrize(
    ("axes", "shading"),
    [([0, 1], {}), ([0], {}), ([0, 1], {"show": {"confidence": True}, "reject": 0.3})],
)
def test_a_drag_shows_the_regions_that_its_end_leaves(visit, axes, shading):
    lab = visit(device_scale_factor=2).start_from(
        points=[[-3, 0], [0, 1], [3, 0], [-1, -2]],
        labels=[0, 1, 0, 1],
        classifiers=[{"type": "parzen"}],
        axes=axes,
        view=[[-5, 5]] * len(axes),
        **shading,
    )
    lab.page.evaluate("surface.style.opacity = 0")

    def picture():
        box = lab.page.locator(".figure").bounding_box()
        # A slow answer fades the regions, and they take a moment to come back.
        shot = lab.page.screenshot(clip=box, animations="disabled")
        return np.array(Image.open(BytesIO(shot)).convert("RGB").reduce(4), dtype=int)

    def differing(one, other):
        return (np.abs(one - other).max(axis=2) > 40).sum()

    x, y = lab.module("stage/plots.js", "it.plots[0].frame.pixel([0, 1], 1)")
    before, box = picture(), lab.page.locator("#surface").bounding_box()
    x, y = x + box["x"], y + box["y"]
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()
    lab.page.mouse.move(x + 120, y, steps=3)
    expect(lab.settle().page.locator(".sketch")).to_be_visible()
    expect(lab.page.locator(".figure")).not_to_have_attribute("data-stale")
    during = picture()
    lab.page.mouse.up()
    expect(lab.settle().page.locator(".sketch")).to_have_count(0)
    assert differing(during, picture()) < 10 < differing(before, during) / 10


def test_escape_cancels_a_gesture(pair):
    pair.drag([2, 0], [0, 3], release=False)
    pair.page.keyboard.press("Escape")
    pair.page.mouse.up()
    assert points(pair) == near([[-2, 0], [2, 0]])


def test_brush_relabel_and_erase(blank):
    blank.press("Brush").drag([-3, 0], [3, 0])
    sprayed = points(blank)
    assert len(sprayed) > 20
    assert np.abs(sprayed[:, 1]).max() < 0.6

    blank.press("B", "Relabel").drag([0, 0], [4, 0])
    relabelled = sprayed[np.array(blank.scene["labels"]) == 1]
    assert len(relabelled) > 2
    assert relabelled[:, 0].min() > -0.3

    blank.press("Erase").click(sprayed[0])
    assert len(points(blank)) == len(sprayed) - 1
    blank.drag([-4, 0], [4, 0])
    assert np.abs(points(blank)[:, 1]).min() > 0.2
    blank.press("Undo", "Undo", "Undo")
    assert blank.scene["labels"] == [0] * len(sprayed)
    assert blank.press("Undo").scene["points"] == []


def test_a_right_click_removes_a_point(pair):
    assert points(pair.click([2, 0], button="right")) == near([[-2, 0]])


def test_zoom_pan_and_fit_trace_the_regions_afresh(pair):
    def traced_across():
        xs = [x for trace in pair.traces("region") for x in trace["x"] if x is not None]
        return [min(xs), max(xs)]

    width = np.ptp(pair.view()[0])
    anchor = pair.pixel([2, 0])
    pair.page.mouse.move(*anchor)
    pair.page.mouse.wheel(0, -120)
    pair.page.wait_for_function(
        f"() => document.querySelector('.figure').layout.xaxis.range[0] > {-width / 2 + 0.5}"
    )
    assert pair.settle().pixel([2, 0]) == pytest.approx(anchor, abs=1)
    pair.press("Pan").drag([0, 0], [1, 1])
    assert pair.pixel([2, 0])[0] > anchor[0] + 40
    assert traced_across() == pair.view()[0]
    assert pair.press("Fit the view to the data").view()[0] == near([-2.32, 2.32], 0.06)
    assert traced_across() == pair.view()[0]


def test_the_keyboard_alone_adds_drags_erases_and_undoes(blank):
    def keys(*names):
        for name in names:
            blank.page.keyboard.press(name)
        return blank.settle()

    step = 40 / (blank.pixel([1, 0])[0] - blank.pixel([0, 0])[0])
    blank.page.locator("#surface").focus()
    keys("Enter", "2", "Shift+ArrowRight", "Shift+ArrowRight", "Enter")
    assert points(blank) == near([[0, 0], [2 * step, 0]])
    assert blank.scene["labels"] == [0, 1]
    keys("m", "Enter", "Shift+ArrowUp", "Enter")
    assert points(blank) == near([[0, 0], [2 * step, step]])
    expect(blank.page.locator("#readout")).to_contain_text("B at")
    keys("n", "n", "Delete")
    assert blank.scene["labels"] == [1]
    assert keys("Control+z").scene["labels"] == [0, 1]
    assert keys("Control+Shift+z").scene["labels"] == [1]
    expect(keys("?").page.get_by_role("dialog")).to_contain_text("Next or previous point")


def test_undo_covers_settings_clear_and_loading(lab):
    scenes = [lab.scene]
    slider = lab.field("k slider").bounding_box()
    lab.page.mouse.move(slider["x"] + 20, slider["y"] + 12)
    lab.page.mouse.down()
    lab.page.mouse.move(slider["x"] + 90, slider["y"] + 12, steps=5)
    lab.page.mouse.up()
    scenes.append(lab.settle().scene)
    assert scenes[-1]["classifiers"][0]["options"]["knn"]["k"] > 20
    scenes += [lab.press("Clear").scene, lab.load("Iris").scene]
    for earlier in reversed(scenes[:-1]):
        assert lab.press("Undo").scene == earlier
    expect(lab.button("Undo")).to_be_disabled()
    assert lab.press("Redo", "Redo", "Redo").scene == scenes[-1]


def test_classes_keep_their_looks_up_to_forty(pair):
    pair.press("Add a class").click([0, 3]).press("Edit the classes")
    pair.type("Name of class 3", "b")
    expect(pair.page.get_by_role("dialog")).to_contain_text("there is a class called “B” already")
    pair.type("Name of class 3", "cats").press("Remove class A", "Close")
    assert pair.scene["classes"] == [{"name": "B", "style": 1}, {"name": "cats", "style": 2}]
    assert (pair.drawn_at([-1, 3]), pair.ink_at([2, 0])) == ("cats", ORANGE)
    pair.press(*["Add a class"] * 38)
    assert len({one["style"] for one in pair.scene["classes"]}) == 40
    expect(pair.button("Add a class")).to_be_disabled()


def test_coordinates_can_be_typed(blank):
    blank.press("Points").field("New point x₁").fill("1,5")
    blank.type("New point x₂", "−1/4")
    assert blank.scene["points"] == [[1.5, -0.25]]
    blank.type("x₁ of point 1", "2e-1").choose("Class of point 1", "B")
    assert (blank.scene["points"], blank.scene["labels"]) == ([[0.2, -0.25]], [1])
    for typed, cause in [
        ("two", "not a number"),
        ("1,234", "could be 1.234 or 1234"),
        ("", "needed"),
    ]:
        expect(blank.type("x₂ of point 1", typed).page.locator("#notice")).to_contain_text(cause)
        expect(blank.field("x₂ of point 1")).to_have_value("-0.25")


def test_a_preset_changes_its_seed_only_on_request(lab):
    first = points(lab.load("Moons"))
    with lab.loading():
        lab.type("Size", 300)
    assert len(points(lab)) == 300
    assert points(lab)[:80] == near(first[:80], 0)
    with lab.loading():
        lab.type("Noise", 2)
    assert lab.scene["preset"] == {"name": "moons", "size": 300, "noise": 2, "seed": 1}
    noisy = points(lab)
    assert not np.allclose(points(lab.load("Next seed")), noisy)


def test_shading_rings_and_the_bayes_boundary(lab, ask):
    (boundary,) = lab.traces("boundary")
    lab.tick("Confidence").tick("Misclassified").tick("Bayes boundary")
    assert lab.traces("boundary")[0]["x"] == boundary["x"]
    assert np.ptp(lab.traces("confidence")[0]["z"]) >= 0.6
    assert "dash" in lab.traces("bayes")[0]["line"]

    scene = lab.scene
    labels = ["ABC"[label] for label in scene["labels"]]
    predicted = ask(
        "predict", {"points": scene["points"], "labels": labels}, queries=scene["points"]
    )
    wrong = [row for row, label in enumerate(predicted["labels"]) if label != labels[row]]
    assert wrong
    assert lab.ringed() == wrong


def test_a_click_on_the_plot_keeps_both_the_point_and_what_was_being_typed(lab):
    lab.press("Risk").field("Prior of A").fill("0.5")
    scene = lab.click([4, 2]).scene
    assert (len(scene["points"]), scene["priors"][0]) == (121, 0.5)


def test_sliding_a_presets_size_is_one_step(lab):
    before, slider = lab.scene, lab.field("Size slider").bounding_box()
    with lab.loading():
        lab.page.mouse.move(slider["x"] + 55, slider["y"] + 12)
        lab.page.mouse.down()
        lab.page.mouse.move(slider["x"] + 80, slider["y"] + 12)
        expect(lab.page.locator("#summary")).not_to_contain_text("120 points")
        lab.page.mouse.move(slider["x"] + 300, slider["y"] + 12)
        lab.page.mouse.up()
    assert len(points(lab)) == lab.scene["preset"]["size"] > 1500
    assert lab.press("Undo").scene == before
