"""The page takes all the input that was meant, and no other."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.test_decks import deck_of, edit, named, open_deck

BLUE = "#0072b2ff"
VIEW = [[-5, 5], [-5, 5]]


def near(points):
    return pytest.approx(np.array(points, dtype=float), abs=0.04)


def hold(lab, key):
    for _ in range(4):
        lab.page.keyboard.down(key)
    lab.page.keyboard.up(key)
    return lab.settle()


def test_a_double_click_or_a_held_key_acts_once(lab):
    mouse = lab.start_from(view=VIEW).page.mouse
    mouse.dblclick(*lab.pixel([1, 1]))
    assert lab.scene["points"] == near([[1, 1]])
    x, y = lab.pixel([-3, 0])
    for step in range(4):
        mouse.click(x + 7 * step, y)
    assert len(lab.scene["points"]) == 5
    mouse.dblclick(x + 10, y, button="right")
    assert len(lab.scene["points"]) == 4

    lab.page.locator("#surface").focus()
    assert len(hold(lab, "Enter").scene["points"]) == 5
    assert len(hold(lab, "Space").scene["points"]) == 6
    assert len(hold(lab, "Delete").scene["points"]) == 5
    lab.button("Add a class").focus()
    assert len(hold(lab, "Enter").scene["classes"]) == 3

    lab.press("Points").button("Remove point 1").dblclick(delay=40)
    assert len(lab.scene["points"]) == 4
    lab.press("Edit the classes").button("Remove class B").dblclick(delay=40)
    assert [one["name"] for one in lab.scene["classes"]] == ["A", "C"]


def test_a_double_click_plays_a_training(lab):
    # With no answer, the training cannot end by itself.
    lab.gallery("Perceptron").page.route("**/api/v1/model", lambda _: None)
    lab.button("Play the training").dblclick(delay=40)
    assert lab.module("stage/playing.js", "it.isPlaying()")


def test_a_double_click_does_not_fall_through_a_dialog(lab):
    before, dialog = lab.scene, lab.page.get_by_role("dialog")
    lab.button("Lessons").dblclick(delay=40)
    expect(dialog).to_be_visible()
    track = lab.field("k slider").bounding_box()
    lab.page.mouse.dblclick(track["x"] + track["width"] - 5, track["y"] + 10, delay=40)
    expect(dialog).to_be_hidden()
    # The menu's line goes at the first click, and the gallery's tile likewise.
    lab.button("Edit the classes").dblclick(delay=40)
    expect(dialog).to_be_visible()
    lab.press("Close", "Classifier: k-NN").button("k-NN").dblclick(delay=40)

    table = "x,y,kind\n0,0,a\n1,0,a\n5,5,b\n6,5,b\n"
    lab.give(table)
    lab.button("Cancel").dblclick(delay=40)
    assert lab.settle().scene == before
    lab.give(table)
    with lab.loading():
        lab.button("Load").dblclick(delay=40)
    assert len(lab.scene["points"]) == 4


def test_the_test_point_neither_hides_a_point_nor_takes_its_drag(lab):
    lab.start_from(points=[[0.08, 0]], labels=[0], query=[0, 0], view=VIEW)
    assert lab.ink_at([0.08, 0]) == BLUE
    scene = lab.drag([0.08, 0], [2, 2]).scene
    assert [*scene["points"], scene["query"]] == near([[2, 2], [0, 0]])
    scene = lab.press("Undo").drag([0, 0], [-2, 2]).scene
    assert [*scene["points"], scene["query"]] == near([[0.08, 0], [-2, 2]])


def test_what_is_carried_stays_in_hand_while_the_view_changes(lab):
    def keys(*names):
        for name in names:
            lab.page.keyboard.press(name)
        return lab.settle()

    lab.start_from(points=[[2, 1], [-3, -3], [3, 3]], labels=[0, 1, 1], view=VIEW)
    lab.page.locator("#surface").focus()
    keys("m", "n", "Enter")
    for change_view in ["+", "-", "-", "0"]:
        start = lab.scene["points"][0]
        keys(change_view, "Shift+ArrowLeft")
        moved = np.subtract(lab.pixel(lab.scene["points"][0]), lab.pixel(start))
        assert moved == pytest.approx([-40, 0], abs=1)
    assert keys("Control+z").scene["points"][0] == [2, 1]

    lab.drag([2, 1], [1, 1], release=False)
    keys("-")
    lab.page.mouse.move(*lab.pixel([-1, 2]))
    lab.page.mouse.up()
    assert lab.scene["points"][0] == near([-1, 2])


def test_a_covariance_is_typed_from_field_to_field(lab):
    lab.start_from(classifiers=[{"type": "bayes"}]).press("Type in distributions")
    for name, wait in [("A", lab.settle), ("B", lambda: None)]:
        lab.field(f"Variance of {name} in x₁").select_text()
        for entry in ["25", "2", "2", "36"]:
            lab.page.keyboard.type(entry)
            lab.page.keyboard.press("Tab")
            wait()
    typed = [one["components"][0]["covariance"] for one in lab.scene["truth"]]
    assert typed == [[[25, 2], [2, 36]]] * 2


def test_a_field_keeps_its_keys_its_draft_and_no_stale_complaint(lab):
    notice, k = lab.page.locator("#notice"), lab.field("k")
    before = lab.click([4, 2]).type("k", 7).scene
    k.press("Control+z")
    lab.press("Points").field("New point x₁").press_sequentially("12")
    for _ in range(4):
        lab.page.keyboard.press("Control+z")
    expect(lab.field("New point x₁")).to_have_value("")
    expect(k).to_have_value("7")
    assert lab.scene == before

    lab.press("Edit the classes").field("Name of class 1").fill("half a na")
    lab.page.keyboard.press("Escape")
    expect(lab.page.get_by_role("dialog")).to_be_hidden()
    k.fill("99")
    k.press("Escape")
    k.blur()
    expect(k).to_have_value("7")
    assert lab.scene == before

    for correct in [
        lambda: lab.type("k", 7),
        lambda: lab.field("k slider").press("ArrowRight"),
    ]:
        expect(lab.type("k", "seven").page.locator("#notice")).to_contain_text("not a number")
        correct()
        expect(notice).to_be_empty()

    for draft, kept in [("3", 3), ("3x", 3), ("9.", 9)]:
        k.fill(draft)
        lab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert lab.settle().k == kept
        expect(k).to_have_value(draft)
        expect(notice).to_be_empty()


def test_a_preview_begins_with_the_tool_that_a_student_gets(visit):
    lab = open_deck(visit(), deck_of(named("One", controls=["tools:erase"])))
    assert lab.ui("tool") == "erase"
    assert edit(lab).press("Add").ui("tool") == "add"
    assert lab.press("Preview").ui("tool") == "erase"
