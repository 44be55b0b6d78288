"""Presenting, hiding, and a boundary of one's own."""

import math
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from boundary_lab.api.registry import SPECS
from tests.support.browser import PHONE, Screen

pytestmark = pytest.mark.long

# The visible texts that are under 18 pixels high. An index is smaller by its nature.
SMALL_TEXTS = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const small = [];
  while (walker.nextNode()) {
    const { parentElement: element, data } = walker.currentNode;
    if (!data.trim() || !element.checkVisibility() || element.closest("h1, math *, sub")) continue;
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
    if (size < 17.99) small.push([data, size]);
  }
  return small;
}"""
HIDDEN = {"verdict": True, "regions": True, "errors": True}
ALL_LAYERS = dict.fromkeys(
    ["confidence", "misclassified", "bayes", "model", "disagreement", "refits"], True
)


def bell(mean):
    return {"prior": 0.5, "components": [{"mean": mean, "covariance": [[1, 0], [0, 1]]}]}


# The fourth A lies among the Bs. The last two points are held out.
GROUPS = {
    "points": [[-2, 0], [-1, 1], [-2, -2], [1.5, 2], [2, 0], [1, -1], [2, 2.5], [0.4, 0], [3, 1]],
    "labels": [0, 0, 0, 0, 1, 1, 1, 0, 1],
    "held": [False] * 7 + [True] * 2,
    "truth": [bell([-1, 0]), bell([1, 0])],
    "view": [[-4, 4], [-4, 4]],
}


def keys(lab, *names):
    for name in names:
        lab.page.keyboard.press(name)
        lab.frame()
        lab.settle()
    return lab


def tab_to(lab, control):
    for _ in range(40):
        lab.page.keyboard.press("Tab")
        if control.evaluate("(control) => control === document.activeElement"):
            return lab
    pytest.fail("Tab does not reach it")


def change(lab, **fields):
    lab.module("state/state.js", "it.store.set(argument)", fields)
    lab.frame()
    return lab.settle()


def serious_faults(lab):
    violations = Axe().run(lab.page).response["violations"]
    return [one["id"] for one in violations if one["impact"] in ("serious", "critical")]


def test_presenting_by_keyboard(visit):
    lab = visit(viewport={"width": 1280, "height": 720})
    page, body = lab.page, lab.page.locator("body")
    change(lab, classifiers=[{"type": "tree", "options": {}}])
    keys(lab, "h", "f")
    page.wait_for_function("() => document.fullscreenElement")
    assert page.locator("#surface").bounding_box()["width"] > 1240

    def position():
        scene = lab.scene
        steps = scene["classifiers"][0]["options"].get("tree", {}).get("steps")
        return [thing for thing in HIDDEN if scene["hide"][thing]], steps

    # A click leaves the focus on the plot, and the clicker must still work.
    page.mouse.click(*lab.middle())
    seen = [position()]
    for key in ["PageDown", "ArrowRight", "ArrowDown", "PageDown", "PageDown"]:
        keys(lab, key)
        seen.append(position())
    assert seen[1:] == [(["regions", "errors"], None), (["errors"], None)] + [
        ([], steps) for steps in (None, 0, 1)
    ]
    for key, before in zip(["PageUp", "ArrowLeft"] * 3, [*seen[-2::-1], seen[0]], strict=True):
        keys(lab, key)
        assert position() == before

    keys(tab_to(keys(lab, "h"), lab.button("Panels")), "Enter")
    for name in ("Classifier", "Errors", "Model"):
        keys(tab_to(lab, page.get_by_role("checkbox", name=name)), "Space")
    keys(lab, "Escape")
    assert page.locator("#working .tabs button").all_text_contents() == ["Errors", "Model"]
    expect(page.locator("#working .chart text").first).to_be_visible()
    assert page.evaluate(SMALL_TEXTS) == []
    assert lab.press("Model").page.evaluate(SMALL_TEXTS) == []
    assert 3 <= lab.traces("boundary")[0]["line"]["width"] <= 4
    assert serious_faults(lab) == []

    # This is what Esc does in full screen.
    page.evaluate("document.exitFullscreen()")
    expect(lab.button("Present")).to_be_focused()
    assert page.evaluate(SMALL_TEXTS) != []

    page.reload()
    lab.settle().page.evaluate(
        "() => { Element.prototype.requestFullscreen = () => Promise.reject(new TypeError()); }"
    )
    lab.press("Present")
    assert page.locator("#working .tabs button").all_text_contents() == ["Errors", "Model"]
    expect(body).to_have_class(re.compile("presenting"))
    keys(lab, "Escape")
    expect(body).not_to_have_class(re.compile("presenting"))


def drawn_traces(lab, plot=0):
    return [trace for trace in lab.figure(plot)["data"] if trace.get("x") != []]


def on_screen(lab):
    """All that could hold an answer: the plot, and the words of the page with their attributes."""
    found = {
        "figure": (drawn_traces(lab), lab.figure()["layout"].get("annotations")),
        "canvas": lab.page.locator("#surface").evaluate("(canvas) => canvas.toDataURL()"),
        "status": lab.page.locator("#summary").inner_html() + lab.text("#remarks"),
    }
    for tab in ("why", "errors", "model"):
        lab.module("state/state.js", "it.setUi({ workingTab: argument })", tab)
        lab.frame()
        found[tab] = lab.settle().page.locator("#working > .stack").inner_html()
    return found


def exported(lab):
    """The shapes of the exported picture, and its words."""
    svg = lab.press("Export").download("Picture as SVG").decode()
    lab.press("Close")
    return re.findall(r' d="([^"]+)"', svg), set(re.findall(r">([^<]+)<", svg))


def test_a_hidden_answer_is_nowhere_for_any_classifier(visit):
    """If the page looks the same whatever the classifier is, it tells nothing of any."""
    lab = visit().start_from(**GROUPS, query=[0.5, 1], hide=HIDDEN, show=ALL_LAYERS)
    # A player takes some of the plot's height, so there is a first page with one and without.
    firsts = {}
    for spec in SPECS:
        options = {spec.type: {"steps": 2}} if spec.training else {}
        # The classes' Gaussians are what a boundary is worked out from, so they may stay.
        show = ALL_LAYERS | {"model": spec.type not in ("gaussian", "bayes"), "grid": False}
        change(lab, classifiers=[{"type": spec.type, "options": options}], show=show)
        page, (shapes, words) = on_screen(lab), exported(lab)
        first = firsts.setdefault(bool(spec.training), (page, shapes, words))
        assert (page, shapes) == first[:2], spec.type
        assert drawn_traces(lab) == [], spec.type
        assert not re.search("Loss|Error|%", lab.text("#player")), spec.type
        caption = lab.module("state/state.js", "it.answers.caption(it.store.scene, 0)")
        assert all(text in caption for text in words - first[2]), spec.type

    lab.page.reload()
    assert on_screen(lab.settle()) == page
    shown = on_screen(keys(lab, "h"))
    assert [part for part in page if shown[part] == page[part]] == []
    assert exported(lab)[0] != shapes


def test_each_thing_is_revealed_by_itself_and_a_link_keeps_it_hidden(visit):
    both, show = [{"type": "tree"}, {"type": "knn"}], ALL_LAYERS | {"refits": False}
    lab = visit().start_from(**GROUPS, query=[0.5, 1], show=show, classifiers=both)
    lab.press("Hide the regions", "Hide the errors", "Hide the verdict")
    link = lab.link()
    lab.page.close()
    lab = visit(link)
    lab.press("Risk")
    assert "%" not in lab.text("main")
    reveal = lab.page.locator("#summary").get_by_role

    reveal("button", name="Reveal the verdict").dblclick()
    assert lab.settle().scene["hide"] == HIDDEN | {"verdict": False}
    lab.press("Why")
    expect(lab.page.locator(".verdict")).to_be_visible()
    assert (lab.page.locator("svg.tree").count(), drawn_traces(lab)) == (0, [])

    lab.press("Errors").page.locator("#working").get_by_role("button", name="Reveal").click()
    expect(lab.page.locator("#summary")).to_contain_text("%")
    assert (drawn_traces(lab.settle(), 1), lab.ringed()) == ([], [])
    lab.gallery().page.locator(".classifier-button").click()
    lab.frame()
    maps = "it.answers.gallery.channels.filter(({ answer }) => answer?.data.regions).length"
    assert lab.settle().module("state/state.js", maps) == 0

    reveal("button", name="Reveal the regions").click()
    lab.frame()
    assert lab.settle().module("state/state.js", maps) > 9
    assert {"region", "bayes", "disagreement"} <= {one.get("meta") for one in lab.figure()["data"]}
    for name in ("One feature", "Blank"):
        assert keys(lab, "h").load(name).scene["hide"] == HIDDEN
        assert not {"region", "error"} & {one.get("meta") for one in drawn_traces(lab)}
        keys(lab, "h")


def scores(lab, row):
    return lab.page.locator("#boundary tbody tr").nth(row).locator("td").all_text_contents()


def test_a_boundary_of_one_s_own(visit):
    classifiers = [{"type": "knn", "options": {"knn": {"k": 1}}}]
    lab = visit().start_from(**GROUPS, classifiers=classifiers, hide=HIDDEN)
    bare, _ = exported(lab)
    lab.press("Straight boundary").drag([0, -3], [0, 3])
    assert (scores(lab, 0), scores(lab, 1)) == (["14.3%", "?"], ["?", "?"])
    assert len(exported(lab)[0]) > len(bare)
    assert serious_faults(lab) == []

    keys(lab, "h")
    x = lab.scene["boundary"]["lines"][0]["path"][0][0]
    least = 25 * (math.erfc((1 + x) / math.sqrt(2)) + math.erfc((1 - x) / math.sqrt(2)))
    assert scores(lab, 0) == ["14.3%", "50%", f"{least:.2f}%"]
    assert scores(lab, 1)[0] == "0%"
    assert scores(lab.press("Swap the sides"), 0)[0] == "85.7%"
    drawn = lab.press("Undo").scene["boundary"]

    # The middle handle moves it, in any view, and that is one step.
    lab.press("Zoom out").drag([0, 0], [0.7, 0])
    assert scores(lab, 0)[:2] == ["14.3%", "0%"]
    assert lab.ink_at([0.7, -2])[-2:] != "00" == lab.ink_at([0, -2])[-2:]
    assert lab.press("Undo").scene["boundary"] == drawn

    # By keyboard, a loop round the stray A.
    keys(lab, "d").page.locator("#surface").focus()
    centre = lab.pixel([sum(ends) / 2 for ends in lab.view()])
    across, down = (
        round((to - at) / 5) for to, at in zip(lab.pixel([1.5, 2]), centre, strict=True)
    )
    presses = [["Right"] * (across - 9), ["Up"] * (3 - down)]
    for way in [way for ways in presses for way in ways]:
        lab.page.keyboard.press(f"Arrow{way}")
    for key in ["Enter", *["ArrowRight"] * 11, "Shift+ArrowDown", *["ArrowLeft"] * 11]:
        lab.page.keyboard.press(key)
    keys(lab, "Shift+ArrowUp", "Enter")
    assert scores(lab, 0)[0] == "0%"
    assert lab.press("Undo").scene["boundary"] == drawn

    change(lab, axes=[0], view=[[-4, 4]])
    expect(lab.page.locator("#boundary")).to_contain_text("It was drawn on x₁ and x₂")
    lab.page.mouse.click(*lab.pixel([0.7, 0.1]))
    lab.frame()
    assert scores(lab.settle(), 0)[:2] == ["14.3%", "0%"]
    assert lab.press("Remove your boundary").scene["boundary"] is None
    expect(lab.page.locator("#boundary")).to_be_hidden()


def test_a_finger_draws_a_boundary_on_a_slice(visit):
    points = [[x, y, 9 * at] for at, (x, y) in enumerate(GROUPS["points"])]
    lab = visit(**PHONE).start_from(
        features=["x", "y", "z"], points=points, labels=GROUPS["labels"], slice=[0, 0, 0]
    )
    lab.press("Draw a boundary")
    Screen(lab.page).touch(*[[lab.pixel([0.7, y])] for y in (-1.5, -0.5, 0.5, 2)])
    assert scores(lab.settle(), 0) == ["11.1%"]
    assert lab.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
