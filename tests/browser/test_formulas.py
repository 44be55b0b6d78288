"""Formulas and formatting in a deck's text."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

LETTERS = " + ".join("abcdefghijklmnopqrstuvwxyz")
TEXTS = [
    ["It costs $5 or $10, or \\$k\\$."],
    [r"So $\mathbf{w}^\top x$, but $\alfa$ and $\text{<img src=x>}$."],
    [f"${LETTERS}$", rf"$\left({LETTERS}\right)$", rf"$$\frac{{1}}{{{LETTERS}}}$$"],
]


def open_deck(lab, texts, version=3):
    scenes = [{"slide": {"text": text}} for text in texts]
    deck = {"format": "boundary-lab-deck", "version": version, "title": "Sums", "scenes": scenes}
    with lab.loading():
        lab.give(json.dumps(deck), "deck.json")
    return lab.page.locator("#lesson")


def go_to(lab, at):
    lab.module("lessons/player/navigation.js", "it.goToScene(argument)", at)
    lab.frame()


def test_one_request_typesets_a_whole_deck(visit):
    lab, held = visit(**PHONE), []
    page = lab.page
    page.route("**/formulas", lambda route: held.append(route))
    with page.expect_request("**/formulas"):
        card = open_deck(lab, TEXTS)
    expect(card).to_contain_text("It costs $5 or $10, or $k$.")
    go_to(lab, 1)
    expect(card.locator(".awaited").first).to_have_text(r"\mathbf{w}^\top x")
    assert card.locator(".awaited").first.bounding_box()["height"] < 40

    held[0].continue_()
    expect(card.locator("math")).to_have_text(["𝐰⊤x", "<img src=x>"])
    expect(card.locator(".unread")).to_have_text(r"\alfa (\alfa is not a known command)")
    assert card.locator("img").count() == 0

    go_to(lab, 2)
    expect(card.locator(".displayed mfrac")).to_be_visible()
    assert len(held) == 1
    rights = card.locator(".piece").evaluate_all(
        "(pieces) => pieces.map((piece) => piece.getBoundingClientRect().right)"
    )
    assert max(*rights, page.evaluate("document.documentElement.scrollWidth")) <= 390


def test_a_formula_of_several_lines_is_whole_in_a_lecture(visit):
    lab = visit(viewport={"width": 1280, "height": 720}).press("Make a deck")
    wide = "$$\n\\left(" + LETTERS[:61] + "\\right)\n$$"
    lab.page.get_by_role("textbox", name="Text", exact=True).fill(f"So:\n{wide}\n\n\\$$5\n$$")
    lab.page.get_by_role("textbox", name="One thing to try").fill("First\nSecond")
    expect(lab.page.locator(".typeset .displayed math")).to_have_count(1)
    assert lab.press("Present").scene["slide"]["text"] == ["So:", wide, "\\$$5", "$$"]
    expect(lab.page.locator("#lesson .later-line")).to_have_text("Second")
    formula, card = (lab.page.locator(one).bounding_box() for one in ("#lesson math", "#lesson"))
    assert 320 < formula["x"] + formula["width"] < card["width"]


FORMATTED = [
    "**Bold $k$**, *slanted* and `x[0] * 2`. <b>No</b> [way](javascript:alert(1)).",
    "- [Notes](https://example.org/notes)",
    "- Two",
    "```python\ndef f(x):\n    return x**2\n```",
]


def test_formatting_makes_elements(visit):
    card = open_deck(visit(**PHONE), [FORMATTED], version=4)
    expect(card.locator("strong math")).to_be_visible()
    expect(card.locator("em, p code, li")).to_have_text(["slanted", "x[0] * 2", "Notes", "Two"])
    expect(card.locator("ul")).to_have_count(1)
    expect(card.locator("a")).to_have_attribute("href", "https://example.org/notes")
    expect(card).to_contain_text("<b>No</b> [way](javascript:alert(1)).")
    assert card.locator("pre").text_content() == "def f(x):\n    return x**2"


def test_an_older_deck_reads_as_it_did_until_formatting_is_turned_on(visit):
    lab = visit()
    card = open_deck(lab, [FORMATTED])
    expect(card).to_contain_text("*slanted* and `x[0] * 2`.")
    expect(card).to_contain_text("- [Notes](https://example.org/notes)")
    lab.page.reload()
    expect(card).to_contain_text("*slanted*")
    expect(card.locator(".prose")).to_have_count(0)
    lab.press("Edit this deck", "Turn formatting on")
    expect(lab.page.locator(".typeset em")).to_have_text("slanted")


@pytest.mark.long
def test_the_static_site_typesets_too(visit, site):
    card = open_deck(visit(url=site), [[r"$\boldsymbol{\mu}$"]])
    expect(card.locator("math")).to_have_text("𝝁", timeout=60_000)
