"""Data that is asked for is loaded, gives way to a later choice, or a notice says why not."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.test_decks import deck, edit, open_deck, tile
from tests.support.browser import PHONE
from tests.support.held import Held
from tests.support.server import Server

pytestmark = pytest.mark.long


def add_point(lab):
    lab.page.mouse.click(*lab.pixel(np.array(lab.view()) @ [0.9, 0.1]))


def test_the_controls_act_on_a_preset_that_is_on_its_way(visit):
    with Server() as server:
        phone = visit(url=server.url, **PHONE).load("Moons")
        phone.allow_errors("net::ERR_")
        server.stop()
        phone.button("Spirals").tap()
        expect(phone.button("Spirals")).to_have_attribute("aria-pressed", "true")
        expect(phone.page.locator("#notice")).to_contain_text("Waiting for Spirals")
        phone.field("Size").fill("400")
        phone.button("Next seed").tap()
        with phone.loading():
            server.start()
        scene = phone.scene
        assert (scene["title"], len(scene["points"])) == ("Spirals", 400)
        assert scene["preset"] == {"name": "spirals", "size": 400, "noise": 1, "seed": 2}
        expect(phone.page.locator("#notice")).to_be_empty()


def test_data_that_comes_after_a_change_is_offered(lab):
    notice, held = lab.page.locator("#notice"), Held(lab, "**/datasets/*")
    lab.button("Iris").click()
    # They would be those of the data that is about to go.
    expect(lab.field("Size")).to_have_count(0)
    add_point(lab)
    held.first()
    held.release()
    expect(notice).to_contain_text("Iris has come, but you changed this scene meanwhile")
    assert len(lab.scene["points"]) == 121
    assert lab.load("Load Iris").scene["title"] == "Iris"
    assert len(lab.press("Undo").scene["points"]) == 121

    held = Held(lab, "**/datasets/*")
    lab.button("Wine").click()
    add_point(lab)
    lab.press("Undo").type("k", 9)
    with lab.loading():
        held.release()
    assert (lab.scene["title"], lab.k) == ("Wine", 9)

    # New data has no hold-out, so this too would be lost.
    held = Held(lab, "**/presets/*")
    lab.press("Moons", "Errors").type("Hold out, %", 20)
    held.release()
    expect(notice).to_contain_text("Moons has come")
    assert (lab.scene["title"], lab.scene["holdOut"]["share"]) == ("Wine", 0.2)

    held = Held(lab, "**/lessons/*")
    lab.button("Lessons").click()
    lab.page.locator(".lesson-tile").first.click()
    add_point(lab.press("Close", "Add"))
    held.release()
    assert lab.load("Load the lesson").scene["deck"]


def test_the_last_choice_wins_and_a_failure_names_the_data(blank):
    notice, held = blank.page.locator("#notice"), Held(blank, "**/presets/*")
    blank.press("Moons", "Blank")
    expect(blank.button("Moons")).to_have_attribute("aria-pressed", "false")
    blank.press("XOR")
    assert blank.middle(blank.button("Cancel"))[1] == blank.middle(blank.button("Dismiss"))[1]
    blank.press("Cancel")
    expect(blank.button("XOR")).to_have_attribute("aria-pressed", "false")
    blank.press("Spirals").load("Iris")
    held.release()
    assert blank.press("Undo").scene["points"] == []
    expect(notice).to_be_empty()

    blank.allow_errors("status of 500")
    blank.page.route("**/datasets/*", lambda route: route.fulfill(status=500), times=3)
    blank.button("Wine").click()
    expect(notice).to_contain_text("Wine was not loaded. The server failed")
    assert blank.load("Try again").scene["title"] == "Wine"


def test_data_does_not_land_in_another_scene_of_a_deck(visit):
    lab = edit(open_deck(visit())).show_data()
    held, before = Held(lab, "**/presets/*"), [one["points"] for one in deck(lab)["scenes"]]
    lab.press("Moons")
    tile(lab, 2).click()
    expect(lab.page.locator("#notice")).to_contain_text("Moons was not loaded")
    held.release()
    assert [one["points"] for one in deck(lab.settle())["scenes"]] == before


def test_data_with_no_distributions_says_that_bayes_optimal_was_replaced(lab):
    notice = lab.gallery("Bayes optimal").load("Rare class").page.locator("#notice")
    expect(notice).to_be_empty()
    lab.load("Moons")
    expect(notice).to_contain_text("Moons has no known distributions, so QDA replaces Bayes")
    lab.press("Undo")
    expect(notice).to_be_empty()
    lab.load("Blank")
    expect(notice).to_contain_text("k-NN replaces Bayes optimal")


def test_a_slider_s_preview_goes_if_its_last_points_are_given_up(lab):
    mouse, track = lab.page.mouse, lab.field("Size slider").bounding_box()
    mouse.move(track["x"] + 0.2 * track["width"], track["y"] + track["height"] / 2)
    mouse.down()
    expect(lab.page.locator("#summary")).not_to_contain_text("120 points")
    Held(lab, "**/sample")
    mouse.up()
    lab.press("Cancel")
    expect(lab.page.locator("#summary")).to_contain_text("120 points")
    expect(lab.field("Size")).to_have_value("120")
