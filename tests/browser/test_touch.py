"""Fingers: what is a tap, what is a drag, and what scrolls the page."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, Screen


def expect_scrolled(page):
    """The page is then put back."""
    page.wait_for_function("() => scrollY > 40")
    page.evaluate("scrollTo(0, 0)")


def near(points):
    return pytest.approx(np.array(points, dtype=float), abs=0.1)


def test_a_swipe_scrolls_while_taps_drags_strokes_and_pinches_draw(visit):
    phone = visit(**PHONE).start_from(points=[[0, -3]], labels=[0], view=[[-5, 5], [-5, 5]])
    screen, before = Screen(phone.page), phone.scene
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390
    phone.page.evaluate("scrollTo(0, 0)")

    x, y = phone.pixel([0, -3])
    for start, rest in [(phone.pixel([3, -3]), 0), (phone.pixel([3, -3]), 0.4), ((x + 14, y), 0)]:
        screen.swipe(start, 5, -120, rest=rest)
        expect_scrolled(phone.page)
    screen.swipe(phone.pixel([-3, 3]), 120, 0)
    assert phone.scene == before

    unit = y - phone.pixel([0, -2])[1]
    screen.swipe((x, y), 0, -3 * unit)
    screen.swipe(np.add(phone.pixel([0, 0]), [14, 0]), 0, -2 * unit, rest=0.4)
    screen.swipe(np.add(phone.pixel([0, 2]), [0, 14]), 3 * unit, 0)
    assert phone.scene["points"] == near([[3, 2]])

    screen.tap(phone.pixel([-3, 0]))
    screen.tap(np.add(phone.pixel([-3, 0]), 5))
    screen.tap(phone.pixel([-2, 0]))
    assert phone.scene["points"] == near([[3, 2], [-3, 0], [-2, 0]])

    width = np.ptp(phone.view()[0])
    screen.spread(phone.pixel([0, -2]), 30, 60)
    assert np.ptp(phone.settle().view()[0]) == pytest.approx(width / 2, rel=0.03)
    assert len(phone.scene["points"]) == 3

    phone.press("Brush")
    screen.swipe(phone.middle(), 0, -120)
    assert len(phone.scene["points"]) > 12
    assert phone.page.evaluate("scrollY") == 0

    phone.press("Add a class", "Edit the classes")
    remove = phone.middle(phone.button("Remove class A"))
    screen.tap(remove)
    expect(phone.button("Remove class A")).to_be_hidden()
    screen.tap(remove)
    screen.tap((4, 400))
    expect(phone.page.get_by_role("dialog")).to_be_hidden()
    assert [one["name"] for one in phone.scene["classes"]] == ["B", "C"]


def test_a_swipe_chooses_no_plot_and_sets_no_slider(visit):
    phone = visit(**PHONE).unfold("Step by step")
    screen, slider, before = Screen(phone.page), phone.field("k slider"), phone.scene
    phone.page.evaluate("scrollTo(0, 0)")
    screen.swipe(phone.middle(slider), 6, -120)
    expect_scrolled(phone.page)
    assert phone.scene == before
    expect(slider).to_have_value("5")

    screen.tap(phone.middle(slider))
    expect(slider).not_to_have_value("5")
    tapped = phone.settle().scene
    screen.swipe(phone.middle(slider), 60, 5)
    assert 5 < tapped["classifiers"][0]["options"]["knn"]["k"] < phone.settle().k
    assert phone.press("Undo").scene == tapped

    phone.start_from(classifiers=[{"type": "knn"}, {"type": "gaussian"}])
    second = phone.page.locator(".plot").nth(1)
    screen.swipe(phone.middle(second), 0, -120)
    expect_scrolled(phone.page)
    expect(second).not_to_contain_class("chosen")
    screen.tap(phone.middle(second))
    expect(second).to_contain_class("chosen")


@pytest.mark.parametrize("controls", ["tools", ""])
def test_a_swipe_on_an_embedded_plot_scrolls_the_page_around_it(visit, server, controls):
    phone = visit(**PHONE)
    page, address = phone.page, f"{phone.link()}&embed={controls}"
    course = f"""<meta name=viewport content="width=device-width"><link rel=icon href="data:,">
        <body style="height: 3000px"><h1>A course</h1>
        <iframe src="{address}" width=370 height=700></iframe>"""
    page.route("**/course", lambda route: route.fulfill(body=course, content_type="text/html"))
    page.goto(f"{server.url}/course")
    phone.page = page.frames[1]
    before = phone.settle().scene
    x, y = phone.middle()
    # Until a new page has been painted, the browser drops its input.
    page.screenshot()

    Screen(page).swipe((x + 130, y + 110), 0, -120)
    expect_scrolled(page)
    assert phone.scene == before


def test_a_finger_turns_and_zooms_three_dimensions_and_can_scroll_past_them(visit):
    rows = [[0, 0, 0], [1, 2, 3]]
    phone = visit(**PHONE).start_from(
        features=["a", "b", "c"], points=rows, labels=[0, 1], axes=[0, 1, 2]
    )
    screen = Screen(phone.page)
    phone.page.evaluate("scrollTo(0, 0)")
    screen.swipe(phone.middle(), 0, -120)
    expect_scrolled(phone.page)
    assert phone.scene["camera"] is None

    screen.swipe(phone.middle(), 100, 20)
    turned = phone.scene["camera"]
    assert turned[0] < 0
    screen.spread(phone.middle(), 40, 80)
    closer = phone.type("k", 2).figure()["layout"]["scene"]["camera"]["eye"]
    assert list(closer.values()) == pytest.approx(np.divide(turned, 2), rel=0.03)
