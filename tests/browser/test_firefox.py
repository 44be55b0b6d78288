"""The page in a second engine."""

from xml.etree import ElementTree

import pytest

from tests.support.engine import OVERTAKEN, OVERTAKING
from tests.support.firefox import PROGRAM, firefox


def button(name):
    is_named = f"(one) => (one.ariaLabel ?? one.innerText) === '{name}'"
    return f"[...document.querySelectorAll('button:enabled')].find({is_named})"


def settled_summary(tab, opening):
    return tab.wait_for(
        f"""document.querySelector("#plots[aria-busy=false]")
          && summary.innerText.startsWith("{opening}") && summary.innerText"""
    )


@pytest.mark.skipif(not PROGRAM, reason="Firefox is not installed")
def test_firefox_draws_adds_a_point_and_exports_an_svg(server, tmp_path):
    with firefox(tmp_path) as tab:
        tab.open(server.url)
        assert "leave-one-out error" in settled_summary(tab, "120 points")
        assert tab.wait_for("document.querySelectorAll('.figure .js-fill').length") == 3

        tab.click("surface")
        settled_summary(tab, "121 points")
        middle = "surface.width / 2, surface.height / 2, 1, 1"
        ink = tab.wait_for(f"[...surface.getContext('2d').getImageData({middle}).data]")
        assert bytes(ink).hex() == "0072b2ff"

        tab.click("document.querySelector('.classifier-button')")
        tab.wait_for("document.querySelectorAll('.gallery .boundary').length === 13")
        tab.click(button("LDA"))
        tab.wait_for(button("Classifier: LDA"))
        settled_summary(tab, "121 points")

        tab.click(button("Menu"))
        tab.click(button("Export"))
        tab.click(button("Picture as SVG"))
        svg = ElementTree.parse(tab.downloaded())
        assert tab.errors == []

    texts = svg.findall(".//{*}text")
    assert {"A", "B", "C", "x₁", "Test point"} <= {"".join(text.itertext()) for text in texts}
    assert svg.getroot().get("font-family") == "Helvetica, Arial, Liberation Sans, sans-serif"
    assert len(svg.findall(".//{*}use[@class='point']")) >= 121


@pytest.mark.long
@pytest.mark.skipif(not PROGRAM, reason="Firefox is not installed")
def test_firefox_runs_the_engine_and_stops_its_work(site, tmp_path):
    with firefox(tmp_path) as tab:
        tab.open(site)
        assert "leave-one-out error" in settled_summary(tab, "120 points")
        assert tab.wait_for("document.querySelectorAll('.figure .js-fill').length") == 3
        tab.click("surface")
        settled_summary(tab, "121 points")
        assert tab.wait_for(f"await {OVERTAKING}") == OVERTAKEN
        assert tab.errors == []
