import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import boundary_lab as bl
from tests.support import mixed, true_changes

WINE, KINDS = load_wine(return_X_y=True)
SCENE = mixed.mixed(3, classes=2)
FRAME, LABELS = mixed.frame(SCENE["points"]), SCENE["labels"]


def pipeline(last, categories=("colour", "shift")):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    encoder = OneHotEncoder(handle_unknown="ignore")
    return make_pipeline(
        make_column_transformer((numbers, ["income", "age"]), (encoder, list(categories))), last
    )


@pytest.mark.parametrize("threshold", [0.5, 0.9])
def test_a_linear_model_gives_the_projection(threshold):
    X, y = load_breast_cancer(return_X_y=True)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)
    w, margin = model[1].coef_[0], model.decision_function(X[:1])[0]
    steps = (np.log(threshold / (1 - threshold)) - margin) * w / (w @ w)
    if threshold != 0.5:
        model = FixedThresholdClassifier(model, threshold=threshold).fit(X, y)
    change = bl.nearest_change(model, X, X[0])
    assert change.exact
    assert change.row == pytest.approx(X[0] + steps * X.std(axis=0), rel=1e-5)
    assert change.distance == pytest.approx(np.linalg.norm(steps))
    assert model.predict([change.row, X[0]]).tolist() == [change.label, 1 - change.label]


def test_a_function_with_no_scores_comes_close_and_is_not_called_exact():
    w = np.arange(13.0) - 4
    change = bl.nearest_change(lambda X: (X - WINE[0]) / WINE.std(axis=0) @ w > 9, WINE, WINE[0])
    assert (change.label, change.exact) == (True, False)
    assert 1 <= change.distance / (9 / np.linalg.norm(w)) < 1.01
    assert change.single.distance == pytest.approx(9 / 8)
    assert list(change.single.changes) == [12]


@pytest.mark.long
def test_a_tree_a_neighbour_and_a_kernel_are_near_the_truth():
    Z = StandardScaler().fit_transform(WINE)
    tree = DecisionTreeClassifier(random_state=0).fit(Z, KINDS)
    neighbour, svm = KNeighborsClassifier(1).fit(Z, KINDS), SVC().fit(Z, KINDS == 1)
    for row in Z[[5, 100]] + 0.05:
        for model, truth, slack in [
            (tree, true_changes.of_tree(tree, Z, row), 1e-4),
            (neighbour, true_changes.of_nearest_neighbour(Z, KINDS, row), 0.04),
            (svm, true_changes.of_smooth_score(svm, Z, row, starts=2), 0.002),
        ]:
            change = bl.nearest_change(model, Z, row)
            assert change.distance == pytest.approx(truth, rel=slack)
            assert model.predict([change.row]) == change.label != model.predict([row])
            assert not change.exact


@pytest.mark.parametrize(
    ("model", "is_exact"),
    [
        (pipeline(LogisticRegression()), True),
        (bl.models.LogisticRegression(reject=0.2), True),
        (bl.models.RandomForestClassifier(trees=10), False),
    ],
    ids=["pipeline", "ours", "forest"],
)
def test_frames_with_text_and_gaps(model, is_exact):
    model.fit(FRAME, LABELS)
    row = mixed.frame(mixed.QUERIES[3:4])  # with gaps, and a colour that X lacks
    change = bl.nearest_change(model, FRAME, row)
    assert change.exact == is_exact
    for one in (change, change.single):
        assert model.predict(one.row)[0] == one.label != model.predict(row)[0]
        for name in mixed.NAMES:
            old, new = (None if pd.isna(own[name][0]) else own[name][0] for own in (row, one.row))
            assert one.changes.get(name, (old, old)) == (old, new)


def test_a_row_may_come_in_any_form():
    model = bl.models.LogisticRegression().fit(FRAME, LABELS)
    row = FRAME.iloc[7]
    expected = bl.nearest_change(model, FRAME, row).changes
    for form in (FRAME.iloc[[7]], row[::-1].to_dict(), row.tolist()):
        assert bl.nearest_change(model, FRAME, form).changes == expected
    model.fit(SCENE["points"], LABELS)
    change = bl.nearest_change(model, SCENE["points"], SCENE["points"][7])
    assert change.changes == {mixed.NAMES.index(name): own for name, own in expected.items()}


def test_numbers_that_the_model_encodes_are_categories():
    X = FRAME.assign(shift=np.where(np.array(LABELS) == "A", 10, 30))
    model = pipeline(LogisticRegression(C=100), ["shift"]).fit(X, LABELS)
    change = bl.nearest_change(model, X, X.iloc[0])
    assert (change.changes, change.distance, change.exact) == ({"shift": (10, 30)}, 1, True)


def test_a_model_that_takes_gaps_itself_keeps_those_that_need_no_change():
    X = np.column_stack([np.arange(60.0), np.where(np.arange(60) % 2, np.nan, np.arange(60) % 7)])
    model = HistGradientBoostingClassifier(max_iter=5).fit(X, X[:, 0] > 29)
    change = bl.nearest_change(model, X, [3, np.nan])
    assert change.row == pytest.approx([29.5, np.nan], abs=0.51, nan_ok=True)


def test_a_model_that_fails_outside_the_data_is_kept_inside():
    model = make_pipeline(FunctionTransformer(np.log), StandardScaler(), LogisticRegression())
    change = bl.nearest_change(model.fit(WINE, KINDS), WINE, WINE[0])
    assert model.predict([change.row])[0] == change.label != KINDS[0]
    assert change.distance == pytest.approx(np.linalg.norm((change.row - WINE[0]) / WINE.std(0)))


def test_no_change_and_bad_rows():
    assert bl.nearest_change(lambda X: np.zeros(len(X)), WINE, WINE[0]) is None
    model = bl.models.LogisticRegression().fit(FRAME, LABELS)
    for row, cause in [
        (FRAME[:2], "one row, but it has 2"),
        ({"age": 3}, "lacks 'income', 'colour', 'shift'"),
        ([1, "red"], "each of X's 4 columns"),
        (["much", "red", 3, "day"], "income holds numbers"),
        ([1, "red", np.inf, "day"], "age is infinite"),
    ]:
        with pytest.raises(ValueError, match=cause):
            bl.nearest_change(model, FRAME, row)


def test_a_column_that_is_named_by_a_number_reads_as_a_column():
    X = pd.DataFrame(WINE[:, [0, 6, 12]], columns=[0, 6, 12])
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, KINDS)
    change = bl.nearest_change(model, X, {0: 13, 6: 2, 12: 900})
    assert repr(sorted(change.changes)) == "[0, 6, 12]"
    with pytest.raises(ValueError, match="row's column 12 is infinite"):
        bl.nearest_change(model, X, [13, 2, np.inf])
    with pytest.raises(ValueError, match="row lacks 6, 12"):
        bl.nearest_change(model, X, {0: 13, 1: 2, 2: 900})
    assert "more column 12" in bl.plot(model, X, KINDS, plane="pca").layout.xaxis.title.text
    sliced = bl.plot(model, X, KINDS, features=[12, 6], at={0: 13}).layout
    assert sliced.xaxis.title.text == "column 12"
    assert sliced.annotations[0].text.startswith("Slice at column 0 = 13.")
