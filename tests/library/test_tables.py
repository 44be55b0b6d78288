"""Our own models on tables with text and gaps: in `plot` and `regions`, and in scikit-learn."""

import numpy as np
import pandas as pd
import pytest
import shapely
from shapely.geometry import shape
from sklearn.compose import make_column_transformer
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import boundary_lab as bl
from boundary_lab import models
from tests.support.shared import shared_file

FORMS = {
    "frame": lambda X: X,
    "objects": lambda X: X.to_numpy(object),
    "rows": lambda X: X.astype(object).where(X.notna(), None).to_numpy().tolist(),
}


def labels_at(regions, places):
    return [
        next(label for label, own in regions.items() if shapely.intersects_xy(shape(own), *place))
        for place in places
    ]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "model",
    [
        models.LogisticRegression(),
        models.DecisionTreeClassifier(),
        models.DecisionTreeClassifier(reduce="pca"),
    ],
    ids=repr,
)
def test_the_regions_of_a_category_and_a_number_are_the_models_own(houses, form, model):
    _, X, y = houses
    X = X.assign(town=X.town.mask(np.arange(120) % 11 == 0))
    model.fit(FORMS[form](X), y)
    regions = bl.regions(model, FORMS[form](X), features=[0, 1], at=X.iloc[5].tolist())
    places = [(town, area) for town in range(3) for area in range(50, 130, 7)]
    towns, areas = np.array(places).T
    rows = X.iloc[[5] * len(places)].assign(
        town=np.array(["Ayr", "Bath", "Cork"])[towns], area=areas
    )
    expected = model.predict(FORMS[form](rows)).tolist()
    assert (labels_at(regions, places), len(set(expected))) == (expected, 2)


def test_a_models_own_columns_name_and_order_the_bands(houses):
    _, X, y = houses
    columns = [{"categories": ["Cork", "Ayr", "Bath"]}, {"type": "category"}]
    model = models.KNeighborsClassifier(columns=columns).fit(X[["town", "rooms"]], y)
    figure = bl.plot(model, X.iloc[:, ::-1], y, features=["town", "rooms"])
    axes = figure.layout.xaxis, figure.layout.yaxis
    assert [axis.ticktext for axis in axes] == [("Cork", "Ayr", "Bath"), ("2", "3")]


def test_the_last_category_runs_on_and_a_slice_may_be_at_a_gap(houses):
    model, X, _ = houses
    options = {"features": "town", "at": {"area": None}}
    assert "area missing" in bl.plot(model, X, **options).layout.annotations[0].text
    regions = bl.regions(model, X, view=(-3, 6), **options)
    assert labels_at(regions, [(2, 0.5), (5, 0.5), (-2, 0.5)]) == ["dear", "dear", "cheap"]


def test_titanic_as_a_data_frame_goes_through_scikit_learn():
    X = pd.read_csv(shared_file("titanic.csv"), index_col="PassengerId")
    y, folds = X.pop("Survived"), StratifiedKFold(5, shuffle=True, random_state=0)
    assert cross_val_score(models.LogisticRegression(), X, y, cv=folds).mean() > 0.78
    chosen = make_column_transformer(("passthrough", ["Sex", "Age", "Pclass", "Embarked"]))
    pipeline = make_pipeline(chosen, models.DecisionTreeClassifier(max_depth=3, reduce="best"))
    grid = {"decisiontreeclassifier__dimensions": [1, 4]}
    search = GridSearchCV(pipeline, grid, cv=folds, error_score="raise").fit(X, y)
    by_sex = ((X.Sex == "female") == y).mean()
    assert search.cv_results_["mean_test_score"][0] == pytest.approx(by_sex, abs=1e-3)
    regions = bl.regions(search, X, features=["Sex", "Age"], at={"Pclass": 1})
    assert labels_at(regions, [(0, 40), (1, 60)]) == [1, 0]


@pytest.mark.parametrize("values", [[False, True, np.nan], [1, 2, None], [1, 2, 3]], ids=str)
def test_an_encoder_that_was_fitted_on_objects_gets_objects(values):
    """`read_csv` gives booleans with a gap so, and `astype(object)` marks codes as categories."""
    X = pd.DataFrame({"kind": pd.Series(values * 8, dtype=object), "size": np.arange(24.0)})
    encoder = make_column_transformer((OneHotEncoder(), ["kind"]), remainder="passthrough")
    model = make_pipeline(encoder, models.DecisionTreeClassifier()).fit(X, list("ABC" * 8))
    first = float(values[0])
    assert labels_at(bl.regions(model, X), [(first, 5), (first + 1, 5)]) == ["A", "B"]
    change = bl.nearest_change(model, X, X.iloc[2])
    assert model.predict(change.row)[0] == change.label != "C"


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_ordered_categories_keep_their_order_on_an_axis(library):
    cells, order = ["high", "low", None, "mid"], ["none", "low", "mid", "high"]
    if library == "pandas":
        X = pd.DataFrame({"wind": pd.Categorical(cells, order, ordered=True), "hours": range(4)})
    else:
        pl = pytest.importorskip("polars")
        X = pl.DataFrame({"wind": pl.Series(cells, dtype=pl.Enum(order)), "hours": range(4)})

    def rule(rows):
        return [str(wind) for wind in rows["wind"]]

    assert labels_at(bl.regions(rule, X), [[0, 1], [1, 1], [2, 1]]) == order[1:]
    assert bl.plot(rule, X).layout.xaxis.ticktext == tuple(order[1:])
