"""What was typed takes effect before the next press, and an error about it goes with its field."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, Screen

# As in Safari on a phone, where a tap on a button does not move the focus.
KEEP_FOCUS = """addEventListener("mousedown", (event) => {
  if (event.target.closest("button")) event.preventDefault();
})"""


@pytest.fixture(params=["mouse", "touch", "touch that keeps the focus", "keyboard"])
def user(request, visit):
    """A tab, and a function that presses a control with no pause."""
    lab = visit(**(PHONE if "touch" in request.param else {})).show_data()
    if "focus" in request.param:
        lab.page.evaluate(KEEP_FOCUS)

    def press(control):
        if request.param == "keyboard":
            control.press("Space")
        elif request.param == "mouse":
            control.click()
        else:
            control.tap()

    return lab, press


def test_a_press_builds_on_what_was_typed_just_before(user):
    lab, press = user
    lab.field("Size").fill("300")
    press(lab.button("Next seed"))
    expect(lab.field("Seed")).to_have_value("2")
    expect(lab.page.locator("#summary")).to_contain_text("300 points")

    lab.press("Errors").type("Hold out, %", 10).field("Hold out, %").fill("30")
    press(lab.button("Hold out other points (seed 1)"))
    assert lab.scene["holdOut"] == {"share": 0.3, "seed": 2}

    lab.press("Risk").field("Prior of A").fill("0.5")
    press(lab.page.get_by_role("checkbox", name="Reject when in doubt"))
    assert (lab.scene["priors"][0], lab.scene["reject"]) == (0.5, 0.25)


def test_a_finger_on_a_slider_comes_after_what_was_typed(visit):
    phone = visit(**PHONE).load("Iris").slice(2, 3)
    screen, names = Screen(phone.page), phone.scene["features"]

    def tap_slider(name):
        slider = phone.field(f"{name} slider")
        slider.evaluate("(slider) => slider.scrollIntoView({ block: 'end' })")
        box = slider.bounding_box()
        screen.tap((box["x"] + 0.2 * box["width"], box["y"] + box["height"] / 2))
        phone.settle().frame()

    phone.field(names[0]).fill("7")
    tap_slider(names[1])
    assert phone.scene["slice"][0] == 7
    assert phone.scene["slice"][1] < 2.8

    phone.field(names[0]).fill("7.5")
    tap_slider(names[0])
    moved = phone.scene["slice"][0]
    assert moved < 5.5
    assert float(phone.field(names[0]).input_value()) == moved


def test_a_control_holds_still_under_a_slow_click_that_leaves_a_field(lab):
    mouse = lab.gallery("Parzen").page.mouse
    # A width that is set gets a line more, with the way back to the default.
    lab.page.locator("#classifier input.number").first.fill("0.7")
    mouse.move(*lab.middle(lab.page.locator("#classifier summary")))
    mouse.down()
    for _ in range(3):
        lab.frame()
    mouse.up()
    expect(lab.page.locator("#classifier details")).to_have_js_property("open", True)
    expect(lab.page.locator("#classifier")).to_contain_text("Back to the default")


def test_an_error_goes_with_its_field(lab):
    notice = lab.page.locator("#notice")
    for field, leave in [
        ("Seed", lambda: lab.load("Next seed")),
        ("Noise", lambda: lab.load("XOR")),
        ("Size", lambda: lab.press("Points")),
        ("New point x₁", lambda: lab.press("Close Data")),
        ("k", lambda: lab.gallery("QDA")),
    ]:
        lab.type(field, "abc").tick("Gridlines")
        expect(notice).to_contain_text(f"{field}: “abc” is not a number")
        leave()
        expect(notice).to_be_empty()

    lab.press("Edit the classes").type("Name of class 1", "B")
    expect(lab.page.get_by_role("dialog")).to_contain_text("a class called “B” already")
    lab.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    lab.frame()
    lab.frame()
    assert lab.ui("notice") is None

    # One press both gives the error and takes its field away, and the error must still be read.
    lab.press("Risk").field("Prior of A").fill("2")
    lab.button("Why").click()
    expect(lab.field("Prior of A")).to_have_count(0)
    expect(notice).to_contain_text("Prior of A: it must be")
    lab.page.keyboard.press("a")
    expect(notice).to_be_empty()


def test_a_true_prior_leaves_the_priors_of_the_risk_tab(lab):
    priors = lab.gallery("Bayes optimal").press("Risk").type("Prior of A", 0.6).scene["priors"]
    scene = lab.type("True prior of A", 0.1).scene
    assert (scene["priors"], scene["truth"][0]["prior"]) == (priors, 0.1)
    expect(lab.page.locator("#classifier")).to_contain_text("Decisions follow those in the Risk")
