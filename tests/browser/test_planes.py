"""A table of many features: its planes, and how faithful each picture says it is."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support import pictures
from tests.support.figures import Figures
from tests.support.held import Held


def body_of(scene):
    """With the settings that Wine opens on."""
    names = [one["name"] for one in scene["classes"]]
    labels = [names[label] for label in scene["labels"]]
    classifier = {"k": 5} | scene["classifiers"][0]["options"]["knn"]
    return {"points": scene["points"], "labels": labels, "classifier": classifier}


def boxed(lab):
    found = """(await import(new URL("plot/plane-marks.js", main)))
      .unfaithfulIn(it.store.scene, it.answers.planes.judged[0].answer).map(({ index }) => index)"""
    return lab.module("state/state.js", found)


def picture(lab):
    svg = pictures.preview(lab.press("Export"))
    lab.press("Close")
    return svg


def test_wine_opens_on_its_best_plane_which_holds_still(lab, ask):
    maps = []
    lab.page.on("request", lambda one: one.url.endswith("regions") and maps.append(one.post_data))
    before = lab.scene
    scene, line = lab.load("Wine").scene, lab.page.locator("#fit")
    assert all('"plane"' in body for body in maps if "proline" in body)
    found = ask("regions", body_of(scene), plane="best")
    assert scene["plane"]["weights"] == found["plane"]["weights"]
    expect(line).to_contain_text(f"Fisher's plane{found['faithful']:.0%} faithful")
    assert boxed(lab) == found["unfaithful"] != []
    assert {"flavanoids", "proline"} <= set(lab.labels())
    assert not any(mark.get("fill") == 0.06 for mark in lab.marks())

    assert scene["points"].index(scene["query"]) not in boxed(lab)
    count = len(scene["points"])
    assert (
        lab.click([-5, -5]).press("Add").click(found["places"][18]).scene["query"]
        == scene["points"][18]
    )
    lab.drag(found["places"][3], [0, -4]).type("k", 9)
    assert (lab.scene["plane"], len(lab.scene["points"])) == (scene["plane"], count)
    moved = ask("regions", body_of(lab.scene), plane=scene["plane"])["places"][3]
    assert moved == pytest.approx([0, -4], abs=0.05)
    figures = Figures(lab)
    figures.check()
    assert figures.compared["regions"] > 20

    lab.press("Hide the errors")
    assert (boxed(lab), "faithful" in line.text_content()) == ([], True)
    assert "%" not in lab.press("Hide the regions").open_menu("Plane").settle().text("#fit")
    assert lab.press(*["Undo"] * 7).scene == before
    assert lab.press("Redo").scene == scene


def test_no_feature_s_name_lies_on_another_s_arrow(lab):
    steps = {"Short": [-3, 3], "Longer": [-9, 3.5], "Other way": [10, 0]}
    marks = lab.load("Wine").module(
        "plot/plane-marks.js",
        """(async () => {
          const { frame } = (await import(new URL("stage/plots.js", main))).plots[0];
          const { scene } = (await import(new URL("state/state.js", main))).store;
          return it.featureArrows({ ...scene, plane: { arrows: argument } }, frame);
        })()""",
        [{"name": name, "step": step} for name, step in steps.items()],
    )
    leftmost = min(x for mark in marks if mark.get("fill") for x, _ in mark["path"])
    middles = {mark["text"]: mark["path"][0][0] for mark in marks if "text" in mark}
    assert max(middles["Short"], middles["Longer"]) < leftmost - 12


def test_a_point_on_a_sheet_is_under_the_pointer_until_it_lands_at_its_row_s_place(lab, ask):
    scene = lab.load("Wine").plane("Curved sheet").press("Add").scene
    start = ask("regions", body_of(scene), plane=scene["plane"])["places"][3]
    corner = np.array(lab.view()) @ [0.95, 0.05]
    colour, empty = lab.ink_at(start), lab.ink_at(corner)

    lab.drag(start, corner, release=False)
    assert lab.ink_at(corner) == colour != empty
    assert "lands here" in lab.labels()
    lab.page.mouse.up()
    place = ask("regions", body_of(lab.settle().scene), plane=scene["plane"])["places"][3]
    assert (lab.ink_at(place), lab.ink_at(corner)) == (colour, empty)
    assert "lands here" not in lab.labels()

    assert lab.press("Undo").scene["points"] == scene["points"]
    lab.drag(start, corner, release=False).page.keyboard.press("Escape")
    assert (lab.settle().scene["points"], lab.ink_at(corner)) == (scene["points"], empty)


@pytest.mark.long
def test_the_menu_the_offer_and_three_rows(lab):
    line = lab.load("Wine").page.locator("#fit")
    items = lab.open_menu("Plane").settle().page.locator(".popup .menu-item:has(.end)")
    listed = [re.fullmatch(r"(.*\D)(\d+)%", text).groups() for text in items.all_text_contents()]
    shares = [int(share) for _, share in listed]
    assert (len(shares), shares) == (7, sorted(shares, reverse=True))
    name, share = listed[3]
    assert lab.plane(name).scene["plane"] is None
    expect(line).to_contain_text(f"Slice{share}% faithful")
    assert not any(mark.get("fill") == 0.06 for mark in lab.marks())
    assert pictures.says(picture(lab), f"{share}% faithful")

    assert lab.press("Show a more faithful plane").scene["plane"]["kind"] == "fisher"
    expect(lab.button("Show a more faithful plane")).to_have_count(0)

    lab.allow_errors("422")
    lab.press("Errors").type("Hold out, %", 50).press("Through three rows…").type("Third row", 1)
    lab.button("Show the plane").click()
    expect(lab.page.locator("dialog")).to_contain_text("lie on a line")
    with lab.type("Third row", 170).loading():
        lab.button("Show the plane").click()
    assert lab.scene["plane"]["titles"] == ["From row 1 towards row 60", "Across, towards row 170"]
    assert not {0, 59, 169} & set(boxed(lab))
    assert any(np.array(lab.scene["held"])[boxed(lab)])

    lab.gallery("Logistic", "Add a plot")
    expect(lab.page.locator("figcaption .faithful")).to_have_text([re.compile(r"\d+% faith")] * 2)


@pytest.mark.long
@pytest.mark.parametrize("plane", ["Fisher's plane", "Curved sheet"])
def test_a_link_a_reload_and_an_export_give_the_same_picture(visit, plane):
    lab = visit().load("Wine").press("Close Data").plane(plane).press("Test point")
    lab.click(np.array(lab.view()) @ [0.4, 0.6])
    regions, svg, link = lab.traces("region"), picture(lab), lab.link()
    assert pictures.says(svg, re.search(r"\d+% faithful", lab.page.inner_text("#fit"))[0])
    assert bool(pictures.parts(svg, "{*}text[@class='tick']")) == (plane != "Curved sheet")
    lab.page.reload()
    for other in (lab.settle(), visit(link)):
        assert other.traces("region") == regions
        assert picture(other) == svg


@pytest.mark.long
def test_the_data_is_loaded_though_its_plane_is_late_or_refused(lab):
    held, plots = Held(lab, "**/planes"), lab.page.locator("#plots")
    lab.button("Wine").click()
    held.first()
    expect(plots).to_be_visible()
    assert (len(lab.scene["points"]), lab.traces("region")) == (178, [])
    lab.field("k").fill("7")
    lab.field("k").press("Enter")
    held.release()
    assert (lab.settle().scene["plane"]["kind"], lab.k) == ("fisher", 7)
    assert lab.press("Undo").scene["plane"]["kind"] == "fisher"

    # A plane that comes while other data is awaited is no change of the user's.
    held, data = Held(lab, "**/planes"), Held(lab, "**/datasets/wine")
    lab.button("Palmer penguins").click()
    held.first()
    lab.button("Wine").click()
    data.first()
    held.release()
    with lab.settle().loading():
        data.release()
    assert lab.scene["title"] == "Wine"

    lab.allow_errors("422")
    held = Held(lab, "**/planes")
    lab.button("Iris").click()
    held.first().fulfill(status=422, json={"field": "plane", "cause": "it would take too long"})
    held.release()
    expect(lab.page.locator("#fit")).to_contain_text(re.compile(r"Slice\d+% faithful"))
    assert len(lab.settle().traces("region")) == 3
    assert (lab.ui("tool"), lab.load("Moons").ui("tool")) == ("test", "add")


@pytest.mark.long
def test_a_table_gets_its_best_plane_when_that_can_first_be_had(lab):
    def load_without_its_plane():
        held = Held(lab, "**/planes")
        lab.show_data().button("Wine").click()
        held.first()
        return held

    def kind():
        return (lab.settle().scene["plane"] or {}).get("kind")

    held = load_without_its_plane()
    lab.page.reload()
    held.release()
    assert kind() == "fisher"

    # Undo returns to a table that was left before its plane came.
    held = load_without_its_plane()
    with lab.page.expect_request("**/planes"):
        lab.button("Iris").click()
    held.release()
    lab.settle().press("Undo")
    assert (lab.scene["title"], kind()) == ("Wine", "fisher")

    # The page gives a request up after three failures.
    lab.allow_errors("Failed to load resource")
    lab.load("Moons").page.route("**/planes", lambda route: route.abort(), times=3)
    lab.load("Wine")
    assert kind() == "fisher"

    refusal = {"status": 422, "json": {"field": "plane", "cause": "it would take too long"}}
    for is_chosen in (False, True):
        lab.load("Moons")
        held = load_without_its_plane()
        held.first().fulfill(**refusal)
        held.release()
        assert kind() is None
        if is_chosen:
            lab.slice(2, 3)
        lab.type("k", 9 + is_chosen)
        assert kind() == (None if is_chosen else "fisher")


@pytest.mark.long
def test_some_boxes_are_outlined_over_the_points_and_none_of_those_overlap(lab):
    corners = """(await import(new URL("plot/plane-marks.js", main))).unfaithfulBoxes(
      it.store.scene, it.answers.planes.judged[0].answer,
      (await import(new URL("stage/plots.js", main))).plots[0].frame,
    ).over.map(({ path }) => [path[0], path[2]])"""
    low, high = np.swapaxes(lab.load("Wine").slice().module("state/state.js", corners), 0, 1)
    overlaps = (low[:, None] < high).all(axis=2) & (high[:, None] > low).all(axis=2)
    assert 1 < len(low) == overlaps.sum() < len(boxed(lab))


def test_the_opening_test_point_leaves_a_row_that_proves_unfaithful(lab):
    held = Held(lab, "**/planes", "unfaithful")
    lab.button("Wine").click()
    route, scene = held.first(), lab.scene
    answer, first = route.fetch().json(), scene["points"].index(scene["query"])
    answer["planes"][0] |= {"unfaithful": [first], "decided": ["cultivar 1"]}
    route.fulfill(json=answer)
    held.release()
    assert scene["points"].index(lab.settle().scene["query"]) != first
