"""Your code as a student and a teacher meet it. Whatever runs code is in the long tier."""

import csv
import io
import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE

KNN = """import numpy as np


def classify(X, y, queries):
    distances = np.linalg.norm(queries[:, None] - X, axis=2)
    votes = y[distances.argsort(axis=1)[:, :3]]
    counts = (votes[:, :, None] == votes[:, None]).sum(axis=2)
    return votes[np.arange(len(votes)), counts.argmax(axis=1)]
"""
TWO_VOTE, FOUR_VOTE = (KNN.replace(":3]", f":{k}]") for k in (2, 4))


def step(starter, k=3, **slide):
    question = {"text": f"Let {k} vote.", "code": {"solution": KNN}, "explanation": "They vote."}
    return {
        "points": [[1, 2], [2, 0.5], [3, 3.5], [6, 5], [5, 2.5], [2.5, 2]],
        "labels": [0, 0, 0, 1, 1, 1],
        "classifiers": [
            {"type": "code", "options": {"code": {"source": starter}}},
            {"type": "knn", "options": {"knn": {"k": k}}},
        ],
        "show": {"disagreement": True},
        "slide": {"question": question, "controls": ["tools:add"]} | slide,
    }


def open_lab(lab):
    scenes = [step(TWO_VOTE), step("# four\n", k=4, carriesCode=True)]
    deck = {"format": "boundary-lab-deck", "version": 4, "title": "Lab", "scenes": scenes}
    with lab.loading():
        lab.give(json.dumps(deck), "lab.json")
    return lab


def editor(lab, name="Your code"):
    return lab.page.get_by_role("textbox", name=name, exact=True)


def outcome(lab):
    return expect(lab.page.locator(".code-outcome"))


def source(lab):
    return lab.scene["classifiers"][0]["options"]["code"]["source"]


def choose_from_menu(lab, words):
    lab.open_menu("Code menu").page.locator(".popup .menu-item", has_text=words).first.click()


def saved(lab):
    """Waits until the autosave has the scene on screen."""
    lab.module(
        "storage/autosave.js",
        """new Promise(function look(done) {
          if (it.current.saved === it.current.scene) done();
          else setTimeout(look, 20, done);
        })""",
    )
    lab.module("storage/database.js", "it.readEntries()")
    return lab


def test_the_editor_indents_takes_every_key_and_can_be_left(visit):
    lab = visit().gallery("Your code")
    field, keys = editor(lab), lab.page.keyboard
    expect(lab.page.locator(".code-status")).to_contain_text("scripts/run")
    expect(lab.button("Run")).to_be_disabled()
    before = lab.scene

    field.fill("")
    keys.type("def f(x):\nif x:\nreturn 1\nh = 2?\n")
    for key in ("Tab", "Backspace", "Backspace", "0"):
        keys.press(key)
    typed = "def f(x):\n    if x:\n        return 1\n    h = 2?\n0"
    expect(field).to_have_value(typed)
    expect(lab.page.locator(".code-field .keyword")).to_have_text(["def", "if", "return"])
    assert lab.scene | {"classifiers": 0} == before | {"classifiers": 0}
    assert (source(lab), lab.ui("isPresenting"), lab.ui("tool")) == (typed, False, "add")

    keys.press("Control+a")
    keys.press("Tab")
    expect(field).to_have_value("    " + typed.replace("\n", "\n    "))
    keys.press("Control+z")
    expect(field).to_have_value(typed)

    keys.press("Escape")
    keys.press("Tab")
    expect(field).not_to_be_focused()
    # Whoever only tabs through the page is not caught.
    keys.press("Shift+Tab")
    expect(field).to_be_focused()
    keys.press("Shift+Tab")
    expect(lab.button("Code menu")).to_be_focused()


def test_pasted_lines_all_take_the_indent(visit):
    lab = visit().gallery("Your code")
    field, keys = editor(lab), lab.page.keyboard
    field.fill("y = x\nreturn y")
    keys.press("Control+a")
    keys.press("Control+x")
    keys.type("def f(x):\n")
    keys.press("Control+v")
    expect(field).to_have_value("def f(x):\n    y = x\n    return y")
    assert source(lab) == field.input_value()


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_the_text_stays_over_its_coloured_copy(visit, device):
    lab = visit(**device).gallery("Your code")
    editor(lab).fill("x = 1\n" * 60)
    lab.page.keyboard.type("long = " + "1 + " * 30)
    scrolled = "(one) => [one.scrollLeft, one.scrollTop]"
    assert editor(lab).evaluate(scrolled) == [0, 0]
    assert lab.page.locator(".code-field").evaluate(scrolled)[0] > 0
    assert lab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_reference_is_named_in_full_on_a_phone(visit):
    lab = visit(**PHONE).gallery("Your code")
    menu = lab.field("Check against")
    width = menu.bounding_box()["width"]
    menu.evaluate("(one) => Object.assign(one.style, { width: 'auto', flex: 'none' })")
    assert menu.bounding_box()["width"] <= width

    caption = open_lab(lab).page.locator(".reference")
    expect(caption).to_contain_text("k = 3")
    assert caption.evaluate("(one) => one.scrollWidth <= one.clientWidth")


def test_typed_code_is_never_lost(visit):
    lab = visit().gallery("Your code")
    starter = source(lab)
    editor(lab).fill("# mine")
    lab.page.keyboard.type(", typed")
    mine = "# mine, typed"

    expect(editor(lab.press("Undo"))).to_have_value(starter)
    expect(editor(lab.press("Redo"))).to_have_value(mine)
    expect(editor(lab.gallery("Decision tree"))).to_have_count(0)
    expect(editor(lab.gallery("Your code"))).to_have_value(mine)
    expect(editor(lab.load("Moons").load("Iris"))).to_have_value(mine)
    expect(editor(visit(lab.link()))).to_have_value(mine)
    editor(lab).press("Control+End")
    lab.page.keyboard.type(" on")
    expect(editor(saved(lab).open())).to_have_value(f"{mine} on")

    # Nothing in the scene or its history has it after this.
    saved(lab.press("Close the plot of Your code")).open().gallery("Your code")
    expect(editor(lab)).to_have_value(starter)
    choose_from_menu(lab, "1 line")
    expect(editor(lab)).to_have_value(f"{mine} on")


def test_downloaded_code_is_opened_again(visit):
    lab = visit().gallery("Your code")
    editor(lab).fill(KNN)
    with lab.page.expect_download() as download:
        choose_from_menu(lab, "Download")
    name, content = download.value.suggested_filename, download.value.path().read_bytes()

    other = visit()
    points = other.scene["points"]
    other.give(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"), name)
    expect(editor(other)).to_have_value(KNN)
    assert (source(other), other.scene["points"]) == (KNN, points)
    assert other.module("pyodide/your-code.js", "it.codeRun().source") is None
    other.give("#" * 20_001, name)
    expect(other.page.locator("#notice")).to_contain_text("more than 20,000 characters")
    assert source(other) == KNN

    open_lab(lab).press("Show the answer").give("# mine", name)
    expect(editor(lab)).to_have_value("# mine")
    assert lab.scene["slide"]["question"]["code"]["solution"] == KNN
    lab.page.locator("#notice").get_by_role("button", name="Undo").click()
    expect(editor(lab)).to_have_value(TWO_VOTE)


def test_the_editor_keeps_the_page_keys_while_presenting(visit):
    lab = open_lab(visit()).press("Next", "Present")
    editor(lab).fill("# live")
    before = lab.scene
    for key in ("PageUp", "PageUp", "PageDown"):
        lab.page.keyboard.press(key)
        assert lab.scene == before
    editor(lab).blur()
    lab.page.keyboard.press("Shift+PageUp")
    assert lab.scene["deck"]["at"] == 0


def test_a_deck_keeps_the_code_of_each_step(visit):
    lab = open_lab(visit())
    expect(editor(lab.press("Next"))).to_have_value("# four\n")
    editor(lab.press("Back")).fill("# first")
    expect(editor(lab.press("Reset this step").press("Undo"))).to_have_value("# first")
    expect(editor(lab.press("Next"))).to_have_value("# first")
    editor(lab).fill("# second")
    expect(editor(open_lab(lab.open()))).to_have_value("# first")

    lab.press("Show the answer")
    expect(editor(lab, "Solution")).to_have_value(KNN)
    expect(editor(lab, "Solution")).not_to_be_editable()
    expect(editor(lab.press("Your code"))).to_have_value("# first")
    expect(editor(lab.press("Next"))).to_have_value("# second")
    choose_from_menu(lab, "Use the starter")
    expect(editor(lab)).to_have_value("# four\n")
    lab.page.locator("#notice").get_by_role("button", name="Undo").click()
    expect(editor(lab)).to_have_value("# second")


def test_a_teacher_sets_a_code_question(visit):
    lab = visit().press("Make a deck", "Add a question", "Code")
    lab.field("Question").fill("Let three vote.")
    editor(lab).fill("# starter")
    editor(lab.press("Solution"), "Solution").fill(KNN)
    lab.tick("Tied votes may go either way").press("Number", "Code")
    assert lab.scene["slide"]["question"]["code"] == {"solution": KNN, "ties": "any"}
    assert not any(lab.scene["hide"].values())

    student = visit(lab.link())
    expect(student.page.locator(".question")).to_contain_text("Let three vote.")
    expect(student.page.locator(".reference")).to_contain_text("k-NN, k = 3")
    expect(editor(student)).to_have_value("# starter")
    expect(student.button("Solution")).to_have_count(0)


@pytest.mark.long
def test_code_is_run_mended_and_checked(visit, site):
    lab = visit(url=site).gallery("Your code")
    status = expect(lab.page.locator(".code-status"))
    assert lab.traces("region")
    own = lab.scene["points"]

    editor(lab).fill(KNN.replace("    votes =", "    print('<b>', X.shape)\n    votes = oops +"))
    status.to_contain_text("Changed since the last Run")
    assert lab.settle().traces("region")
    lab.page.keyboard.press("Control+Enter")
    outcome(lab).to_contain_text("NameError")
    expect(lab.page.locator(".printed")).to_contain_text("<b> (120, 2)")
    expect(lab.page.locator(".faulty")).to_contain_text("oops")
    lab.button("Line 7").click()
    lab.page.keyboard.type("  # here")
    assert source(lab).splitlines()[6].endswith("# here")

    editor(lab).fill(FOUR_VOTE)
    lab.button("Check").click()
    expect(lab.button("Back to my points")).to_be_visible()
    outcome(lab).to_contain_text("neighbour")
    assert len(lab.settle().scene["points"]) <= 8
    assert lab.drawn_at(lab.scene["query"], 0) != lab.drawn_at(lab.scene["query"], 1)
    expect(lab.page.locator("#working")).to_contain_text("nearest")
    expect(lab.page.locator("#summary")).not_to_contain_text("error")

    saved(lab).open()
    status.to_contain_text("waits for Run")
    assert (lab.press("Back to my points").scene["points"], source(lab)) == (own, FOUR_VOTE)
    lab.button("Check").click()
    expect(lab.button("Back to my points")).to_be_visible()
    editor(lab).fill(KNN)
    lab.button("Check").click()
    outcome(lab).to_contain_text("agrees")
    assert (lab.settle().scene["points"], source(lab)) == (own, KNN)
    assert lab.share_in_disagreement() == "0%"

    editor(lab).fill("while True:\n    pass\n")
    lab.button("Run").click()
    status.to_contain_text("Working")
    lab.button("Stop").click()
    status.to_contain_text("Stopped")
    expect(lab.settle().button("Run plot 1")).to_be_visible()


@pytest.mark.long
@pytest.mark.parametrize("device", [{"color_scheme": "dark"}, PHONE], ids=["laptop", "phone"])
def test_a_student_does_a_lab_and_hands_it_in(visit, site, device):
    lab = open_lab(visit(url=site, **device))
    expect(lab.button("Run plot 1")).to_be_visible()
    assert not lab.traces("region")
    for code in (FOUR_VOTE, FOUR_VOTE, "def f(:"):
        editor(lab).fill(code)
        lab.button("Check").click()
        outcome(lab).to_contain_text("neighbour" if code == FOUR_VOTE else "SyntaxError")
        if code == FOUR_VOTE:
            mistake = lab.page.locator(".code-note strong").text_content()
    found = Axe().run(lab.settle().page, options={"resultTypes": ["violations"]})
    assert [one for one in found.response["violations"] if one["impact"] != "moderate"] == []

    editor(lab).fill(KNN)
    lab.button("Check").click()
    expect(lab.page.locator(".question .verdict")).to_have_text("Right.They vote.")
    assert len(lab.scene["points"]) == 6
    expect(editor(lab.press("Next"))).to_have_value(KNN)
    assert lab.traces("region")

    text = lab.press("Finish").download("Download as CSV").decode("utf-8-sig")
    row = next(csv.DictReader(io.StringIO(text)))
    assert (row["attempts"], row["right"], row["last answer"]) == ("2", "yes", "agrees")
    assert (row["mistakes"], row["code"].strip()) == (mistake, KNN.strip())
    teacher = visit()
    teacher.give(text, "answers.csv")
    counted = teacher.page.locator(".results[aria-busy=false] .wrongs li")
    expect(counted).to_have_text(f"{mistake}1 student")
