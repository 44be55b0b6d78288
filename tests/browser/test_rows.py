"""The row behind a place, and rows as images."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_digits

from tests.support.browser import PHONE, Screen
from tests.support.shared import DATA

DIGITS = load_digits()
# The grey of each pixel, from the darkest at 0 to the lightest at 16.
PIXELS = """(canvas) => [...canvas.getContext("2d").getImageData(0, 0, 8, 8).data]
  .filter((_, at) => at % 4 === 0).map((red) => ((red - 20) / 235) * 16)"""
PEOPLE = {
    "version": 4,
    "features": ["Age", "Sex", "Fare"],
    "categories": [None, ["<b>female</b>", "male"], None],
    "points": [[age, sex, age % 7] for age in range(0, 80, 4) for sex in (0, 1)],
    "labels": [int(sex == 0 or age < 20) for age in range(0, 80, 4) for sex in (0, 1)],
    "classifiers": [{"type": "tree"}],
    "axes": [0, 1],
    "slice": [60, 1, 7],
}


def pixels(locator):
    return np.array(locator.evaluate(PIXELS))


def on_a_sheet(visit, ask, **options):
    """The first 400 digits, with the mean 3 as the test point."""
    X, y = DIGITS.data[:400].tolist(), DIGITS.target[:400].tolist()
    plane = ask("regions", {"points": X, "labels": y}, plane="sheet")["plane"]
    classes = [{"name": str(digit), "style": digit} for digit in range(10)]
    query = DIGITS.data[DIGITS.target == 3].mean(axis=0).tolist()
    lab = visit(**options).start_from(
        version=4,
        features=DIGITS.feature_names,
        points=X,
        labels=y,
        classes=classes,
        plane=plane,
        query=query,
    )
    return lab, np.array(plane["centres"])


def test_the_card_has_a_place_in_the_users_columns_and_keeps_a_lessons_secrets(visit):
    lab = visit()
    card = lab.page.locator(".row-card")
    lab.page.mouse.move(*lab.middle())
    expect(lab.page.locator("#readout")).not_to_be_empty()
    expect(card).to_be_hidden()

    lab.start_from(**PEOPLE)
    for place, words in [([50, 1], "A Age 50 Sex male"), ([50, 0], "B Age 50 Sex <b>female</b>")]:
        lab.page.mouse.move(*lab.pixel(place))
        assert lab.text(".row-card") == "Here" + words.replace(" ", "")
    for hidden in ("regions", "verdict"):
        lab.start_from(**PEOPLE, hide={hidden: True})
        lab.page.mouse.move(*lab.pixel([10, 1]))
        assert lab.text(".row-card") == "HereAge10Sexmale"
    lab.page.mouse.move(0, 0)
    expect(card).to_be_hidden()


def test_the_card_leaves_room_for_the_readout(visit):
    lab = visit().load("Wine")
    card, readout = lab.page.locator(".row-card"), lab.page.locator("#readout")
    lab.page.mouse.move(*lab.middle())
    box = card.bounding_box()
    assert box["y"] > lab.middle()[1]
    assert box["y"] + box["height"] <= readout.bounding_box()["y"]


@pytest.mark.long
def test_a_walk_by_pointer_or_keys_turns_one_digit_into_another_and_asks_nothing(visit, ask):
    lab, centres = on_a_sheet(visit, ask)
    card, picture = lab.page.locator(".row-card"), lab.page.locator(".row-card .image")
    places = np.linspace(centres[3], centres[8], 9)
    walk = [lab.pixel(place) for place in places]
    asked, rows, labels = len(lab.addresses), [], []
    for pixel in walk:
        lab.page.mouse.move(*pixel)
        rows.append(pixels(picture))
        labels.append(card.locator("strong").text_content())
    assert [address for address in lab.addresses[asked:] if "/api/" in address] == []
    assert labels == [lab.drawn_at(place) for place in places]
    scene = {"points": DIGITS.data[:400].tolist(), "labels": DIGITS.target[:400].tolist()}
    ends = ask("predict", scene, queries=[rows[0].tolist(), rows[-1].tolist()])["labels"]
    assert ends == [labels[0], labels[-1]] == ["3", "8"]

    x, y = lab.middle(card)
    lab.page.mouse.move(x, y)
    assert np.hypot(*np.subtract(lab.middle(card), (x, y))) > 200

    lab.page.mouse.move(0, 0)
    lab.page.locator("#surface").press("ArrowLeft")
    before = pixels(picture)
    lab.page.keyboard.press("Shift+ArrowLeft")
    assert np.abs(pixels(picture) - before).max() > 0
    said = f"Here: {card.locator('strong').text_content()}"
    expect(lab.page.locator("#readout[aria-live=polite]")).to_contain_text(said)


@pytest.mark.long
def test_a_finger_drags_the_test_point_below_its_image(visit, ask):
    lab, centres = on_a_sheet(visit, ask, **PHONE)
    place = lab.module("scene/plane.js", "it.planeOf(argument).placeOf(argument.query)", lab.scene)
    # It is held by its edge.
    path = np.linspace(lab.pixel(place), lab.pixel(centres[8]), 6) + np.array([0, 10])
    screen, card = Screen(lab.page), lab.page.locator(".row-card")
    for step, pixel in enumerate(path.tolist()):
        screen.send("touchMove" if step else "touchStart", [pixel], 0.3)
    np.testing.assert_allclose(pixels(card.locator(".image")), lab.scene["query"], atol=0.1)
    expect(card).to_have_text("Here8")
    assert card.bounding_box()["y"] < path[-1, 1]
    screen.send("touchEnd", [], 0.1)
    expect(card).to_be_hidden()
    expect(lab.page.locator(".verdict strong")).to_have_text("8")


@pytest.mark.long
def test_the_digits_working_is_in_images(visit):
    lab = visit().load("Digits")
    working = lab.page.locator("#working")

    def shown(name):
        return working.get_by_role("img", name=f"{name}, as an image of 8 by 8 pixels").first

    query = np.clip(lab.scene["query"], 0, 16)
    np.testing.assert_allclose(pixels(shown("The test point")), query, atol=0.1)
    nearest = np.linalg.norm(DIGITS.data - lab.scene["query"], axis=1).argmin()
    shown(f"No. {nearest + 1}").hover()
    for picture in (shown(f"No. {nearest + 1}"), lab.page.locator(".tip .image")):
        np.testing.assert_allclose(pixels(picture), DIGITS.data[nearest], atol=0.1)
    lab.unfold("Step by step").unfold("What would change it")
    expect(shown("Changed")).to_be_visible()
    lab.unfold("Its pixels").type("Test point pixel (1, 2)", 16)
    expect(working.locator(".verdict")).to_be_visible()
    assert pixels(shown("The test point"))[1] == 16

    working.get_by_role("button", name="Model", exact=True).click()
    for classifier in ("Naive Bayes", "LDA"):
        lab.gallery(classifier)
        mean = DIGITS.data[DIGITS.target == 7].mean(axis=0)
        np.testing.assert_allclose(pixels(shown("The mean of 7")), mean, atol=0.1)
    # A 1 has its ink where a 0 has its hole, so that pixel is blue, with little red.
    assert pixels(shown("The weights of 0 against 1"))[36] < 12


@pytest.mark.long
def test_the_letters_are_no_images_and_a_point_gives_its_own_columns(visit):
    if not (path := DATA / "tables" / "letterdata.csv").exists():
        pytest.skip("the tables are not in ../shared")
    lab = visit()
    lab.give("".join(path.read_text().splitlines(keepends=True)[:600]))
    scene = lab.load("Load").scene
    place = lab.module("scene/plane.js", "it.planeOf(argument).placeOf(argument.points[0])", scene)
    lab.page.mouse.move(*lab.pixel(place))
    own = dict(zip(scene["features"], scene["points"][0], strict=True))
    expect(lab.page.locator(".tip .cell")).to_have_count(3)
    told = lab.page.locator(".tip .cell bdi").all_text_contents()
    assert [str(own[name]) for name in told[::2]] == told[1::2]
    assert len(own) == 16
    expect(lab.page.locator(".row-card")).to_be_visible()
    expect(lab.page.locator(".image")).to_have_count(0)
