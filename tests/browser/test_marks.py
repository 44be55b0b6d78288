"""A mark stays true through a second try, a reload, starting again and a correction."""

import csv
import io
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_questions import (
    ERASE,
    SCENE,
    answer,
    go_to,
    handed_in,
    open_set,
    progress,
    step,
    verdict,
)
from tests.support.browser import PHONE, Screen

pytestmark = pytest.mark.long

STORED = Path(__file__).parents[1] / "page/questions/stored"
SHOWN = {"hide": {}}


def write(lab, name, text):
    field = lab.page.get_by_role("textbox", name=name, exact=True)
    field.fill(text)
    field.blur()
    return lab


def new_question(visit, text="Which?", **options):
    lab = visit(**options).start_from(**SCENE | SHOWN)
    lab.open_menu("Menu").button("Make a deck").click()
    return write(lab.press("Add a question"), "Question", text)


def edit_again(lab):
    lab.open_menu("Lesson menu").page.locator(".popup").get_by_text("Edit this deck").click()
    return lab.settle()


def stroke(lab, means, start, end):
    if means == "mouse":
        lab.drag(start, end)
    elif means == "touch":
        (x, y), (to_x, to_y) = lab.pixel(start), lab.pixel(end)
        Screen(lab.page).swipe((x, y), to_x - x, to_y - y)
    else:
        # It begins wherever the cursor is, clear of the last line's handles.
        for key in [*["Shift+ArrowLeft"] * 2, "Enter", *["Shift+ArrowUp"] * 2, "Enter"]:
            lab.page.locator("#surface").press(key)
    return lab.settle()


def line_count(lab):
    return len(lab.scene["boundary"]["lines"])


@pytest.mark.parametrize("means", ["mouse", "touch", "keyboard"])
def test_a_second_line_takes_the_place_of_the_first(visit, means):
    lab = visit(**PHONE if means == "touch" else {}).lesson("13")
    # Each gets a point wrong, and by mouse or touch the two together would get none wrong.
    first = stroke(lab, means, [-0.5, -3.5], [-0.5, 4.5]).scene["boundary"]
    stroke(lab, means, [-3.5, 0.5], [-1, 4.2])
    assert (line_count(lab), lab.scene["boundary"] != first) == (1, True)
    expect(lab.page.locator(".goal[aria-busy=false]:not([data-reached])")).to_be_visible()
    assert progress(lab)[0] == "open"


def test_a_goal_is_not_reached_by_other_means(visit):
    lab = go_to(open_set(visit()), 4).press("Show all controls", "Erase").click([4, 3])
    expect(lab.page.locator(".goal output")).to_have_text("0%")
    expect(lab.page.locator(".question-note")).to_contain_text("without changing the points")
    assert progress(lab)[4] == "open"
    verdict(lab.press("Put it back").type("k", 1)).to_contain_text("Goal reached.")


def test_zooming_in_does_not_reach_a_goal_about_disagreement(visit):
    lab = visit().lesson("23", step=5)
    meter = lab.page.locator(".goal[aria-busy=false] output")
    meter.wait_for()
    lab.module(
        "state/state.js", "it.store.look(it.store.scene.view.map(([low]) => [low, low + 0.01]))"
    )
    lab.type("k", 2)
    assert float(meter.text_content().rstrip("%")) > 14
    assert progress(lab)[4] == "open"


def test_a_reload_and_starting_again_hide_no_attempt(visit):
    lab = go_to(open_set(visit()), 1)
    wrong = lab.page.get_by_role("button", name="It grows")
    for _ in range(2):
        wrong.click()
        verdict(lab).to_contain_text("agrees with itself")
        lab.page.reload()
        expect(wrong).to_have_attribute("data-state", "wrong")
    go_to(lab.settle(), 0).press("Show the answer")
    go_to(lab, 4).press("Finish", "Start again", "Ask me again")
    answer(go_to(lab, 0), "0.6").to_contain_text("Right.")
    assert handed_in(lab)[:2] == [
        ["0.6", "0.6", "1", "yes", "yes"],
        ["A: It grows", "A: It grows", "1", "no", "no"],
    ]
    lab.field("Your name").fill("Ada")
    lab.press("Start again", ERASE)
    assert (
        lab.page.evaluate("Object.keys(localStorage).filter((key) => /progress/.test(key))") == []
    )


def test_one_wrong_number_counts_once_however_it_is_written(visit):
    lab = open_set(visit())
    for text in ("90%", "90", "0.9", "0.8"):
        answer(lab, text).to_contain_text("Not yet")
    assert handed_in(go_to(lab, 4).press("Finish"))[0][:3] == ["90%", "0.8", "2"]


def test_every_line_s_controls_are_in_sight_on_a_phone(visit):
    lines = [{"path": [[x, -3], [x, 3]], "label": 0, "side": "left"} for x in (-2, 0, 2)]
    goal = step(["tools:straight"], text="Draw.", measure="own_error", goal={"below": 0.01})
    scene = SCENE | goal | {"boundary": {"axes": [0, 1], "lines": lines, "rest": 1}}
    row = open_set(visit(**PHONE), [scene]).page.locator("#boundary .row:has(.line)")
    assert row.evaluate("(row) => row.scrollWidth <= row.clientWidth")


def test_a_tolerance_is_in_points_and_a_preview_keeps_nothing(visit):
    lab = new_question(visit).unfold("Settings and marking").type("Right within", 1)
    expect(lab.page.locator(".report")).to_contain_text("Anything from 13.3% to 15.3% is right.")
    answer(lab.press("Preview"), "90%").to_contain_text("Not yet")
    for _ in range(2):
        answer(lab, "15 percentage points").to_contain_text("Right.")
        lab.page.reload()
        expect(lab.settle().button("Check")).to_be_visible()
        assert progress(lab) == ["open"]
    # Its link is the deck as a student has it, even in the same tab.
    link = lab.link()
    lab.page.goto("about:blank")
    answer(lab.open(link), "15%").to_contain_text("Right.")
    lab.page.reload()
    verdict(lab).to_contain_text("Right.")


def test_a_question_keeps_what_was_written_for_another_kind(visit):
    lab = new_question(visit).press("Choice")
    write(write(lab, "Choice A", "This"), "Choice B", "That").tick("B is right")
    choices = lab.scene["slide"]["question"]["choices"]
    lab.press("Number").choose("The answer is", "A number that I give").type("The number", 7)
    write(lab.press("Goal"), "Question", "Other words").type("Below", "3%").press("Choice")
    lab.choose("The answer is", "The test point's label").choose(
        "The answer is", "One of my choices"
    )
    assert lab.scene["slide"]["question"]["choices"] == choices
    assert lab.press("Number").scene["slide"]["question"]["value"] == 7
    question = lab.press("Goal").scene["slide"]["question"]
    assert (question["goal"], question["text"]) == ({"below": 0.03}, "Other words")


def test_a_new_goal_on_one_s_own_boundary_is_ready_to_draw(visit):
    lab = new_question(visit).press("Goal")
    lab.choose("The goal is about", "The error of your own boundary").press("Preview")
    expect(lab.page.locator("#lesson .verdict")).to_have_count(0)
    expect(lab.button("Show the answer")).to_have_count(0)
    lab.drag([0, -4], [0, 4]).drag([-4, -4], [4, -3])
    assert (line_count(lab), len(lab.scene["points"])) == (1, 7)
    lab.drag([0, -4], [0, 4]).tick("Keep this line").drag([-4, 2], [4.5, 2])
    verdict(lab).to_contain_text("Goal reached.")


def test_a_new_question_has_what_it_needs_and_no_more(visit):
    lab = new_question(visit)
    card = expect(lab.page.locator("#lesson"))
    offered = lab.page.get_by_role("combobox", name="The answer is").text_content()
    assert ["voters" in offered, "leaves" in offered, "held-out" in offered] == [True, False, False]

    lab.choose("The answer is", "A k with the least leave-one-out error").press("Preview")
    curve = expect(lab.page.locator("#lesson .chart"))
    expect(lab.type("k", 1).page.get_by_role("row", name="Leave-one-out")).to_contain_text("%")
    curve.to_have_count(0)
    lab.press("Show all controls", "Errors")
    expect(lab.page.locator(".chart:visible")).to_have_count(0)
    lab.press("Show only this step's controls", "Show the answer")
    curve.to_have_count(1)

    edit_again(lab).choose("The answer is", "A class's posterior at the test point").press(
        "Preview"
    )
    card.to_contain_text("Classifier: k-NN, k = 3, Euclidean")
    for kind in ("Place", "Choice"):
        edit_again(lab).press(kind, "Preview", "Show the answer")
        card.not_to_contain_text("The test point is")


def test_a_verdict_among_a_goal_s_controls_is_one_sentence(visit):
    goal = step(["why:verdict"], text="Move it.", measure="posterior", goal={"above": 0.9})
    sentence = open_set(visit(), [SCENE | SHOWN | goal]).page.locator(".try-it .verdict")
    expect(sentence).to_have_css("display", "block")


def test_a_wide_formula_fits_its_column(visit):
    terms = "+".join(rf"p(x \mid \omega_{at}) P(\omega_{at})" for at in range(3))
    formula = rf"\frac{{p(x \mid \omega_i) P(\omega_i)}}{{{terms}}}"
    choices = [{"text": f"${formula}$", "right": True}, {"text": "No"}]
    slide = {"text": [f"$${formula}$$"], "question": {"text": "Is it?", "choices": choices}}
    scene = SCENE | {"slide": slide, "present": ["classifier"]}
    lab = open_set(visit(viewport={"width": 1280, "height": 720}), [scene])
    fits = """() => {
      const pieces = [...document.querySelectorAll("#lesson .piece")];
      return pieces.length === 2 && pieces.every((one) => one.scrollWidth <= one.clientWidth);
    }"""
    lab.page.wait_for_function(fits)
    lab.press("Present").page.wait_for_function(fits)


def restore(lab, path):
    with lab.page.expect_file_chooser() as chooser:
        lab.page.get_by_role("button", name="Restore answers from a file").click()
    chooser.value.set_files(path)
    return lab


@pytest.mark.parametrize("source", ["storage", "file"])
def test_a_deck_and_answers_of_an_earlier_release(visit, source):
    lab = visit()
    if source == "storage":
        items = json.loads((STORED / "deck-storage.json").read_text("utf-8"))
        lab.page.evaluate("(items) => void Object.assign(localStorage, items)", items)
    with lab.loading():
        lab.give((STORED / "deck.json").read_bytes(), "week.json")
    if source == "file":
        restore(lab.open_menu("Lesson menu"), STORED / "deck-answers.csv")
    expect(lab.page.locator("#notice")).to_contain_text("Your mark has changed in steps 1 and 7")
    answer(lab, "15%").to_contain_text("Right.")
    assert go_to(lab, 7).ui("tool") == "curve"
    text = go_to(lab, 9).press("Finish").download("Download as CSV").decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert (rows[0]["name"], rows[3]["last answer"]) == ("Zoë", "B: √σ")
    assert [row["right"][0] for row in rows] == list("yyynyynnnn")
    assert [rows[0][name] for name in ("first answer", "attempts", "answer shown")] == [
        "90%",
        "2",
        "yes",
    ]


def test_the_course_is_restored_from_its_file(visit):
    lab = visit()
    lab.button("Lessons").click()
    restore(lab, STORED / "deck-answers.csv")
    expect(lab.page.locator("dialog")).to_contain_text("its answers are for “Week 1”")
    restore(lab, STORED / "course-answers.csv")
    expect(lab.page.locator(".hand-in")).to_contain_text("24 of 31 lessons done")


def test_a_question_names_the_k_that_the_classifier_chose(visit):
    asked = SCENE | {"classifiers": [{"type": "knn"}]} | step(text="?", measure="posterior")
    expect(open_set(visit(), [asked]).page.locator(".question")).to_contain_text("k-NN, k = 3")
