"""Errors that take several requests, from a server whose answers are cut short on their way."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.held import Held

RESUME = {"done": 2, "steps": 10}


def cut_short(lab, part, cut):
    """An ordinary request for `part` gets what `cut` leaves of it, and a resumed one is held."""

    def answer(route):
        asked = route.request.post_data_json
        if part not in asked["parts"] or "resume" in asked:
            return route.fallback()
        response = route.fetch()
        data = response.json()
        return route.fulfill(response=response, json=data | cut(data) if response.ok else data)

    lab.page.route("**/evaluate", answer)
    return Held(lab, "**/evaluate", '"resume"')


def two_folds(data):
    found = data["cross_validation"]
    return {"cross_validation": found | {"errors": found["errors"][:2]}, "resume": RESUME}


@pytest.mark.long
def test_a_comparison_says_which_figures_are_of_some_folds_only(lab):
    def of_the_tree(data):
        return two_folds(data) if data["classifier"]["type"] == "tree" else {}

    cut_short(lab, "cross_validation", of_the_tree)
    lab.load("Moons").gallery("Decision tree", "Add a plot", "QDA").press("Errors")
    cells = lab.page.locator(".side-by-side tr", has_text="10-fold").locator("td")
    expect(cells).to_have_text([re.compile(r"%2 folds$"), re.compile(r"%$")])


@pytest.mark.long
def test_a_partial_error_says_so_and_the_rest_can_be_asked_for_and_stopped(lab):
    held = cut_short(lab, "cross_validation", two_folds)
    lab.load("Moons").gallery("Decision tree")
    summary, remarks = lab.page.locator("#summary"), lab.page.locator("#remarks")
    expect(summary).to_contain_text("partial 10-fold error")
    assert not held.routes

    lab.button("Do the rest").focus()
    lab.page.keyboard.press("Enter")
    assert held.first().request.post_data_json["resume"] == RESUME
    expect(remarks.get_by_role("progressbar")).to_have_js_property("position", 0.2)
    lab.page.keyboard.press("Enter")
    expect(lab.settle().button("Do the rest")).to_be_focused()
    expect(summary).to_contain_text("partial 10-fold error")

    held.release()
    lab.page.keyboard.press("Enter")
    expect(summary).to_contain_text("· 10-fold error")
    expect(remarks).to_be_empty()


@pytest.mark.long
def test_a_curve_goes_on_by_itself_and_an_edit_starts_it_afresh(lab):
    held = cut_short(lab, "sweep", lambda _: {"sweep": None, "resume": RESUME})
    lab.load("Moons").gallery("Decision tree").button("Errors").click()
    curve = lab.page.locator(".sweep")
    expect(curve.get_by_role("progressbar")).to_be_visible()
    lab.button("Stop").click()
    expect(curve).to_contain_text("Stopped.")
    lab.settle().page.mouse.click(*lab.middle())
    expect(curve.get_by_role("progressbar")).to_be_visible()
    held.release()
    expect(curve.locator(".chart")).to_be_visible()

    # One that lacks some values is shown, and waits to be asked.
    held = cut_short(lab, "sweep", lambda _: {"resume": {"done": 0, "steps": 0}})
    lab.click((0, 0))
    expect(curve.locator(".chart")).to_be_visible()
    lab.button("Do the rest").click()
    expect(curve.get_by_role("progressbar")).to_be_visible()
    held.release()
    expect(lab.settle().button("Do the rest")).to_have_count(0)


@pytest.mark.long
def test_folds_take_the_place_of_a_leave_one_out_that_costs_too_much_without_a_word(lab):
    note = "The leave-one-out error was left out: it needs more than the 5 s of CPU allowed."
    cut_short(lab, "leave_one_out", lambda _: {"leave_one_out": None, "notes": [note, "Another."]})
    lab.load("Moons")
    expect(lab.page.locator("#summary")).to_contain_text("10-fold error")
    expect(lab.page.locator("#remarks")).to_have_text("Another.")


@pytest.mark.long
def test_the_plot_is_exported_while_a_curve_goes_on(lab):
    held = cut_short(lab, "sweep", lambda _: {"resume": RESUME})
    lab.load("Moons").gallery("Decision tree").press("Errors")
    lab.button("Do the rest").click()
    held.first()
    lab.button("Export").click()
    assert b"<svg" in lab.download("Picture as SVG")
    expect(lab.page.locator(".sweep progress")).to_be_attached()


@pytest.mark.long
def test_a_double_click_does_not_stop_what_it_began(lab):
    cut_short(lab, "cross_validation", lambda _: {"resume": RESUME})
    lab.load("Moons").gallery("Decision tree")
    # With a large table, no frame comes between the two clicks.
    lab.page.evaluate("void (window.requestAnimationFrame = (run) => setTimeout(run, 300))")
    lab.button("Do the rest").dblclick()
    assert lab.module("state/state.js", "it.answers.validation.folds[0].isGoingOn")
