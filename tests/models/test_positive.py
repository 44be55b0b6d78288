"""Of two classes, the positive one has y = +1."""

import numpy as np
import pytest

from boundary_lab.models import Perceptron, SupportVectorClassifier

POINTS = [[3, 3], [4, 3], [1, 1]]
# Li Hang's exercises: the options, and the w and b that the book finds.
WORKED = [
    ({"type": "perceptron"}, [1, 1], -3),
    ({"type": "svm", "kernel": "linear", "C": 1e6}, [0.5, 0.5], -2),
]
OBVIOUS = [
    ("+", "-"),
    ("+1", "−1"),
    ("1", "-1"),
    ("1", "0"),
    ("Yes", "no"),
    ("True", "false"),
    ("fraud", "not fraud"),
    ("abnormal", "normal"),
    ("ckd", "notckd"),
    ("spam_mail", "valid"),
    ("ill", "well"),
    ("north", "east"),
    ("nose", "ear"),
    ("B", "A"),
]


@pytest.mark.parametrize(("options", "w", "b"), WORKED)
@pytest.mark.parametrize(
    ("plus", "minus", "chosen"),
    [*((*pair, None) for pair in OBVIOUS), ("A", "B", "A"), ("-", "+", "-")],
)
def test_the_working_is_the_books_whatever_the_names(ask, options, w, b, plus, minus, chosen):
    scene = {"points": POINTS, "labels": [plus, plus, minus], "positive": chosen}
    model = ask("model", scene, classifier=options)
    assert (model["positive"], model["w"], model["b"]) == (plus, pytest.approx(w), pytest.approx(b))
    (equation,) = model["equations"]
    assert (equation["between"], equation["linear"]) == ([plus, minus], pytest.approx(w))

    working = ask("explain", scene, classifier=options, query=[5, 5])
    scores = dict(zip(working["classes"], working["scores"], strict=True))
    assert (working["label"], scores) == (plus, {minus: 0, plus: pytest.approx(5 * sum(w) + b)})
    on_the_line = [[-b / sum(w)] * 2]
    assert ask("predict", scene, classifier=options, queries=on_the_line)["labels"] == [minus]


def test_the_roc_curve_and_the_support_vectors_follow_it(ask):
    test = {"points": POINTS, "labels": ["+", "+", "-"]}
    scene = test | {"classifier": WORKED[1][0]}
    assert ask("evaluate", scene, test=test, parts=["roc"])["roc"]["positive"] == "+"
    (machine,) = ask("model", scene)["machines"]
    assert machine["between"] == ["-", "+"]
    assert [(one["label"], one["y"]) for one in machine["listed"]] == [("+", 1), ("-", -1)]


def test_a_start_is_that_of_the_positive_class(ask):
    options = {"type": "perceptron", "start": [1, 1, -3]}
    model = ask("model", {"points": POINTS, "labels": ["+", "+", "-"]}, classifier=options)
    assert (model["updates"], model["w"], model["settled"]) == ([], [1, 1], True)


def test_it_must_be_a_class_and_there_is_none_among_three(ask, client):
    scene = {"points": POINTS, "labels": list("ABC")}
    assert ask("model", scene, positive="A")["positive"] is None
    refusal = client.post("/api/v1/model", json=scene | {"positive": "D"}).json()
    assert refusal["field"] == "positive"


@pytest.mark.parametrize("model", [Perceptron, SupportVectorClassifier])
def test_from_python_the_decision_function_keeps_scikit_learns_sign(model):
    fitted = model().fit([*POINTS, [0, 1]], ["+", "+", "-", "-"])
    assert fitted.classes_[fitted.positive_] == "+"
    assert np.sign(fitted.decision_function(POINTS)).tolist() == [-1, -1, 1]
    with pytest.raises(ValueError, match="positive: 'x' is not one of the classes"):
        model(positive="x").fit(POINTS, ["+", "+", "-"])
