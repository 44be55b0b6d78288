"""Boosters, statsmodels and Polars, each beside its own predictions."""

import lightgbm as lgb
import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
import xgboost as xgb
from shapely import contains_xy
from shapely.geometry import shape
from sklearn.linear_model import LogisticRegression
from statsmodels.miscmodels.ordinal_model import OrderedModel

import boundary_lab as bl
from boundary_lab.foreign import adapt

pytestmark = pytest.mark.long
NAMES = np.array(["wren", "gull", "owl"])
FORMS = {
    "array": pd.DataFrame.to_numpy,
    "pandas": pd.DataFrame.copy,
    "polars": lambda X: pl.DataFrame(dict(X.items())),
}


def xgboost(X, y, objective):
    options = {"objective": objective, "nthread": 1, "max_depth": 2}
    options |= {"num_class": 3} if objective.startswith("multi") else {}
    return xgb.train(options, xgb.DMatrix(X, y, enable_categorical=True), 4)


def lightgbm(X, y, objective):
    options = {"objective": objective, "verbose": -1, "num_threads": 1, "learning_rate": 0.5}
    options |= {"num_class": 3} if objective.startswith("multi") else {}
    return lgb.train(options, lgb.Dataset(X, y), 4)


def like(X, rows):
    return pd.DataFrame(rows, columns=X.columns) if hasattr(X, "columns") else rows


@pytest.mark.parametrize(
    ("objective", "same", "form"),
    [
        ("multi:softprob", "multi:softprob", "pandas"),
        ("multi:softmax", "multi:softprob", "array"),
        ("binary:logistic", "binary:logistic", "pandas"),
    ],
)
def test_xgboosts_booster(table, shows, objective, same, form):
    X, y = FORMS[form](table[0]), table[1] if "multi" in objective else table[1] % 2
    truth = xgboost(X, y, same)

    def expected(rows):
        return truth.predict(xgb.DMatrix(like(X, rows)))

    shows(xgboost(X, y, objective), X, NAMES[y], NAMES[: y.max() + 1], expected)


@pytest.mark.parametrize("form", ["array", "pandas"])
@pytest.mark.parametrize("objective", ["binary", "multiclass", "multiclassova"])
def test_lightgbms_booster(table, shows, objective, form):
    has = "scores" if objective == "multiclassova" else "probabilities"
    X, y = FORMS[form](table[0]), table[1] if "multi" in objective else table[1] % 2
    booster = lightgbm(X, y, objective)
    loaded = lgb.Booster(model_str=booster.model_to_string())
    shows(loaded, X, NAMES[y], NAMES[: y.max() + 1], booster.predict, has)


WRAPPERS = [
    lambda: xgb.XGBClassifier(n_estimators=4, max_depth=2, n_jobs=1, enable_categorical=True),
    lambda: lgb.LGBMClassifier(n_estimators=4, learning_rate=0.5, verbose=-1, n_jobs=1),
]


@pytest.mark.parametrize("form", ["array", "pandas"])
@pytest.mark.parametrize("make", WRAPPERS)
def test_a_wrapper_that_was_fitted_on_codes(table, shows, make, form):
    X, y = FORMS[form](table[0]), table[1]
    model = make().fit(X, y)
    shows(model, X, NAMES[y], NAMES, lambda rows: model.predict_proba(like(X, rows)))


@pytest.mark.parametrize("is_fitted", [False, True])
def test_xgboost_is_refitted_on_names_and_without_a_class(table, start, is_fitted):
    X, y = table
    page = start(X, NAMES[y], WRAPPERS[0]().fit(X, y) if is_fitted else WRAPPERS[0]())
    fewer = {"points": X[y > 0].to_numpy().tolist(), "labels": NAMES[3 - y[y > 0]].tolist()}
    assert page.ask("predict", queries=[[4, 0], [0, 8]])["labels"] == ["gull", "owl"]
    assert page.ask("predict", queries=[[4, 0], [0, 8]], **fewer)["labels"] == ["owl", "gull"]


@pytest.mark.parametrize(
    "fit",
    [
        lambda X, y: xgboost(X, y, "binary:logistic"),
        lambda X, y: lightgbm(X, y, "binary"),
        lambda X, y: WRAPPERS[0]().fit(X, y),
        lambda X, y: WRAPPERS[1]().fit(X, y),
    ],
)
def test_boosters_get_their_own_columns_with_categories_and_gaps(fit, start):
    random = np.random.default_rng(0)
    town = pd.Categorical(random.choice(["Ayr", "Bath", "Cork"], 600), ["Cork", "Ayr", "Bath"])
    X = pd.DataFrame(
        {"town": town, "floor area": random.normal(size=600), "age": random.random(600)}
    )
    y = (X.town == "Bath").to_numpy() * 1
    X.loc[:20, "age"] = np.nan
    model, other = fit(X, y), X.iloc[:, ::-1].assign(unused=1)

    change = bl.nearest_change(model, other, other[y == 0].iloc[[30]])
    assert (change.label, change.changes["town"][1], len(change.changes)) == (1, "Bath", 1)
    assert bl.plane(model, other).faithful(other) == 1
    page = start(other, y, model)
    assert page.ask("predict", queries=page.points)["labels"] == list(map(str, y))


def test_a_booster_for_regression_is_refused(table):
    for booster in xgboost(*table, "reg:squarederror"), lightgbm(*table, "regression"):
        with pytest.raises(TypeError, match="is a regressor"):
            bl.plot(booster, table[0])


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("prepend", [True, False])
def test_statsmodels_gets_its_constant(table, shows, form, prepend):
    X, y = table[0].to_numpy() if form == "array" else table[0], table[1] % 2
    ones = sm.add_constant(X, prepend=prepend)
    results = sm.Logit(y, ones).fit(disp=0)

    def expected(rows):
        return results.predict(sm.add_constant(rows, prepend=prepend, has_constant="add"))

    shows(results, FORMS[form](table[0]), y, [0, 1], expected)
    assert bl.regions(results, ones) == bl.regions(results, X)


def test_statsmodels_with_more_classes(table, shows):
    X, y = table
    results = sm.MNLogit(pd.Series(NAMES[y]), X).fit(disp=0)
    shows(results, X, NAMES[y], sorted(NAMES), results.predict)
    assert list(bl.regions(sm.MNLogit(2 * y + 3, X).fit(disp=0), X)) == [3, 5, 7]
    ordered = OrderedModel(y + 1, X).fit(disp=0, method="bfgs")
    shows(ordered, X, y + 1, [1, 2, 3], ordered.predict)


@pytest.mark.parametrize("form", ["pandas", "polars"])
def test_a_formula_gets_the_columns_that_it_names(table, shows, form):
    X, y = table[0], table[1] % 2
    data = X.assign(y=y, wing=1)
    results = smf.logit("y ~ I(mass ** 2) + Q('wing span')", data).fit(disp=0)
    shows(results, FORMS[form](X), y, [0, 1], lambda rows: results.predict(like(X, rows)))
    assert bl.regions(results, data) == bl.regions(results, X)
    with pytest.raises(ValueError, match="pass X as a data frame"):
        bl.plot(results, X.to_numpy())


@pytest.mark.parametrize("labels", [["no", "yes"], [False, True], [0, 1]])
def test_a_glm_gives_the_probability_of_the_first_of_two_names(table, labels):
    data = table[0].assign(y=np.array(labels)[table[1] // 2], town=["Ayr", "Bath"] * 75)
    results = smf.glm("y ~ mass + C(town)", data, family=sm.families.Binomial()).fit()
    assert (adapt(results).predict(data) == data.y).mean() > 0.85
    assert bl.nearest_change(results, data, {"mass": -3, "town": "Ayr"}).label == labels[1]


def test_what_statsmodels_cannot_classify_is_said(table):
    X, y = table
    for model in sm.OLS(y, X), sm.GLM(y, X, family=sm.families.Poisson()):
        with pytest.raises(TypeError, match="is a regressor"):
            bl.plot(model.fit(), X)
    with pytest.raises(TypeError, match="Logit's results"):
        bl.plot(sm.Logit(y % 2, X), X)


def test_polars_in_and_out(table, shows, start):
    X, y = FORMS["polars"](table[0]), pl.Series("bird", NAMES[table[1]])
    model = LogisticRegression().fit(X, y)
    shows(model, X, y, model.classes_, lambda rows: model.predict_proba(like(X, rows)))
    assert bl.plane(model, X, "pca").inverse_transform([[0, 0]]).columns == X.columns
    assert isinstance(bl.nearest_change(model, X, X[3]).row, pl.DataFrame)


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical, pl.Enum(["Cork", "Ayr"])])
@pytest.mark.parametrize(
    "rule",
    [
        lambda rows: ((rows["town"] == "Ayr") & (rows["rooms"] > 2)).fill_null(False),
        lambda row: row["town"] == "Ayr" and (row["rooms"] or 0) > 2,
    ],
)
def test_polars_with_text_whole_numbers_and_nulls(rule, dtype, start):
    towns = pl.Series(["Ayr", "Cork", None, "Ayr"] * 10, dtype=dtype)
    X = pl.DataFrame({"town": towns, "rooms": [1, 4, 3, 5, None] * 8, "sold": [True, False] * 20})
    y = [town == "Ayr" and (rooms or 0) > 2 for town, rooms, _ in X.rows()]
    assert bl.plane(rule, X).faithful(X.drop_nulls("rooms")) == 1
    assert bl.nearest_change(rule, X, X[1]).changes == {"town": ("Cork", "Ayr")}
    page = start(X, y, rule)
    assert page.ask("predict", queries=page.points)["labels"] == list(map(str, y))


@pytest.mark.parametrize("is_wrapped", [False, True])
def test_codes_that_lightgbm_takes_as_categories_change_by_whole_steps(is_wrapped):
    X = np.column_stack([np.arange(600) % 3, np.random.default_rng(0).normal(size=600)])
    model = WRAPPERS[1]().fit(X, X[:, 0] == 1, categorical_feature=[0])
    change = bl.nearest_change(model if is_wrapped else model.booster_, X, [2, 0])
    assert change.changes == {0: (2, 1)}


@pytest.mark.parametrize("is_wrapped", [False, True])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("make", WRAPPERS)
def test_boosters_are_read_for_their_exact_regions(table, make, classes, is_wrapped, monkeypatch):
    monkeypatch.setattr("boundary_lab.library.regions.trace_in_few_calls", None)
    y = table[1] % classes
    X = np.column_stack([table[0], np.where((y == 1) & (np.arange(150) % 2 == 0), np.nan, 1)])
    model, view = make().set_params(n_estimators=30).fit(X, y), [(-2, 5), (-4, 9)]
    places = np.random.default_rng(0).uniform(*np.transpose(view), (20_000, 2))
    for held in (1, np.nan):
        regions = bl.regions(model if is_wrapped else model._Booster, X, at={2: held}, view=view)
        labels = model.predict(np.column_stack([places, np.full(len(places), held)]))
        assert all(contains_xy(shape(regions[one]), places[labels == one]).all() for one in regions)
