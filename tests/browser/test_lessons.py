"""Every lesson, from its question to the right answer, and a lesson of a teacher's own."""

from playwright.sync_api import expect

# For each lesson: what its question asks the student to do, and then a wrong and a right answer.
WALK = [
    (lambda lab: lab.type("k", 7), "0.4", "3/7"),
    (
        lambda lab: lab.type("k", 110),
        "1",
        lambda lab: lab.text("#working").split("leastatk=")[1].split(",")[0],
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
    (lambda lab: lab.unfold("Priors and loss").type("Prior of A", 0.8), "0.5", "1.19"),
    (lambda lab: lab.type("Mean of B in x₁", 2), "0.24", "7.9%"),
    (lambda lab: lab.type("Loss of deciding A when the truth is B", 4), "0.54", "-0.54"),
    (
        lambda lab: lab.tick("Disagreement"),
        "0",
        lambda lab: lab.text("#switches").split(":")[1].split("of")[0],
    ),
    (lambda lab: lab.choose("Up", "None: one feature"), "line", "point"),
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
        lab.press("Lessons")
        with lab.loading():
            lab.page.locator("dialog .item").nth(number - 1).click()
        answer(lab, as_it_opens).to_contain_text("try again")
        answer(lab, as_asked).to_contain_text("Right.")


def test_the_editor_shows_the_answer_or_that_there_is_none(lab):
    dialog = lab.press("Lessons", "Write your own").page.get_by_role("dialog")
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
    posterior_lesson(lab).type("k", 9).press("Lessons", "Edit this lesson")
    expect(dialog).to_contain_text("it is about k-NN, k = 5")
    lab.press("Use the present settings")
    expect(dialog).to_contain_text("The answer is now 0.2222.")
    expect(dialog).not_to_contain_text("differs")


def test_a_wrong_answer_is_told_that_the_points_have_changed(lab):
    posterior_lesson(lab).press("B").click([0.1, 0.1])
    answer(lab, "0.99").to_contain_text("changed since the lesson opened")
    answer(lab.press("Undo"), "0.99").to_contain_text("Set the scene")


def test_a_question_follows_its_classes_and_never_passes_to_another(lab):
    lab.unfold("Priors and loss").type("Prior of A", 0.5).type("Prior of B", 0.3)
    posterior_lesson(lab).press("Add a class")
    assert lab.scene["lesson"]["given"]["priors"] == lab.scene["priors"]
    lab.press("Rename or remove classes", "Remove class A", "Close")
    assert lab.scene["lesson"]["given"]["priors"] == lab.scene["priors"]
    lab.page.reload()
    answer(lab.settle(), "0.2").to_contain_text("no such value")
