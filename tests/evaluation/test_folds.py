"""A fold must not give its own labels away, and what could flatter a figure is said."""

import numpy as np
import pytest

from boundary_lab.api.learners import SpecLearner
from tests.support.mixed import mixed
from tests.support.scenes import FITTED, blobs

EACH_TYPE = [{"type": name} for name in dict.fromkeys(one["type"] for one in FITTED)]
FOLDED = ["cross_validation", "sweep", "learning_curve", "roc"]


def on_a_line(*classes):
    return {
        "points": [[x] for own in classes for x in own],
        "labels": [name for name, own in zip("abc", classes, strict=False) for _ in own],
    }


@pytest.mark.parametrize(("size", "C", "folds"), [(5, 0.1, 5), (15, 0.01, 10)])
def test_well_parted_classes_get_no_error_and_area_one(ask, size, C, folds):
    scene = on_a_line(range(size), range(2 * size, 3 * size))
    answer = ask("evaluate", scene, classifier={"type": "svm", "C": C}, parts=FOLDED)
    assert (answer["cross_validation"]["error"], answer["roc"]["area"]) == (0, 1)
    assert {answer[part]["folds"] for part in FOLDED} == {folds}
    assert any("“a” has only 5 points" in note for note in answer["notes"]) == (folds < 10)


@pytest.mark.parametrize("options", EACH_TYPE, ids=str)
@pytest.mark.parametrize("sizes", [(5, 5), (15, 15), (12, 25)])
def test_a_constant_feature_is_as_good_as_a_guess(ask, options, sizes):
    scene = on_a_line(*([1] * size for size in sizes)) | {"classifier": options}
    answer = ask("evaluate", scene, parts=["cross_validation", "roc"])
    assert answer["roc"]["area"] == pytest.approx(0.5)
    assert answer["cross_validation"]["error"] == min(sizes) / sum(sizes)


@pytest.mark.parametrize("name", ["knn", "parzen", "gaussian", "logistic"])
def test_a_feature_of_two_values_gets_its_true_area(ask, name):
    scene = on_a_line([0] * 30 + [1] * 10, [0] * 10 + [1] * 30) | {"classifier": {"type": name}}
    assert ask("evaluate", scene, parts=["roc"])["roc"]["area"] == pytest.approx(0.75)


@pytest.mark.parametrize(
    ("sizes", "folds"),
    [((20, 20, 2), 5), ((50, 50, 1), 5), ((9, 7, 30), 7), ((3, 3), 3), ((2, 4), 4), ((1, 1, 1), 3)],
)
def test_a_small_class_lowers_the_folds_but_not_below_five(ask, sizes, folds):
    scene = on_a_line(*(range(100 * at, 100 * at + size) for at, size in enumerate(sizes)))
    assert ask("evaluate", scene, parts=FOLDED[:1])["cross_validation"]["folds"] == folds


def test_a_class_of_one_point_gives_no_roc_curve(ask):
    assert ask("evaluate", on_a_line([-50], range(9)), parts=["roc"])["roc"] is None


def test_a_perceptrons_folds_keep_the_weights_that_the_whole_fit_keeps(ask):
    X = np.random.default_rng(0).normal(3, 1, 220) + 1.3 * (np.arange(220) >= 110)
    scene = on_a_line(*np.split(X, 2)) | {"parts": FOLDED[:1]}
    auto, best = (
        ask("evaluate", scene, classifier={"type": "perceptron", "epochs": 1, "keep": keep})
        for keep in ("auto", "best")
    )
    assert auto == best


@pytest.mark.parametrize("part", [*FOLDED, "leave_one_out", "by_k"])
def test_copies_on_both_sides_of_a_fold_are_pointed_out(ask, part):
    scene = blobs(1, 40, 2)
    assert ask("evaluate", scene, parts=[part])["notes"] == []
    doubled = {name: values * 2 for name, values in scene.items()}
    answer = ask("evaluate", doubled, parts=[part, "cross_validation"])
    first, second = np.split(np.array(answer["cross_validation"]["assignment"]), 2)
    count = 80 if part in ("leave_one_out", "by_k") else 2 * (first != second).sum()
    assert answer["notes"][0].startswith(f"{count} points are judged by a fit that has seen a copy")
    figure = "leave-one-out" if part in ("leave_one_out", "by_k") else "10-fold"
    assert answer["notes"][0].endswith(f"the {figure} error is too low.")


def test_so_are_training_rows_in_the_test_set(ask):
    test = {"points": [[0], [0], [7]], "labels": list("aba")}
    (note,) = ask("evaluate", on_a_line([0, 1], [5, 6]), test=test, parts=["test"])["notes"]
    assert note.startswith("1 point is judged")


@pytest.mark.parametrize("classes", [3, 4])
def test_a_perceptrons_start_follows_a_fold_that_lacks_a_class(ask, classes):
    # A lone point comes first. Each class's start is right, so no fit makes an update.
    points = [[0]] + [[10 * code + x] for code in range(1, classes) for x in (-1, 0, 1)]
    labels = ["a"] + [name for name in "bcd"[: classes - 1] for _ in range(3)]
    start = [value for code in range(classes) for value in (10 * code, -50 * code**2)]
    options = {"type": "perceptron", "start": start, "steps": 0}
    answer = ask("evaluate", {"points": points, "labels": labels}, classifier=options, parts=FOLDED)
    assert answer["cross_validation"]["error"] == 1 / len(points)
    assert answer["sweep"]["validated"] == [1 / len(points)] * 10
    assert not any("left out" in note or "lacks" in note for note in answer["notes"])


def test_a_few_copies_go_unsaid_under_leave_one_out_but_not_across_folds(ask):
    scene = {name: values + values[:2] for name, values in blobs(1, 150).items()}
    assert ask("evaluate", scene)["notes"] == []
    (note,) = ask("evaluate", scene, parts=["leave_one_out", "cross_validation"])["notes"]
    assert note.startswith("4 points are judged")


def test_costly_folds_do_not_send_the_roc_curve_to_the_training_points(ask, monkeypatch):
    monkeypatch.setattr(SpecLearner, "seconds", lambda *_: 30)
    answer = ask("evaluate", blobs(1, 40, 2), classifier={"type": "tree"}, parts=["roc"])
    assert answer["roc"] is None
    assert answer["notes"][0].startswith("The ROC curve was left out")


def test_rows_of_categories_that_coincide_by_chance_are_no_copies(ask):
    def notes(scene, **fields):
        found = ask(
            "evaluate", scene, parts=["test", "leave_one_out", "cross_validation"], **fields
        )
        return [note for note in found["notes"] if "a copy" in note]

    scene = mixed(1, 120)
    few = {"points": [row[1::2] for row in scene["points"]], "labels": scene["labels"]}
    assert notes(few, test=few) == []
    twice = {key: scene[key] * 2 for key in ("points", "labels")}
    whole = sum(None not in row for row in twice["points"])
    assert notes(twice)[0].startswith(f"{whole} points are judged")
    assert notes(scene, test=twice)[0].endswith("the test error is too low.")
