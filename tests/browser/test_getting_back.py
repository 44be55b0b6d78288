"""One's own work, a problem set, a given name and a lecture's panels are all found again."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_decks import deck_of, edit, named, open_deck
from tests.browser.test_presenting import keys
from tests.browser.test_recent import listed, moved, reload, reopen
from tests.support.browser import PHONE

pytestmark = pytest.mark.long

LEAVE = "Leave the lesson, and keep this scene"


def follow(lab, link):
    moved(lab, lambda: lab.page.goto(link))
    return lab


def offer(lab):
    """The notice, once the page has read the entries, which it asked for first."""
    lab.module("storage/database.js", "it.readEntries()")
    return lab.ui("notice")


def rename(lab, old, new):
    lab.press("Recent", f"Rename {old}").type("Name", new).button(f"Rename {new}").wait_for()
    return lab.press("Close")


def saved_file(lab):
    lab.button("Share").click()
    with lab.page.expect_download() as download:
        lab.button("Save as a file").click()
    lab.press("Close")
    return download.value.suggested_filename, json.loads(Path(download.value.path()).read_bytes())


def test_back_to_my_work_passes_over_links_and_untouched_presets(lab, visit):
    first, second = (lab.load(name).link() for name in ("Moons", "XOR"))
    # So far there is only a preset, and then a link with another k.
    assert offer(follow(lab, first)) is None
    assert offer(follow(lab.type("k", 9), second)) is None

    own = lab.load("Blank").click([0, 0]).scene
    assert "shared scene" in offer(follow(lab.load("Spirals"), first))["text"]
    lab.type("k", 3)
    assert moved(lab, lab.button("Back to my work").click) == own
    follow(follow(lab, first).type("k", 7), second).type("k", 7)
    assert moved(lab, lab.button("Back to my work").click) == own

    other = visit(first, beside=lab.load("Rays")).type("k", 11)
    assert moved(other, other.button("Back to my work").click) == own
    # Points that were drawn on a link's scene are one's own.
    drawn = follow(other, first).click([0, 0]).scene
    assert moved(follow(other, second), other.button("Back to my work").click) == drawn


def test_a_problem_set_outlasts_the_card_s_cross(visit):
    link = open_deck(visit()).link()
    student = visit(link, **PHONE)
    student.press(LEAVE)
    expect(student.page.locator("#notice")).to_contain_text("“Week 3” is kept under Recent")
    assert "Week 3" in listed(student)
    assert moved(student, student.page.go_back)["deck"]["title"] == "Week 3"

    reload(student.press("Next").type("k", 1))
    assert (student.page.url, student.k) == (link, 1)
    reload(student.press(LEAVE).load("Moons"))
    back = moved(student, student.page.go_back)
    assert (student.page.url, back["deck"]["at"]) == (link, 1)

    # Another visit adds no second entry, and other work does not remove the one.
    later = visit(link, beside=student).press("Next").type("k", 3).press(LEAVE).load("XOR")
    assert [name for name in listed(later) if name.startswith("Week")] == ["Week 3"]
    assert reopen(later, "Week 3").k == 3


def test_a_name_from_recent_is_in_the_header_and_the_file(lab):
    header = lab.page.locator(".data-button")
    rename(lab.load("Moons").type("k", 3).type("k", 5), "Moons", "Week 1").press("Undo")
    expect(header).to_contain_text("Week 1")
    name, stored = saved_file(lab)
    assert (name, stored["title"], lab.k) == ("Week 1.json", "Week 1", 3)

    rename(lab.load("XOR"), "Week 1", "Week 2").press("Undo")
    expect(header).to_contain_text("Week 2")
    rename(reload(lab).load("XOR"), "Week 2", "Week 3")
    rename(reload(lab).load("Rays"), "Week 3", "Week 4")
    expect(reopen(lab, "Week 4").page.locator(".data-button")).to_contain_text("Week 4")

    title = lab.press("Make a deck").field("Title of the deck")
    expect(title).to_have_value("Week 4")
    rename(lab, "Week 4", "Week 5")
    expect(title).to_have_value("Week 5")
    reload(lab.type("Title of the deck", "Week 6"))
    assert (saved_file(lab)[0], listed(lab)[0]) == ("Week 6.json", "Week 6")


def test_a_renamed_deck_keeps_its_answers(visit):
    lab = rename(edit(open_deck(visit())), "Week 3", "Neighbours")
    _, stored = saved_file(lab)
    assert (stored["title"], stored["id"]) == ("Neighbours", "Week 3")


def test_a_panel_that_is_ticked_in_a_lecture_joins_those_that_were_prepared(visit):
    prepared = [[], ["model"], ["errors"], ["model"], []]
    scenes = [named("Scene") | {"present": panels} for panels in prepared]
    lab = open_deck(visit(), deck_of(*scenes)).press("Present")

    def tick(panel):
        lab.open_menu("Panels").tick(panel)

    def panels_of_next():
        return set(keys(lab, "PageDown").scene["present"])

    tick("Errors")
    assert [panels_of_next() for _ in range(2)] == [{"model", "errors"}, {"errors"}]
    assert panels_of_next() == {"model", "errors"}
    tick("Errors")
    assert panels_of_next() == set()
