"""Pictures of the plots, and of the charts, tables and diagrams."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from tests.support.pictures import faults, parts, preview, says, texts

pytestmark = pytest.mark.long

SHORT_TRAINING = {"network": {"epochs": 20, "steps": 10}}


def crowd(**fields):
    """Twenty classes in four features, all with long names."""
    labels = np.repeat(range(20), 3)
    centres = np.array([[at % 5, at // 5, at % 3, at % 2] for at in labels])
    points = 2 * centres + np.random.default_rng(0).normal(0, 0.3, centres.shape)
    names = [f"Iris sibirica, subspecies {at}" for at in range(19)] + ["W" * 60]
    return {
        "title": "Twenty kinds of iris, " * 7,
        "features": [f"the length of sepal {at} at flowering, in millimetres" for at in range(4)],
        "classes": [{"name": name, "style": style} for style, name in enumerate(names)],
        "points": points.tolist(),
        "labels": labels.tolist(),
    } | fields


def each_size(lab):
    for size in ("Slide", "Column", "Page"):
        yield preview(lab.press(size))


def colours(svg):
    return set(re.findall(r'(?:fill|stroke)="#(..)(..)(..)"', svg))


def test_no_text_is_cut_off_or_overprinted(lab):
    blank = lab.page.context.new_page()
    lab.page.bring_to_front()
    four = [{"type": "knn", "options": {"knn": {"k": k}}} for k in (1, 2, 3)] + [{"type": "tree"}]
    for scene in (
        crowd(classifiers=four, slice=[0, 0, 2, 1], query=[3, 3, 2, 1]),
        crowd(classifiers=four, axes=[0], query=[3, 3, 2, 1]),
        crowd(classifiers=four[3:] * 2, axes=[0, 1, 2], camera=[-1, 1, -0.6]),
    ):
        lab.start_from(**scene).press("Export")
        names = [one["name"] for one in scene["classes"]]
        titles = [scene["features"][axis] for axis in scene.get("axes", [0, 1])]
        for svg in each_size(lab):
            assert faults(blank, svg) == []
            wanted = [scene["title"], *names, *titles, "Decision tree"]
            assert [words for words in wanted if not says(svg, words)] == []
            assert len(parts(svg, "{*}use")) == 60 * len(scene["classifiers"])
            assert "<image" not in svg
        lab.press("Close")

    lab.start_from(**crowd(reject=0.3)).press("Errors").unfold("Confusion matrix")
    for svg in each_size(lab.press("Export: Confusion matrix")):
        assert faults(blank, svg) == []
        assert all(says(svg, name) for name in [*names, "Rejected"])
    twice = '<text y="9">a</text><text y="12">b</text>'
    faulty = f'<svg xmlns="http://www.w3.org/2000/svg" width="4" height="99">{twice}</svg>'
    assert {"a is cut off", "b overprints a"} <= set(faults(blank, faulty))


def test_black_and_white_tells_twenty_classes_apart(lab):
    nearest = [{"type": "knn", "options": {"knn": {"k": k}}} for k in (3, 1)]
    scene = crowd(classifiers=nearest, reject=0.3, show={"disagreement": True})
    lab.start_from(**scene).press("Export")
    assert any(len(set(colour)) > 1 for colour in colours(preview(lab)))
    svg = preview(lab.tick("Black and white"))
    assert all(len(set(colour)) == 1 for colour in colours(svg))

    def look(element):
        return re.sub(r"figure-clip-\d+", "", ElementTree.tostring(element, encoding="unicode"))

    keys = [entry[0] for entry in parts(svg, "{*}g[@class='legend']/{*}g/{*}g")]
    assert texts(svg)[-2:] == ["Rejected", "Disagreement"]
    assert len({look(key[0]) for key in keys[:20]}) == 20
    hatchings = [key.find(".//{*}path[@class='hatching']") for key in keys]
    assert hatchings.pop(-2) is None
    assert len({look(hatching) for hatching in hatchings}) == 21
    # The second plot rejects nothing, so each class has a region there.
    regions = parts(svg, "{*}g[@class='region']")[-20:]
    assert all(region.find(".//{*}path[@class='hatching']") is not None for region in regions)


def test_a_picture_shows_the_points_in_their_regions_at_its_size(visit):
    scene = {"title": "Two <b>", "points": [[-3, 3], [3, -3]], "labels": [0, 1]}
    lab = visit(color_scheme="dark").start_from(**scene).press("Export")
    for size, millimetres in {"Slide": 338.67, "Page": 170, "Column": 85}.items():
        assert ElementTree.fromstring(preview(lab.press(size))).get("width") == f"{millimetres}mm"
    with lab.page.expect_download() as download:
        lab.press("Picture as PNG")
    assert download.value.suggested_filename == "two-b-k-nn.png"
    pixels = np.asarray(Image.open(download.value.path()).convert("RGB"))
    assert pixels[0, 0].tolist() == [255, 255, 255]
    plot = pixels[: int(0.85 * len(pixels))]
    blue, orange = (
        np.argwhere((plot == colour).all(axis=2)).mean(axis=0).astype(int)
        for colour in ([0, 114, 178], [230, 159, 0])
    )
    # Equal units: as far down as across.
    assert orange[0] - blue[0] == pytest.approx(orange[1] - blue[1], abs=3)
    assert orange[0] > blue[0]
    (red, _, pale_blue), (pale_red, _, little) = (pixels[y, x - 80] for y, x in (blue, orange))
    assert (red < pale_blue, pale_red > little) == (True, True)

    lab.field("Title").fill("../Fig. 3: <é>")
    with lab.page.expect_download() as download:
        lab.press("Picture as SVG")
    assert download.value.suggested_filename == "fig-3-é.svg"
    assert "../Fig. 3: <é>" in texts(download.value.path().read_text(encoding="utf-8"))


def printed(lab, path):
    """Presses PDF, and has Chromium print what the browser's dialog would be given."""
    lab.page.evaluate("() => { window.print = () => { window.wasPrinted = true; }; }")
    assert lab.press("Picture as PDF").page.evaluate("window.wasPrinted")
    lab.page.pdf(path=path, prefer_css_page_size=True)
    return lambda *command: subprocess.run(
        [*command, path, *["-"] * (command[0] == "pdftotext")], capture_output=True, check=True
    ).stdout.decode()


@pytest.mark.skipif(not shutil.which("pdfimages"), reason="Poppler is not installed")
@pytest.mark.parametrize("home", ["static"], indirect=True)
def test_an_embedded_page_prints_one_page_of_vectors(visit, server, home, tmp_path):
    link = visit(url=server.url).tick("Confidence").link().replace(server.url, home)
    embedded = visit(f"{link}&embed=switches", color_scheme="dark")
    embedded.press("View", "Export", "Column").tick("Black and white")
    poppler = printed(embedded, tmp_path / "figure.pdf")
    info = dict(line.split(":", 1) for line in poppler("pdfinfo").splitlines())
    assert (info["Title"].strip(), int(info["Pages"])) == ("blobs-k-nn", 1)
    picture = ElementTree.fromstring(preview(embedded))
    points = [float(picture.get(side)[:-2]) * 72 / 25.4 for side in ("width", "height")]
    assert [float(side) for side in info["Page size"].split()[:3:2]] == pytest.approx(points, abs=1)
    assert len(poppler("pdfimages", "-list").splitlines()) == 2
    assert parts(preview(embedded), "{*}path[@class='shading']")
    words = poppler("pdftotext")
    assert "k-NN, k = " in words
    assert "Export" not in words

    embedded.press("Close").page.pdf(path=tmp_path / "figure.pdf")
    assert "leave-one-out" in poppler("pdftotext")
    assert embedded.page.title() == "Boundary Lab"


def test_charts_tables_and_diagrams_export_the_same_in_a_dark_page(visit):
    lab = visit().show_data().load("Moons")
    blank = lab.page.context.new_page()
    lab.page.bring_to_front()

    def exported(name):
        lab.page.emulate_media(color_scheme="dark")
        svg = lab.settle().press(f"Export: {name}").download("Picture as SVG").decode()
        lab.page.emulate_media(color_scheme="light")
        lab.frame()
        assert preview(lab.settle()) == svg
        assert faults(blank, svg) == []
        assert name in texts(svg)
        lab.press("Close")
        return svg

    lab.press("Errors")
    for title in ("Confusion matrix", "Learning curve", "ROC curve"):
        lab.unfold(title)
    assert {"Training", "Leave-one-out", "k = 5"} <= set(texts(exported("Error against k")))
    assert says(exported("Error against the number of training points"), "Training points")
    area = re.search(r"The area is ([\d.]+),", lab.page.locator("#working").text_content())[1]
    assert says(exported("ROC curve"), f"is positive, area {area}")
    cells = lab.page.get_by_role("group", name="Confusion matrix").locator("tbody td")
    assert texts(exported("Confusion matrix"))[7:11] == cells.all_text_contents()

    lab.gallery("Decision tree").press("Model")
    questions = [text for text in lab.page.locator(".tree text").all_text_contents() if "≤" in text]
    assert set(questions) <= set(texts(exported("The tree")))
    assert len(questions) > 2
    lab.press("Export: The tree").tick("Black and white")
    bars = [bar.get("fill") for bar in parts(preview(lab), "{*}rect[@height='3']")]
    assert set(bars) == {"#000000", "#b3b3b3"}
    lab.tick("Black and white").press("Close")
    lab.start_from(**lab.scene | {"classifiers": [{"type": "network", "options": SHORT_TRAINING}]})
    assert {"Inputs", "Layer 1", "Classes"} <= set(texts(exported("The network")))
    printed = preview(lab.press("Export: The network").tick("Black and white"))
    assert says(printed, "Dashed weights are below 0")
    assert parts(printed, "{*}path[@stroke-dasharray='3, 2']")
    lab.tick("Black and white").press("Close")
    assert {"Loss", "Training error", "Epoch"} <= set(texts(exported("The training")))
    with lab.page.expect_download() as download:
        lab.press("Export: The training", "Picture as PNG")
    with Image.open(download.value.path()) as image:
        assert image.size == (2400, 1350)


def test_what_is_hidden_is_not_in_a_picture(lab):
    scene = lab.scene | {"classifiers": [{"type": "knn"}, {"type": "gaussian"}]}
    scene["show"] |= {"misclassified": True, "confidence": True}
    marks = ('class="region"', 'class="boundary"><', 'class="shading"', "Misclassified", " error ")
    for is_hidden in (False, True):
        lab.start_from(**scene | {"hide": dict.fromkeys(scene["hide"], is_hidden)})
        svg = preview(lab.press("Export"))
        assert [mark in svg for mark in marks] == [not is_hidden] * len(marks)
        assert len(parts(svg, "{*}use")) == 240
        lab.press("Close")
