"""Pictures, tables and calls, with class names that must stay text."""

import csv
import io
import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

NAMES = ["<b>&%{x}", "it's", "=1+1", '$(exit) `a` "q" \\n', "__proto__"]
FEATURES = ["<i>%{y}", "@café, m²"]


@pytest.fixture
def odd(lab):
    return lab.start_from(
        features=FEATURES,
        classes=[{"name": name, "style": style} for style, name in enumerate(NAMES)],
        points=[[0.1, 0], [1e-7, 2], [2, 1 / 3], [3, 3], [-1, 4]],
        labels=[0, 1, 2, 3, 4],
        priors=[1, 2, 1, 1, 1],
        loss=[[int(i != j) for j in range(5)] for i in range(5)],
        query=[1, 1],
    )


def test_names_stay_text_in_the_page_and_the_pictures(odd):
    assert odd.page.locator(".classes button bdi").all_text_contents() == NAMES
    assert odd.page.locator(".axes .xtitle").text_content() == FEATURES[0]
    odd.press("Export")
    svg = ElementTree.fromstring(odd.download("Picture as SVG"))
    texts = {"".join(text.itertext()) for text in svg.findall(".//{*}text")}
    assert {
        *NAMES,
        *FEATURES,
        "Test point",
        "k-NN, k = 1, Euclidean; own priors; own loss",
    } <= texts
    odd.field("Title").fill("not\x01XML\uffff")
    assert b">not XML <" in odd.download("Picture as SVG")
    png = odd.download("Picture as PNG")
    assert png[1:4] == b"PNG"
    assert int.from_bytes(png[16:20]) == pytest.approx(2400, abs=1)


def test_the_csv_is_safe_in_a_spreadsheet_and_comes_back_the_same(odd):
    before = odd.scene
    table = odd.press("Export").download("Points as CSV")
    header, *rows = csv.reader(io.StringIO(table.decode("utf-8-sig")))
    assert header == [FEATURES[0], f"'{FEATURES[1]}", "class", "class order"]
    assert rows[2][2] == "'=1+1"
    odd.press("Close").give(table)
    after = odd.load("Load").scene
    assert (after["features"], after["points"]) == (FEATURES, before["points"])
    assert [after["classes"][label]["name"] for label in after["labels"]] == NAMES


@pytest.mark.parametrize(("language", "program"), [("curl", "sh"), ("Python", sys.executable)])
def test_the_calls_reproduce_the_view(odd, language, program):
    call = (
        odd.press("Export")
        .unfold("The call that gives this view")
        .press(language)
        .field("Call")
        .input_value()
    )
    ran = subprocess.run([program], input=call.encode(), capture_output=True, check=True)
    answer = json.loads(ran.stdout)
    assert answer["classes"] == sorted(NAMES)
    assert list(answer["view"].values()) == odd.view()
    rings = [ring for polygon in answer["regions"]["it's"]["coordinates"] for ring in polygon]
    (drawn,) = (trace for trace in odd.traces("region") if trace["name"] == "it's")
    assert [x for x in drawn["x"] if x is not None] == [x for ring in rings for x, _ in ring]


def test_a_picture_of_a_comparison_holds_every_plot(lab):
    lab.gallery("k = 1, 5, 25").press("Export")
    expect(lab.button("Picture as SVG")).to_be_enabled()
    svg = lab.download("Picture as SVG").decode()
    assert all(f"k = {k}, Euclidean" in svg for k in (1, 5, 25))
    # Only the plots with none to their left name the upright axis.
    assert svg.count(">x₂<") < 3
    assert svg.count('class="point"') >= 3 * 120
