"""The perceptron, logistic regression's descent and the network, as a student works them."""

from playwright.sync_api import expect

SIGNS = [{"name": "-1", "style": 0}, {"name": "1", "style": 1}]


def options(lab, kind):
    return lab.scene["classifiers"][0]["options"].get(kind, {})


def watch_from(lab, name, step):
    lab.button("Play the training").click()
    # Not by the button, which would start the run again if it had ended.
    lab.module("stage/playing.js", "it.pause()")
    return lab.settle().type(name, step)


def test_a_perceptron_exercise_is_read_off_the_page(lab):
    lab.start_from(classes=SIGNS, points=[[3, 3], [4, 3], [1, 1]], labels=[1, 1, 0], query=[1, 3])
    lab.gallery("Perceptron")
    assert "g=1×1+1×3+(−3)=1" in lab.text("#working")
    assert "w←(2,2)+1×(−1)×(1,1)=(1,1)" in lab.text("#working")
    foot, tip = next(mark["path"] for mark in lab.marks() if mark.get("width") == 1.4)
    assert tip[0] > foot[0]

    lab.press("Model")
    points = lab.page.locator(".updates td:nth-child(3)")
    assert points.all_text_contents() == list("1333133")
    assert lab.row("7") == ["5", "3", "−1", "−2", "(1, 1)", "−3"]
    watch_from(lab, "Update", 2)
    assert points.all_text_contents() == ["1", "3"]
    lab.press("Stop watching the training").unfold("More options")

    lab.type("Start w, b: value 3", -1)
    assert options(lab, "perceptron")["start"] == [0, 0, -1]
    lab.type("Start w, b: value 1", "(1, 1, -3)")
    assert "Ithasmadenoupdate" in lab.text("#working")
    lab.press("Start w, b: back to the default")
    assert points.count() == 7
    # Three classes would need nine numbers.
    lab.type("Start w, b: value 1", 2).load("Blobs")
    assert "start" not in options(lab, "perceptron")


def test_the_positive_class_is_plus_one_and_a_score_of_zero_follows_the_book(lab):
    classes = [{"name": "+", "style": 0}, {"name": "-", "style": 1}]
    lab.start_from(classes=classes, points=[[3, 3], [4, 3], [1, 1]], labels=[0, 0, 1])
    lab.gallery("Perceptron").press("Model").unfold("More options")
    assert "w=(1,1),b=−3yis+1for“+”" in lab.text("#working")
    lab.choose("A score of 0", "Decides +1")
    assert lab.row("1") == ["1", "3", "−1", "0", "(−1, −1)", "−1"]
    lab.press("Errors").unfold("Confusion matrix").choose("Positive class", "-")
    assert "w=(−1,−1),b=3yis+1for“-”" in lab.press("Model").text("#working")
    expect(lab.load("Blobs").page.get_by_label("A score of 0")).to_have_count(0)


def test_logistic_regression_has_a_rate_only_while_it_descends(lab):
    lab.start_from(classes=SIGNS, points=[[-1, -1], [1, 1]], labels=[0, 1], query=[1, 0])
    lab.gallery("Logistic")
    expect(lab.field("Rate")).to_have_count(0)
    watch_from(lab, "Step", 1).type("Rate", 2).type("Step", 1)
    step = lab.page.get_by_role("group", name="The step of 1", exact=True)
    assert step.locator("tbody tr").first.locator("td").all_text_contents() == ["0", "−0.5", "1"]
    lab.type("Rate", 100)
    expect(lab.page.get_by_text("The rate 100 is too high").first).to_be_visible()


def test_the_network_is_built_layer_by_layer_and_its_diagram_follows_the_training(lab):
    lab.load("XOR").gallery("Network").press("Model")
    units = lab.page.locator(".network .unit")
    expect(units).to_have_count(2 + 8 + 2)
    lab.press("Add a layer").type("Units: layer 2", 3).type("Units: layer 1", 65)
    assert options(lab, "network")["hidden"] == [8, 3]
    expect(units).to_have_count(2 + 8 + 3 + 2)

    def drawn():
        parts = (".network .weights", ".network .shades")
        return [lab.page.locator(part).last.inner_html() for part in parts]

    trained = drawn()
    watch_from(lab, "Epoch", 0)
    assert all(before != after for before, after in zip(drawn(), trained, strict=True))
    lab.type("Epoch", 500)
    assert drawn() == trained
