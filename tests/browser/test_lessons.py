"""Every lesson, from its question to the right answer, and a lesson of a teacher's own."""

from playwright.sync_api import expect

from tests.support.browser import Lab

# For each lesson: what its question asks the student to do, and then a wrong and a right answer.
WALK = [
    (lambda lab: lab.type("k", 7), "0.4", "3/7"),
    (
        lambda lab: lab.type("k", 110),
        "1",
        lambda lab: lab.text("#working").split("%,atk=")[1].split(".")[0].split("and")[0],
    ),
    (lambda lab: lab.choose("Metric", "Minkowski").type("p", 3), "4.24", "3.78"),
    (lambda lab: lab.type("Test point x₁", 3).type("Test point x₂", 4), "0.106", "0.016"),
    (
        lambda lab: lab.choose("Metric", "Mahalanobis").press("Errors"),
        "30%",
        lambda lab: lab.row("Leave-one-out")[0],
    ),
    (lambda lab: lab.unfold("More options").choose("Estimator", "Unbiased (n − 1)"), "2", "2,67"),
    (lambda lab: lab.choose("Covariance", "Spherical (nearest mean)"), "ellipse", "line"),
    (lambda lab: lab.press("Risk").type("Prior of A", 0.8), "0.5", "1.19"),
    (lambda lab: lab.type("Mean of B in x₁", 2), "0.24", "7.9%"),
    (
        lambda lab: lab.press("Risk").type("Loss of deciding A when the truth is B", 4),
        "0.54",
        "-0.54",
    ),
    (
        lambda lab: lab.tick("Disagreement"),
        "0",
        Lab.share_in_disagreement,
    ),
    (lambda lab: lab.show_data().choose("Up", "None: one feature"), "line", "point"),
]


def answer(lab, text):
    field = lab.field("Your answer")
    if field.evaluate("(field) => field.tagName") == "SELECT":
        field.select_option(text)
    else:
        field.fill(text)
    lab.button("Check").click()
    return expect(lab.page.locator(".outcome"))


def test_every_lesson(lab):
    lab.press("Lessons")
    expect(lab.page.locator("dialog .item")).to_have_count(len(WALK))
    onward = lab.page.locator("dialog .item").first
    for number, (follow, wrong, right) in enumerate(WALK, 1):
        with lab.loading():
            onward.click()
        expect(lab.page.locator("#lesson")).to_contain_text(f"Lesson {number} of 12")
        assert lab.traces("boundary")[0]["x"]
        follow(lab)
        answer(lab, wrong).to_contain_text("try again")
        answer(lab, right(lab) if callable(right) else right).to_contain_text("Right.")
        onward = lab.page.get_by_role("button", name="Next:")


def test_a_teacher_writes_a_lesson_and_shares_it(pair, visit):
    pair.press("Test point").click([1, 1]).press("Lessons", "Write your own")
    for name, text in [("Title", "<i>Near</i>"), ("Question", "Which class?")]:
        pair.page.get_by_role("textbox", name=name).fill(text)
    student = visit(pair.press("Done").link())
    expect(student.page.locator("#lesson h2")).to_have_text("<i>Near</i>")
    answer(student, "B").to_contain_text("Right.")
    answer(student.drag([1, 1], [-1, 1]), "B").to_contain_text("try again")


def test_an_answer_worked_by_hand_needs_no_control_to_be_touched(lab):
    for number, as_it_opens, as_asked in [
        (1, "0.4", "3/7"),
        (9, "0.23975", "0.0786"),
        (12, "plane", "point"),
    ]:
        answer(open_lesson(lab, number), as_it_opens).to_contain_text("try again")
        answer(lab, as_asked).to_contain_text("Right.")


def among_three_classes(lab):
    return lab.type("Test point x₁", 0.4).type("Test point x₂", 0.1)


def test_the_editor_shows_the_answer_or_that_there_is_none(lab):
    dialog = among_three_classes(lab).press("Lessons", "Write your own").page.get_by_role("dialog")
    expect(dialog).to_contain_text("The answer is now C.")
    lab.choose("The answer is", "A threshold on one feature")
    expect(dialog).to_contain_text("cannot be answered")
    scene = lab.tick("present settings").press("Done", "Add a class").scene
    lab.page.reload()
    assert lab.settle().scene == scene


def posterior_lesson(lab):
    lab.press("Lessons", "Write your own").page.get_by_role("textbox", name="Question").fill("P?")
    lab.choose("The answer is", "A class's posterior at the test point")
    return lab.tick("present settings").press("Done")


def test_the_editor_tells_when_the_question_is_about_other_settings(lab):
    dialog = lab.page.get_by_role("dialog")
    posterior_lesson(among_three_classes(lab)).type("k", 9).press("Lessons", "Edit this lesson")
    expect(dialog).to_contain_text("it is about k-NN, k = 5")
    lab.press("Use the present settings")
    expect(dialog).to_contain_text("The answer is now 0.2222.")
    expect(dialog).not_to_contain_text("differs")


def open_lesson(lab, number):
    lab.press("Lessons")
    with lab.loading():
        lab.page.locator("dialog .item").nth(number - 1).click()
    return lab


def test_a_wrong_answer_is_told_its_own_cause(lab):
    open_lesson(lab, 6).drag([3, 8], [4, 8])
    answer(lab, "2").to_contain_text("That divides by n. Divide by n − 1")
    answer(lab, "7").to_contain_text("Not yet.")
    lab.drag([5, -2], [7, -2])
    answer(lab, "2.67").to_contain_text("points that the lesson opened with")
    answer(lab.press("Undo"), "2.67").to_contain_text("Right.")
    answer(open_lesson(lab, 1), "0.4").to_contain_text("under the settings on screen")


def test_a_teachers_share_of_disagreement_is_that_of_the_view_on_screen(lab):
    lab.gallery("One of each family").press("Zoom out", "Zoom out").tick("Disagreement")
    lab.press("Lessons", "Write your own").page.get_by_role("textbox", name="Question").fill("?")
    lab.choose("The answer is", "The share of the view in disagreement")
    share = lab.tick("present settings").press("Done").share_in_disagreement()
    answer(lab, share).to_contain_text("Right.")


def test_a_verdict_is_only_ever_about_the_answer_beside_it(lab):
    outcome = lab.page.locator(".outcome")
    link = open_lesson(lab, 10).link()
    answer(open_lesson(lab, 8), "1.19").to_contain_text("Right.")
    with lab.loading():
        lab.page.goto(link)
    expect(outcome).to_be_empty()
    expect(lab.field("Your answer")).to_have_value("")

    lab.press(*["Zoom in"] * 7)
    answer(lab, "-0.54").to_contain_text("Right.")
    lab.field("Your answer").fill("3")
    expect(outcome).to_be_empty()

    held = []
    lab.page.route("**/regions", lambda route: held.append((route, route.fetch())), times=1)
    answer(lab, "-0.54").to_have_text("Checking…")
    lab.type("Mean of B in x₁", 3)
    held[0][0].fulfill(response=held[0][1])
    lab.page.wait_for_timeout(100)
    expect(outcome).to_be_empty()


def test_an_embedded_lesson_has_the_controls_that_it_asks_for(lab, visit):
    embedded = visit(viewport={"width": 800, "height": 640})
    for number, follow, right in [
        (8, WALK[7][0], "1.19"),
        (10, WALK[9][0], "-0.54"),
        (11, WALK[10][0], WALK[10][2]),
        (12, WALK[11][0], "point"),
    ]:
        open_lesson(lab, number).button("Share").click()
        address = lab.field("Embedded link").input_value()
        lab.press("Close")
        embedded.page.goto("about:blank")
        follow(embedded.open(address))
        answer(embedded, right(embedded) if callable(right) else right).to_contain_text("Right.")
    open_lesson(lab, 1).button("Share").click()
    assert lab.field("Embedded link").input_value().endswith("=tools,classifier,lesson,working")


def test_a_question_follows_its_classes_and_never_passes_to_another(lab):
    lab.press("Risk").type("Prior of A", 0.5).type("Prior of B", 0.3)
    posterior_lesson(lab).press("Add a class")
    assert lab.scene["lesson"]["given"]["priors"] == lab.scene["priors"]
    lab.press("Edit the classes", "Remove class A", "Close")
    assert lab.scene["lesson"]["given"]["priors"] == lab.scene["priors"]
    lab.page.reload()
    answer(lab.settle(), "0.2").to_contain_text("no such value")
