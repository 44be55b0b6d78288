"""The labs, done on a phone: on a server that has the engine, and on the static site."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.server import Server

pytestmark = pytest.mark.long


@pytest.fixture
def hosted(engine_folder):
    with Server(engine=engine_folder) as server:
        yield server.url


def do_lab(lab, first_mistake):
    page, steps = lab.page, lab.scene["deck"]["scenes"]
    editor = page.get_by_label("Your code", exact=True)
    outcome = page.locator(".code-outcome .code-note")
    check = page.get_by_role("button", name="Check", exact=True)

    check.click()
    expect(outcome).to_contain_text(first_mistake)
    assert len(lab.settle().scene["points"]) <= 8 < len(steps[0]["points"])
    written = editor.input_value()
    for at, step in enumerate(steps):
        heading = f"Step {at + 1} of {len(steps)}: {step['slide']['name']}"
        expect(page.locator("#lesson h2").first).to_have_text(heading)
        expect(editor).to_have_value(written)
        if question := step["slide"]["question"]:
            written = f"{question['code']['solution']}# mine\n"
            editor.fill(written)
            check.click()
            expect(outcome).to_contain_text("The code agrees with the textbook")
            expect(page.locator(".question .verdict")).to_have_attribute("data-state", "right")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.locator(".card-foot .next").click()
    asked = len(steps) - 1
    expect(page.locator(".hand-in")).to_contain_text(f"{asked} of {asked} right")


def do_last_question(lab):
    """Its solution builds on all the others, and each check costs a start of Python."""
    page, steps = lab.page, lab.scene["deck"]["scenes"]
    page.locator(".dot").nth(len(steps) - 2).click()
    expect(page.locator("#lesson h2").first).to_contain_text(steps[-2]["slide"]["name"])
    page.get_by_label("Your code", exact=True).fill(
        steps[-2]["slide"]["question"]["code"]["solution"]
    )
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator(".code-outcome .code-note")).to_contain_text("agrees with the textbook")
    expect(page.locator(".question .verdict")).to_have_attribute("data-state", "right")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_labs_on_a_server(visit, hosted):
    lab = visit(url=hosted, **PHONE)
    do_lab(lab.lesson("28"), "The distance is Manhattan")
    do_last_question(lab.lesson("29"))


def test_labs_on_the_static_site(visit, site):
    lab = visit(url=site, **PHONE)
    do_lab(lab.lesson("30"), "The code differs from the textbook")
    do_last_question(lab.lesson("31"))
