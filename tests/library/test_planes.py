"""`plane`, and planes in `plot`, `regions` and `link`."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer, load_digits, load_iris
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.naive_bayes import CategoricalNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC

import boundary_lab as bl
from boundary_lab import models
from boundary_lab.library import faithfulness, planes
from tests.library.test_link import scene_in
from tests.library.test_plot import caption, traces
from tests.library.test_regions import agreement, bounds
from tests.support.tiling import strays

KINDS = ["best", "columns", "pca", "fisher", "sheet", {"through": np.array([0, 60, 110])}]
RANDOM = np.random.default_rng(0)
POSITIVE = np.exp(RANDOM.normal(size=(200, 4)))
CODES = RANDOM.integers(0, 4, (200, 4))


def boxes(figure):
    """The place of each, with the label that it stands for."""
    boxed = traces(figure, "unfaithful")
    return sorted((*place, one.name) for one in boxed for place in zip(one.x, one.y, strict=True))


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("data", ["wine", "houses"])
def test_the_three_rules(request, data, kind):
    model, X, y = request.getfixturevalue(data)
    plane = bl.plane(model, X, kind)

    def colours(places):
        return model.predict(plane.inverse_transform(places))

    assert agreement(bl.regions(model, X, plane=plane), colours) > 0.998

    places, labels = plane.transform(X), model.predict(X)
    assert plane.transform(X.iloc[7:8, ::-1]) == pytest.approx(places[7:8])
    other = bl.plot(lambda rows: np.zeros(len(rows)), X, plane=plane)
    (points,) = traces(other, "points")
    # Along an axis of categories, the points are spread within their band.
    drawn, bands = np.c_[points.x, points.y], getattr(plane.surface, "categories", [None, None])
    assert np.where(np.array(bands, bool), drawn.round(), drawn) == pytest.approx(places)

    figure, wrong = bl.plot(model, X, y, plane=plane), colours(places) != labels
    assert plane.faithful(X) == pytest.approx(balanced_accuracy_score(labels, colours(places)))
    percent = min(round(100 * plane.faithful(X)), 100 - wrong.any())
    assert f" {percent}% faithful" in caption(figure)
    assert boxes(figure) == sorted(zip(*drawn[wrong].T, labels[wrong], strict=True))
    assert strays(bl.regions(model, X, plane=kind), places, colours(places)) == []


def test_principal_components_and_three_rows_are_where_they_should_be(wine):
    model, X, _ = wine
    expected = PCA(2).fit_transform(StandardScaler().fit_transform(X))
    assert abs(bl.plane(model, X, "pca").transform(X)) == pytest.approx(abs(expected))
    raw = bl.plane(model, X, {"kind": "pca", "standardize": False})
    assert abs(raw.transform(X)) == pytest.approx(abs(PCA(2).fit_transform(X)))
    plane, three = bl.plane(model, X, {"through": [5, 70, 150]}), X.iloc[[5, 70, 150]]
    back = plane.inverse_transform(plane.transform(three))
    pd.testing.assert_frame_equal(back, three.reset_index(drop=True))
    title = bl.plot(model, X, plane=plane).layout.xaxis.title.text
    assert title.startswith("From row 5 towards row 70")


def test_rows_come_back_as_x_has_them_and_new_rows_may_differ(houses):
    model, X, y = houses
    X = X.assign(name=[f"n{at}" for at in range(120)])
    plane = bl.plane(lambda rows: model.predict(rows), X, "fisher")
    rows = plane.inverse_transform([[-9, -9], [0, 0], [9, 9]])
    assert rows.dtypes.equals(X.dtypes)
    assert set(rows.rooms) == {2, 3}
    few = X[X.town == "Cork"].assign(name="new", area=None)
    expected = plane.transform(X.assign(area=X.area.median()))[X.town == "Cork"]
    assert plane.transform(few) == pytest.approx(expected)
    assert plane.transform(X.to_numpy()) == pytest.approx(plane.transform(X))

    ours = models.LogisticRegression().fit(X.to_numpy(), y)
    plane = bl.plane(ours, X.to_numpy().tolist(), "sheet")
    assert plane.inverse_transform([0, 0]).shape == (1, 7)
    assert plane.faithful(X.assign(town="Derry").to_numpy()) > 0.85


def test_a_plane_draws_other_rows_with_their_own_values():
    X = pd.DataFrame(POSITIVE, columns=list("abcd")).assign(day=pd.date_range("2020", periods=200))

    def rule(rows):
        return np.log(rows.a * rows.b) + rows.day.dt.day / 100 > 0

    plane = bl.plane(rule, X[:150], "fisher")
    regions = bl.regions(rule, X[150:], plane=plane)
    assert agreement(regions, lambda places: rule(plane.inverse_transform(places))) > 0.998
    expected = rule(plane.inverse_transform(plane.transform(X[150:])))
    assert plane.faithful(X[150:]) == pytest.approx(
        balanced_accuracy_score(rule(X[150:]), expected)
    )


def test_plot_opens_on_the_best_plane_unless_it_is_told_where(wine):
    model, X, y = wine
    figure = bl.plot(model, X, y)
    assert caption(figure).startswith("A flat plane through 13 features. It is 99% faithful")
    assert "more flavanoids" in figure.layout.xaxis.title.text
    assert {"flavanoids", "proline"} < {one.text for one in figure.layout.annotations}
    for told in ({"plane": None}, {"features": 0}, {"at": {"ash": 2}}, {"view": [(0, 1)] * 2}):
        assert caption(bl.plot(model, X, y, **told)).startswith("Slice at")
    assert bl.plot(lambda rows: rows.ash > 2, X[["ash", "hue"]]).layout.annotations == ()
    assert bounds(bl.regions(model, X, plane="pca", view=[(0, 1), (2, 3)])) == ([0, 1], [2, 3])

    ax = bl.plot(model, X, y, ax=Figure().subplots())
    assert ax.get_xlabel().startswith("Fisher's first direction\nmore flavanoids")
    boxed = [own for own in ax.collections if own.get_label() == "_unfaithful"]
    assert sorted(tuple(one) for own in boxed for one in own.get_offsets()) == [
        box[:2] for box in boxes(figure)
    ]
    arrow = next(one for one in ax.texts if hasattr(one, "xyann"))
    named = ax.texts[ax.texts[:].index(arrow) + 1].get_text()
    plane, moved = bl.plane(model, X), X.assign(**{named: X[named] + 1})
    step, drawn = (
        (plane.transform(moved) - plane.transform(X))[0],
        np.subtract(arrow.xy, arrow.xyann),
    )
    assert drawn / np.hypot(*drawn) == pytest.approx(step / np.hypot(*step))


def test_the_digits_lie_on_a_sheet_with_no_numbers_and_named_regions():
    X, y = (one[:600] for one in load_digits(return_X_y=True))
    model = SVC().fit(X, y)
    plane, figure = bl.plane(model, X), bl.plot(model, X, y)
    assert (plane.kind, figure.layout.xaxis.tickvals) == ("sheet", ())
    assert plane.faithful(X) > 0.92
    names = figure.layout.annotations[1:]
    under = model.predict(plane.inverse_transform([[one.x, one.y] for one in names]))
    assert [one.text for one in names] == [f"<b>{label}</b>" for label in under]
    assert under.tolist() == list(range(10))
    ax = bl.plot(model, X, y, plane=plane, ax=Figure().subplots())
    assert ("".join(one.get_text() for one in ax.texts), ax.get_legend()) == ("0123456789", None)


def test_a_forest_is_drawn_truly_in_few_calls():
    X, y = load_breast_cancer(return_X_y=True)
    forest, sizes = RandomForestClassifier(20, random_state=0).fit(X, y), []

    def counted(rows):
        sizes.append(len(rows))
        return forest.predict(rows)

    ax = bl.plot(counted, X, y, ax=Figure().subplots())
    assert len(sizes) <= 9
    assert sum(sizes) < 14_000
    plane = bl.plane(forest, X)
    anywhere = RANDOM.uniform(*np.c_[ax.get_xlim(), ax.get_ylim()], (5000, 2))
    rings = ax.patches[1].get_path().to_polygons()
    for places, share in ((anywhere, 0.997), (plane.transform(X), 1)):
        drawn = sum(Path(ring).contains_points(places) for ring in rings) % 2
        assert np.mean(drawn == forest.predict(plane.inverse_transform(places))) >= share


def strict(rows):
    if (rows > POSITIVE.max(axis=0)).any():
        raise ValueError("out of range")
    return np.log(rows).sum(axis=1) > 0


@pytest.mark.parametrize(
    ("model", "X"),
    [
        (make_pipeline(FunctionTransformer(np.log), LogisticRegression()), POSITIVE),
        (lambda rows: np.log(rows).sum(axis=1) > 0, POSITIVE),
        (strict, POSITIVE),
        (MultinomialNB(), CODES),
        (CategoricalNB(), CODES),
        (models.GaussianClassifier(), CODES),
        (make_pipeline(OneHotEncoder(), LogisticRegression()), CODES),
        (lambda rows: np.vectorize({0: 0, 1: 5, 2: 6, 3: 9}.__getitem__)(rows).sum(1) > 19, CODES),
    ],
    ids=["log", "quiet log", "range", "counts", "categories", "ours", "encoder", "look-up"],
)
@pytest.mark.parametrize("kind", ["fisher", "sheet"])
def test_a_model_gets_only_values_that_it_takes(model, X, kind):
    if hasattr(model, "fit"):
        model.fit(X, X[:, 0] + X[:, 1] > X[:, 2] + X[:, 3])
    predict, plane = getattr(model, "predict", model), bl.plane(model, X, kind)
    regions = bl.regions(model, X, plane=plane, view=[(-20, 20)] * 2)
    assert agreement(regions, lambda places: predict(plane.inverse_transform(places))) > 0.995
    assert plane.faithful(X) > 0.7


def test_an_encoder_that_ignores_what_it_does_not_know_gets_its_codes():
    encoder = OneHotEncoder(handle_unknown="ignore")
    columns = make_column_transformer((encoder, [2]), remainder="passthrough")
    model = make_pipeline(columns, LogisticRegression()).fit(CODES, CODES[:, 2] % 2)
    rows = bl.plane(model, CODES, "pca").inverse_transform(RANDOM.normal(size=(50, 2)))
    assert (rows % 1 == 0).all(axis=0).tolist() == [False, False, True, False]


def test_rows_on_whose_gaps_the_model_fails_are_drawn_but_not_judged(monkeypatch):
    X, y = load_iris(return_X_y=True)
    model, X = SVC().fit(X, y), np.where(np.eye(150, 4), np.nan, X)
    for plane in ("auto", None, {"through": [0, 60, 110]}):
        assert "faithful to the model on 146 of 150" in caption(bl.plot(model, X, y, plane=plane))
    assert bl.plane(model, X).faithful(X) > 0.95
    monkeypatch.setattr(faithfulness.Judge.__init__, "__defaults__", (50,))
    figure = bl.plot(lambda rows: rows[:, 0] + rows[:, 1] > 9, X, y)
    assert "on 50 of 150 rows" in caption(figure)
    assert sum(len(one.x) for one in traces(figure, "points")) == 150


def test_only_the_gaps_that_it_fails_on_count(houses):
    model, X, y = houses
    X = X.assign(town=X.town.mask(np.arange(120) == 50))
    assert "on 119 of 120 rows" in caption(bl.plot(model, X, y, plane="fisher"))


def test_very_many_features_cost_few_calls_and_a_narrower_plane(monkeypatch):
    monkeypatch.setattr(planes, "_MOST_FEATURES", 20)
    X, calls = RANDOM.integers(0, 3, (300, 60)), []

    def rule(rows):
        calls.append(rows)
        return np.array([0, 1, 2])[rows.astype(int)][:, 45:51].sum(axis=1) + (rows % 1).any(1) > 6

    plane = bl.plane(rule, X)
    assert (len(plane.features), len(calls) < 12) == (20, True)
    assert set(range(45, 51)) < set(plane.features)
    assert not (plane.inverse_transform(plane.transform(X)) % 1).any()


def test_the_best_pair_of_columns_shows_its_gaps(houses):
    _, X, _ = houses
    X = X.assign(town=X.town.mask(np.arange(120) % 4 == 0))
    figure = bl.plot(lambda rows: rows.town.isna() & ~(rows.area < 90), X)
    assert "missing" in (figure.layout.xaxis.ticktext or figure.layout.yaxis.ticktext)
    assert "At the median: 3 of 120 points" in caption(figure)
    assert "rooms = 2," in caption(figure)
    (points,) = traces(figure, "points")
    spread = points.x if figure.layout.xaxis.ticktext else points.y
    bands = X.town.map({"Ayr": 0, "Bath": 1, "Cork": 2}).fillna(3)
    assert (spread.round().tolist(), len(set(spread))) == (bands.tolist(), 120)
    figure = bl.plot(lambda rows: (rows.town.map(str.upper) == "BATH") & ~(rows.area < 90), X)
    assert "Not drawn: 30 of 120 points" in caption(figure)
    assert "At the median: 2 of 120 points" in caption(figure)


def test_a_slice_of_many_categories_names_only_those_that_were_set():
    X = np.array(["a", "a", "b", "c"])[np.tile(CODES, 3)]
    figure = bl.plot(lambda rows: rows[:, 0] == "a", X, at={5: "c"})
    said = "Slice at x₆ = c and the other features' medians or commonest values. It is 100%"
    assert caption(figure).startswith(said)


def test_a_model_that_works_only_in_its_slice_is_still_drawn():
    def fussy(rows):
        if np.ptp(rows[:, 2]):
            raise KeyError("one batch at a time")
        return rows[:, 0] > 1

    assert "It may not be faithful" in caption(bl.plot(fussy, POSITIVE))
    with pytest.raises(KeyError, match="one batch"):
        bl.plot(fussy, POSITIVE, plane="best")


def test_a_rejected_row_that_lies_elsewhere_has_a_grey_box(wine):
    _, X, y = wine
    model = models.KNeighborsClassifier(k=9, standardize=True, reject=0.2).fit(X, y)
    assert "Rejected" in {box[2] for box in boxes(bl.plot(model, X, y, plane="pca"))}


def test_a_link_opens_on_the_best_plane_of_its_classifier_if_there_is_room(wine):
    model, X, y = wine
    scene = scene_in(bl.link(X, y, classifier={"type": "logistic"}))
    assert (scene["plane"]["kind"], scene["slice"]) == ("fisher", None)
    named = sorted(scene["plane"]["working"]["classes"])
    assert named == sorted(one["name"] for one in scene["classes"])
    stump = scene_in(bl.link(X, y, classifier={"type": "tree", "max_depth": 1}))
    assert ("plane" in stump, list(X).index("proline") in stump["axes"]) == (False, True)
    assert "plane" not in scene_in(bl.link(X, y, features=[0, 1]))
    assert scene_in(bl.link(X, y, plane=bl.plane(model, X, "sheet")))["plane"]["kind"] == "sheet"

    X, y = (one[:500] for one in load_digits(return_X_y=True))
    assert "plane" not in scene_in(bl.link(X, y))
    with pytest.raises(ValueError, match="the link would have"):
        bl.link(X, y, plane="best")


def test_a_link_leaves_out_the_ids_of_a_plane(houses):
    model, X, y = houses
    X = X.assign(name=[f"n{at}" for at in range(120)]).iloc[:, ::-1]
    plane = bl.plane(lambda rows: model.predict(rows), X, "pca")
    with pytest.warns(UserWarning, match="Left out: 'name'"):
        scene = scene_in(bl.link(X, y, plane=plane))
    inputs = scene["plane"]["inputs"]
    assert [scene["features"][one["feature"]] for one in inputs] == [
        one["name"].split()[0] for one in inputs
    ]


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda model, X: bl.plane(model, X, "lda"), "plane.kind: .*'fisher'"),
        (lambda model, X: bl.plane(model, X, [0, 1, 2]), "or a dict with any of"),
        (lambda model, X: bl.plane(model, X, "through"), "three rows"),
        (lambda model, X: bl.plane(model, X, {"through": [0, 1]}), "plane.through: "),
        (lambda model, X: bl.plane(model, X, {"through": [0, 1, 178]}), "from 0 to 177"),
        (lambda model, X: bl.plane(model, X, {"through": [0, 1, 1]}), "lie on a line"),
        (lambda _, X: bl.plane(lambda rows: rows.ash > 2, X[["ash"]], "pca"), "two features"),
        (lambda model, X: bl.plot(model, X, plane="pca", features=[0, 1]), "takes the place of"),
        (lambda model, X: bl.plane(model, X).transform(X.iloc[:, 1:]), "X lacks 'alcohol'"),
        (lambda model, X: bl.plane(model, X).faithful(np.ones((3, 2))), "13 features, but X has 2"),
        (lambda model, X: bl.plane(model, X).inverse_transform([1, 2, 3]), "rows of 2 finite"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_says_what_to_do(wine, call, advice):
    with pytest.raises(ValueError, match=advice):
        call(*wine[:2])
