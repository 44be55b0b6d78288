"""A problem set, from setting its questions to handing in the answers."""

import csv
import io
import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, Screen
from tests.support.held import Held

pytestmark = pytest.mark.long

ERASE = "They are someone else's: erase them"
HIDDEN = {"verdict": True, "regions": True, "errors": True}


def knn(k):
    return {"type": "knn", "options": {"knn": {"k": k}}}


def step(controls=(), **question):
    return {"slide": {"controls": list(controls), "question": question}}


# The test point's nearest neighbours are B, A, B, B, A. The A at (4, 3) is nearest to the Bs.
SCENE = {
    "points": [[-1, 0], [-3, 1], [-3, -2], [4, 3], [1, 0], [3, 1], [3, -2]],
    "labels": [0, 0, 0, 0, 1, 1, 1],
    "view": [[-5, 5], [-5, 5]],
    "query": [0.5, 0],
    "classifiers": [knn(3)],
    "hide": HIDDEN,
}
CHOICES = [
    {"text": "It grows", "hint": "One voter agrees with itself."},
    {"text": "It is $0$", "right": True},
]
STEPS = [
    SCENE
    | step(
        text="What share of five votes is B's?",
        measure="posterior",
        given={"classifier": knn(5)},
        explanation="Three of five.",
        **{"class": 1},
    ),
    step(text="What becomes of the training error at $k = 1$?", choices=CHOICES),
    step(text="Where is the mean of B?", measure="place_of_mean", **{"class": 1}),
    step(text="Which point is misclassified?", measure="place_misclassified"),
    step(
        ["classifier:k"],
        text="Label every point rightly.",
        measure="training_error",
        goal={"below": 0.01},
        given={"classifier": knn(1)},
        hint="Who outvotes the stray?",
        explanation="Each is its own voter.",
    )
    | {"hide": dict.fromkeys(HIDDEN, False)},
]


def open_set(lab, steps=STEPS):
    deck = {"format": "boundary-lab-deck", "version": 3, "title": "Week 1", "scenes": steps}
    with lab.loading():
        lab.give(json.dumps(deck), "week.json")
    return lab


def go_to(lab, at):
    lab.module("lessons/player/navigation.js", "it.goToScene(argument)", at)
    lab.frame()
    return lab.settle()


def verdict(lab):
    return expect(lab.page.locator(".question .outcome"))


def answer(lab, text):
    lab.page.get_by_role("textbox", name="Your answer").fill(text)
    lab.button("Check").click()
    return verdict(lab)


def progress(lab):
    deck = "(await import(new URL('state/state.js', main))).store.scene.deck"
    return lab.module("lessons/marker/progress.js", f"it.stepProgress({deck})")


def handed_in(lab):
    """Of each question: its first and last answer, attempts, whether right and whether shown."""
    content = (
        go_to(lab, len(STEPS) - 1).press("Finish").download("Download as CSV").decode("utf-8-sig")
    )
    return [row[-7:-2] for row in csv.reader(io.StringIO(content))][1:]


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_a_student_answers_every_kind_and_hands_in(visit, device):
    lab = open_set(visit(**device))
    press = Screen(lab.page).tap if device else lambda pixel: lab.page.mouse.click(*pixel)
    answer(lab, "most").to_contain_text("“most” is not a number")
    answer(lab, "2/3").to_contain_text("settings on screen")
    assert lab.scene["hide"] == HIDDEN
    answer(lab, "60 %").to_have_text("Right. The answer is 0.6.Three of five.")
    assert (lab.k, any(lab.scene["hide"].values())) == (5, False)

    go_to(lab, 1).page.get_by_role("button", name="It grows").dblclick()
    verdict(lab).to_contain_text("agrees with itself")
    lab.press("Show the answer")
    verdict(lab).to_have_text("The answer is B: It is 0")

    before = go_to(lab, 2).scene
    lab.button("Check").click()
    verdict(lab).to_contain_text("Mark a place first")
    for place, outcome in [(SCENE["query"], "Not yet"), ([2.3, -0.3], "Right.")]:
        press(lab.pixel(place))
        verdict(lab).to_be_empty()
        assert (lab.scene, "Your mark" in lab.labels()) == (before, True)
        lab.button("Check").click()
        verdict(lab).to_contain_text(outcome)

    press(go_to(lab, 3).pixel([3.8, 3.2]))
    expect(lab.page.locator(".marked")).to_have_text("Marked at (4, 3)")
    lab.button("Check").click()
    verdict(lab).to_contain_text("Right.")

    expect(go_to(lab, 4).page.locator(".goal output")).to_have_text("14.3%")
    verdict(lab).to_be_empty()
    expect(lab.page.locator("#lesson-controls .option")).to_have_css("padding", "0px")
    verdict(lab.press("Give me a hint").type("k", 5)).to_have_text("Who outvotes the stray?")
    verdict(lab.type("k", 1)).to_have_text("Goal reached.Each is its own voter.")

    lab.page.reload()
    rows = handed_in(lab.settle())
    assert rows[:2] == [
        ["0.666667", "60%", "2", "yes", "no"],
        ["A: It grows"] * 2 + ["1", "no", "yes"],
    ]
    assert [row[2:] for row in rows[2:]] == [[tries, "yes", "no"] for tries in "211"]
    verdict(go_to(lab, 0)).to_contain_text("Right. The answer is 0.6.")
    assert (lab.k, any(lab.scene["hide"].values())) == (5, False)

    go_to(lab, 4).press("Finish", "Start again", "Cancel", "Start again", "Ask me again", "Back")
    verdict(lab).to_be_empty()
    assert (progress(lab), lab.k) == (["open"] * 5, 3)


def test_the_screen_never_differs_from_the_question_unnoticed(visit):
    lab = open_set(visit()).drag(SCENE["query"], [-2, 0])
    note = expect(lab.page.locator(".question-note"))
    note.to_contain_text("before you changed the test point")
    answer(lab, "0.6").to_contain_text("Right.")
    note.to_have_count(0)
    assert lab.scene["query"] == SCENE["query"]

    # An undo hides the answer again, and the student keeps their mark.
    lab.page.keyboard.press("Control+z")
    verdict(lab).to_be_empty()
    assert (lab.settle().scene["hide"], progress(lab)[0]) == (HIDDEN, "right")
    assert lab.press("Put it back").scene["query"] == SCENE["query"]

    verdict(go_to(lab, 4).type("k", 1)).to_contain_text("Goal reached.")
    lab.page.locator("#surface").press("Control+z")
    expect(lab.page.locator(".goal output")).to_have_text("14.3%")
    verdict(lab).to_be_empty()
    assert lab.press("Show the answer").k == 1


def test_the_shapes_on_offer_suit_the_number_of_features(visit):
    lda = {"type": "gaussian", "options": {"gaussian": {"covariance": "shared"}}}
    flat = SCENE | {"classifiers": [lda]} | step(text="Shape?", measure="shape")
    lab = open_set(visit(), [flat, step(text="Shape?", measure="shape", given={"axes": [0]})])
    options = expect(lab.page.locator(".question .option"))
    conics = ["line", "two lines", "parabola", "ellipse", "hyperbola"]
    options.to_have_text(["point", "two points", *conics, "none"])
    go_to(lab, 1)
    options.to_have_text(["point", "two points", "none"])
    verdict(lab.press("point")).to_have_text("Right.")


def test_a_place_is_marked_by_keyboard_and_shown_on_request(visit):
    lab = go_to(open_set(visit()), 3)
    lab.button("Check").press("Enter")
    for key in ["n", "n", "Enter"]:
        lab.page.keyboard.press(key)
    expect(lab.page.locator(".marked")).to_have_text("Marked at (1, 0)")
    assert "The answer" not in lab.labels()
    lab.press("Show the answer")
    verdict(lab).to_contain_text("ringed on the plot")
    verdict(lab).to_have_attribute("aria-busy", "false")
    assert "The answer" in lab.labels()
    assert lab.scene["points"] == SCENE["points"]


def test_a_slow_check_counts_once_and_for_its_own_question(visit):
    lab = open_set(visit())
    other = open_set(visit(beside=lab))
    held = Held(lab, "**/explain")
    answer(lab, "0.6").to_have_text("Checking…")
    held.first()
    lab.button("Check").click()
    go_to(lab, 1)
    held.release()
    # The other tab hears of it.
    verdict(other).to_contain_text("Right.")
    verdict(lab).to_be_empty()
    assert lab.scene["hide"] == HIDDEN
    go_to(other, 1).press("Show the answer")
    assert [row[2:] for row in handed_in(lab)[:2]] == [["1", "yes", "no"], ["0", "no", "yes"]]


def test_a_goal_s_value_fades_while_it_is_out_of_date(visit):
    lab = go_to(open_set(visit()), 4)
    value = expect(lab.page.locator(".goal output"))
    value.to_have_text("14.3%")
    held = Held(lab, "**/evaluate")
    lab.field("k").fill("5")
    lab.field("k").press("Enter")
    value.to_have_css("opacity", "0.45")
    held.release()
    value.to_have_css("opacity", "1")


def test_an_answer_counts_again_after_another_tab_has_started_again(visit):
    lab = open_set(visit())
    answer(lab, "0.1").to_contain_text("Not yet")
    go_to(open_set(visit(beside=lab)), len(STEPS) - 1).press("Finish", "Start again", ERASE)
    verdict(lab).to_be_empty()
    answer(lab, "0.1").to_contain_text("Not yet")
    assert progress(lab)[0] == "tried"


def test_a_check_that_fails_blames_no_answer_and_can_be_repeated(visit):
    lab = open_set(visit())
    lab.page.route("**/explain", lambda route: route.fulfill(status=500))
    answer(lab, "0.6").to_contain_text("Not checked, and not counted.")
    expect(lab.page.locator(".question [aria-invalid=true]")).to_have_count(0)
    assert progress(lab)[0] == "open"
    lab.page.unroute("**/explain")
    lab.button("Check").click()
    verdict(lab).to_contain_text("Right.")

    go_to(lab, 4).page.route("**/evaluate", lambda route: route.fulfill(status=500))
    expect(lab.type("k", 1).page.locator(".goal")).to_contain_text("The server failed")
    lab.page.unroute("**/evaluate")
    lab.page.locator(".question").get_by_role("button", name="Try again").click()
    verdict(lab).to_contain_text("Goal reached.")
    lab.allow_errors("status of 500")


def test_answers_in_an_embed_outlast_a_reload(visit):
    lab = open_set(visit())
    lab.button("Share").click()
    embedded = visit(lab.field("Embedded link").input_value())
    answer(embedded, "3/5").to_contain_text("Right.")
    embedded.page.reload()
    verdict(embedded.settle()).to_contain_text("Right.")


def test_an_author_sets_each_kind_and_their_own_tries_are_not_kept(visit):
    lab = visit().start_from(**SCENE | {"hide": {}})
    lab.open_menu("Menu").button("Make a deck").click()
    report = expect(lab.page.locator(".question-form .report"))

    def write(name, text):
        field = lab.page.get_by_role("textbox", name=name, exact=True)
        field.fill(text)
        field.blur()

    lab.press("Add a question")
    write("Question", "<i>Which?</i>")
    lab.press("Choice")
    write("Choice A", "This")
    report.to_contain_text("No choice is marked as right.")
    lab.tick("A is right")
    report.to_have_text("Write choice B.")

    lab.press("Goal").choose("The goal is about", "The training error").type("Below", "20 %")
    report.to_contain_text("The goal is reached as the scene opens.")
    lab.press("Place").choose("The answer is", "A class's mean")
    report.to_contain_text("would give the answer away")
    lab.press("Hide until it is answered")
    report.not_to_contain_text("would give the answer away")
    # A click marks the place in a preview, and adds a point in the editor.
    assert "Your mark" in lab.press("Preview").click([2, -3]).labels()
    lab.open_menu("Menu").button("Edit this deck").click()
    lab.frame()
    assert len(lab.settle().click([-2, 3]).scene["points"]) == 8
    lab.press("Undo")

    lab.press("Number").choose("The answer is", "A class's posterior at the test point")
    lab.choose("Of class", "B")
    lab.unfold("Settings and marking").type("k", 5).tick("keeps to the present settings").type(
        "k", 3
    )
    report.to_contain_text("The answer is now 0.6.")
    report.to_contain_text("k-NN, k = 5")
    lab.unfold("Hints").press("Add the present settings as a mistake")
    write("After mistake 1", "Five vote.")

    answer(lab.press("Preview"), "2/3").to_contain_text("Five vote.")
    expect(lab.page.locator(".question .asks")).to_have_text("<i>Which?</i>")
    answer(lab, "0.6").to_contain_text("Right.")
    lab.open_menu("Menu").button("Edit this deck").click()
    verdict(lab.press("Preview")).to_be_empty()
    assert (progress(lab), lab.scene["hide"]["verdict"]) == (["open"], True)


def test_an_answer_in_the_preview_of_an_embed_is_not_the_author_s_own(visit):
    lab = visit().lesson("01", step=2)
    lab.button("Share").click()
    preview = lab.unfold("Embed").page.frame_locator("dialog iframe")
    preview.locator(".dot").nth(1).press("Enter")
    expect(preview.locator("#lesson h2")).to_contain_text("Step 2")
    preview.get_by_role("button", name="Show the answer").press("Enter")
    expect(preview.locator(".outcome")).to_contain_text("The answer is")
    progress = lab.module(
        "lessons/marker/progress.js", "it.stepProgress(argument)", lab.scene["deck"]
    )
    assert progress[1] == "open"
