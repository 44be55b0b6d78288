"""Styling what `plot` draws, crowds of points, and grids of models."""

import io
from itertools import combinations

import matplotlib as mpl
import matplotlib.style
import numpy as np
import pandas as pd
import plotly.graph_objects as go
import plotly.io as pio
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from playwright.sync_api import expect
from sklearn.base import clone
from sklearn.datasets import load_iris, make_moons
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

import boundary_lab as bl
from boundary_lab.api.palette import COLOURS
from tests.library.test_plot import caption, colours, legend, places, right, traces
from tests.support.browser import chromium

X, y = make_moons(120, noise=0.3, random_state=0)
TRAIN, TEST = (X[:80], y[:80]), (X[80:], y[80:])
LOGISTIC = LogisticRegression().fit(*TRAIN)
IRIS = load_iris(as_frame=True)


def pixels(figure):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[::-1, :, :3] / 255


def pixels_in(ax, low, high):
    image = pixels(ax.figure)
    (left, bottom), (right, top) = ax.transData.transform([low, high]).astype(int)
    return image[bottom:top, left:right].reshape(-1, 3)


def share_of_second(seen):
    """Of the pixels that have the colour of one of the first two classes."""
    first, second = ((abs(seen - to_rgb(one)).max(axis=1) < 0.15).sum() for one in COLOURS[:2])
    return second / (first + second)


def vertices(trace):
    return np.c_[trace.x, trace.y][~np.isnan(trace.x)]


def texts(legend):
    return [text.get_text() for text in legend.get_texts()]


@pytest.fixture
def template(monkeypatch):
    return lambda name: monkeypatch.setattr(pio.templates, "default", name)


def test_test_points_are_hollow_in_view_and_scored():
    far = np.vstack([TEST[0], [9, 9]]), [*TEST[1], 1]
    figure = bl.plot(LOGISTIC, *TRAIN, test=far)
    assert (places(figure) == TRAIN[0]).all()
    assert (places(figure, meta="test") == far[0]).all()
    assert {one.marker.line.color for one in traces(figure, "test")} == set(COLOURS[:2])
    assert all(one.marker.color.startswith("rgba(255,255,255") for one in traces(figure, "test"))
    assert figure.layout.xaxis.autorangeoptions.maxallowed > 9
    assert legend(figure) == ["0", "1", "Test"]
    assert caption(figure) == f"Test accuracy {LOGISTIC.score(*far):.0%}."
    unlabelled = bl.plot(LOGISTIC, *TRAIN, test=[[0, 0]])
    assert (legend(unlabelled), unlabelled.layout.annotations) == (["0", "1", "Test"], ())


def test_without_y_the_test_labels_name_a_models_codes():
    model, names = SVC().fit(IRIS.data, IRIS.target), IRIS.target_names[IRIS.target]
    figure = bl.plot(model, IRIS.data[::2], test=(IRIS.data[1::2], names[1::2]))
    assert f"Test accuracy {model.score(IRIS.data[1::2], IRIS.target[1::2]):.0%}" in caption(figure)


def test_test_rows_go_by_name_and_may_have_new_categories(houses):
    _, X, y = houses
    is_new = (X.town == "Cork").to_numpy()
    test = X[is_new].iloc[:, ::-1], y[is_new]
    figure = bl.plot(
        lambda rows: np.where(rows.town == "Cork", "dear", "cheap"),
        *(X[~is_new], y[~is_new]),
        test=test,
        features=["town", "age"],
    )
    assert figure.layout.xaxis.ticktext == ("Ayr", "Bath", "Cork")
    assert set(places(figure, meta="test")[:, 0].round()) == {2}
    assert f"Test accuracy {(test[1] == 'dear').mean():.0%}." in caption(figure)


def test_an_unfitted_model_is_fitted_as_a_copy_and_never_sees_the_test_points():
    model = KNeighborsClassifier(1)
    score = clone(model).fit(*TRAIN).score(*TEST)
    assert score < 1
    assert caption(bl.plot(model, *TRAIN, test=TEST)) == f"Test accuracy {score:.0%}."
    assert not hasattr(model, "classes_")


def test_errors_are_the_models_own_and_not_the_slices():
    model = LogisticRegression(C=0.01).fit(IRIS.data, IRIS.target)
    figure = bl.plot(model, IRIS.data, IRIS.target, features=[0, 1], errors=True)
    (crosses,) = traces(figure, "errors")
    assert (vertices(crosses) == places(figure)[model.predict(IRIS.data) != IRIS.target]).all()
    assert legend(figure)[-1] == "Misclassified"


def test_a_rejected_or_unlabelled_point_is_no_error():
    rows = [[-1, 0], [0, 1], [1, 0], [2, 1]]

    def rule(rows):
        return np.where(abs(rows[:, 0]) < 0.5, None, right(rows))

    (crosses,) = traces(bl.plot(rule, rows, [0, 0, None, 0], errors=True), "errors")
    assert vertices(crosses).tolist() == [[2, 1]]


@pytest.mark.parametrize(
    ("model", "levels", "key"),
    [
        (LOGISTIC, [0.2, 0.7], ["P(1) = 0.2", "P(1) = 0.7"]),
        (LOGISTIC, [-1, 2], ["Score = −1", "Score = 2"]),
        (SVC(gamma=2).fit(X, y), True, ["Score = −1", "Score = 1"]),
    ],
)
def test_levels_lie_where_the_model_gives_them(model, levels, key):
    figure = bl.plot(model, X, y, levels=levels)
    assert legend(figure)[2:] == key
    for name, trace in zip(key, traces(figure, "level"), strict=True):
        at = vertices(trace)
        found = model.predict_proba(at)[:, 1] if "P" in name else model.decision_function(at)
        assert found == pytest.approx(float(name.split()[-1].replace("−", "-")), abs=0.02)
    assert len({(one.line.color, one.line.dash) for one in traces(figure, "level")}) == 2


def test_levels_of_many_classes_of_one_feature_and_of_steps():
    two = IRIS.data.to_numpy()[:, 2:]
    model = LogisticRegression().fit(two, IRIS.target)
    (level,) = traces(bl.plot(model, two, levels=0.8), "level")
    assert level.name == "Highest P = 0.8"
    assert model.predict_proba(vertices(level)).max(axis=1) == pytest.approx(0.8, abs=0.01)
    model = LogisticRegression().fit(X[:, :1], y)
    (level,) = traces(bl.plot(model, X[:, :1], y, levels=[0.7]), "level")
    assert model.predict_proba(vertices(level)[:, :1])[:, 1] == pytest.approx(0.7, abs=1e-4)
    stump = DecisionTreeClassifier(max_depth=1).fit(X, right(X))
    for level in traces(bl.plot(stump, X, levels=[0.2, 0.8]), "level"):
        assert vertices(level)[:, 0] == pytest.approx(stump.tree_.threshold[0], abs=0.01)


def test_levels_from_0_to_1_are_probabilities_and_a_grid_leaves_out_what_a_model_lacks():
    figure = bl.plot([right, LOGISTIC], X, y, levels=np.linspace(0, 1, 5), confidence=True)
    assert legend(figure)[2:] == ["P(1) = 0.25", "P(1) = 0.5", "P(1) = 0.75"]
    assert {one.xaxis for one in traces(figure, "level") + traces(figure, "confidence")} == {"x2"}


def test_models_of_different_features_each_say_their_own_slice():
    three, four = (SVC().fit(IRIS.data.iloc[:, :count], IRIS.target) for count in (3, 4))
    said = caption(bl.plot({"A": three, "B": four}, IRIS.data))
    assert said.startswith("A: Slice at petal length (cm) = 4.35. B: Slice at petal length")


def test_confidence_needs_only_scores():
    model = LinearSVC().fit(X, y)
    (shading,) = traces(bl.plot(model, X, y, confidence=True), "confidence")
    scores = model.decision_function(np.c_[np.full(256, shading.x[100]), shading.y[:-1]])
    doubt = shading.z[abs(scores).argsort(), 100]
    assert doubt[0] > 240 > 128 > doubt[100] > doubt[-1]


def test_the_boundary_alone_leaves_another_picture_as_it_is():
    figure = bl.plot(LOGISTIC, X, y, fill=False, points=False, colors="red")
    assert [(one.meta, one.line.color) for one in figure.data] == [("boundary", "#ff0000")]
    ax = bl.plot(LOGISTIC, X, y, ax=Figure().subplots())
    before = ax.get_legend(), len(ax.patches)
    bl.plot(right, X, fill=False, points=False, ax=ax)
    assert (ax.get_legend(), len(ax.patches)) == before


def test_the_legend_and_the_caption_have_switches(wine):
    figure = bl.plot(*wine, plane=None, legend=False, caption=False)
    assert (legend(figure), figure.layout.annotations) == ([], ())
    ax = bl.plot(*wine, legend=False, caption=False, ax=Figure().subplots())
    assert (ax.get_legend(), ax.child_axes) == (None, [])
    ax = bl.plot(LOGISTIC, *TRAIN, test=TEST, levels=[0.9], ax=Figure().subplots())
    assert texts(ax.legend(loc="lower left")) == ["0", "1", "Test", "P(1) = 0.9"]
    assert caption(bl.plot(*wine, caption="Three wines")) == "Three wines"


def test_colours_and_names_go_by_order_or_by_label():
    assert colours(bl.plot(right, X, y, colors=["tomato", (0, 0, 1), "#000"])) == {
        "0": "#ff6347",
        "1": "#0000ff",
    }
    figure = bl.plot(right, X, y, class_names={1: "yes", 7: "absent"}, colors={1: COLOURS[0]})
    assert (legend(figure), colours(figure)) == (["0", "yes"], {"0": COLOURS[1], "yes": COLOURS[0]})
    ax = bl.plot(right, X, y, colors=[(1, 0, 0), "C2"], ax=Figure().subplots())
    assert [to_hex(one.get_facecolor()) for one in ax.patches] == ["#ff0000", "#2ca02c"]


def test_a_given_name_may_be_a_formula():
    names = {"class_names": [r"$\omega_1$ <b>", "$5 to $10"], "feature_names": {0: r"$\hat{y}^2$"}}
    figure = bl.plot(right, X, y, **names)
    assert legend(figure) == ["<i>ω</i><sub>1</sub> &lt;b&gt;", "&#36;5 to &#36;10"]
    assert figure.layout.xaxis.title.text == "<i>ŷ</i><sup>2</sup>"
    ax = bl.plot(right, X, y, **names, ax=Figure().subplots())
    assert texts(ax.get_legend()) == [r"$\omega_1$ <b>", r"\$5 to \$10"]
    assert ax.get_xlabel() == r"$\hat{y}^2$"


def test_feature_names_reach_the_caption_and_the_arrows():
    given = SVC().fit(IRIS.data, IRIS.target), IRIS.data
    assert "c = 4.35 and d = 1.3" in caption(bl.plot(*given, plane=None, feature_names=[*"abcd"]))
    notes = bl.plot(*given, plane="pca", feature_names=[*"abcd"]).layout.annotations
    assert {one.text for one in notes[1:]} == {"", *"abc"}
    made, ready = (
        bl.plot(*given, plane=one, feature_names=[*"abcd"]).layout
        for one in ("pca", bl.plane(*given, "pca"))
    )
    assert [one.text for one in ready.annotations] == [one.text for one in made.annotations]
    assert ready.xaxis.title == made.xaxis.title


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_ordered_classes_keep_their_order_and_their_colours(library):
    order, cells = ["none", "low", "mid", "high"], ["high", "low", "mid"] * 40
    if library == "pandas":
        grades = pd.Series(pd.Categorical(cells, order, ordered=True))
    else:
        pl = pytest.importorskip("polars")
        grades = pl.Series(cells, dtype=pl.Enum(order))
    figure = bl.plot(DummyClassifier().fit(X, cells), X, grades)
    assert legend(figure) == order[1:]
    assert colours(figure) == dict(zip(order[1:], COLOURS[1:], strict=False))


def test_matplotlib_follows_a_style():
    cycle = mpl.cycler(color=["#ff8800", "#00ddff"])
    style = {"font.size": 20, "axes.prop_cycle": cycle, "axes.edgecolor": "lime"}
    with mpl.style.context(["dark_background", style]):
        ax = bl.plot(LOGISTIC, X, y, confidence=True, ax=Figure(figsize=(12, 9)).subplots())
        assert pixels(ax.figure).mean() < 0.2
    assert [to_hex(one.get_facecolor()) for one in ax.patches] == ["#ff8800", "#00ddff"]
    assert to_hex(ax.collections[0].get_color()[0]) == "#ffffff"
    assert to_hex(ax.spines["left"].get_edgecolor()) == "#00ff00"
    sizes = [ax.xaxis.label, ax.child_axes[0].xaxis.label, ax.get_legend().get_texts()[0]]
    assert [one.get_size() for one in sizes] == [20, 16, 17]


def test_text_is_safe_in_tex_and_in_a_font_without_subscripts():
    table = pd.DataFrame(X, columns=["a_b 5% & <c>", "d"])
    with mpl.rc_context({"text.usetex": True}):
        ax = bl.plot(right, table, legend=False, ax=Figure().subplots())
    assert ax.get_xlabel() == r"a\_b 5\% \& $<$c$>$"
    with mpl.rc_context({"font.family": "cmr10", "axes.formatter.use_mathtext": True}):
        pixels(bl.plot(right, X, ax=Figure().subplots()).figure)  # a missing glyph would warn


def test_plotly_follows_the_default_template(template):
    template("plotly_dark+presentation")
    figure, own = (
        bl.plot(LOGISTIC, X, y, confidence=True),
        pio.templates["plotly_dark+presentation"],
    )
    assert figure.layout.template == own
    assert bl.plot(right, X, template="ggplot2").layout.template == pio.templates["ggplot2"]
    many = traces(bl.plot(right, X, np.arange(120) % 30), "key")
    assert len({(one.marker.color, one.marker.symbol) for one in many}) == 30
    assert (figure.layout.font.size, figure.layout.plot_bgcolor) == (None, None)
    assert set(colours(figure).values()) == {one.lower() for one in own.layout.colorway[:2]}
    assert traces(figure, "boundary")[0].line.color == own.layout.font.color
    assert traces(figure, "confidence")[0].colorscale[1][1].startswith("rgba(17,17,17,")


@pytest.mark.parametrize(("name", "copies"), [(None, 100), *((one, 1) for one in pio.templates)])
def test_plotly_accepts_all_that_it_is_given_and_checks_later_changes(template, name, copies):
    template(name)
    rows, labels = np.tile(IRIS.data, (copies, 1)), np.tile(IRIS.target, copies)
    model = LogisticRegression(C=0.1).fit(rows[:150], labels[:150])
    every = {"confidence": True, "levels": True, "errors": True, "test": (rows[:9], labels[:9])}
    figure = bl.plot([None, model], rows, labels, plane="pca", colors="black", **every)
    checked = go.Figure(
        [one.to_plotly_json() for one in figure.data], figure.layout.to_plotly_json()
    )
    assert [one.type for one in checked.data] == [one.type for one in figure.data]
    figure.update_layout(template="seaborn", title="A title")
    assert figure.to_dict()["layout"]["title"] == {"text": "A title"}
    with pytest.raises(ValueError, match="opacity"):
        figure.update_traces(opacity=7)


@pytest.mark.parametrize("rc", [{}, {"font.size": 8}])
def test_a_black_and_white_figure_fits_one_column_of_a_paper(rc):
    with mpl.rc_context(rc):
        ax = Figure(figsize=(3.3, 2.6), layout="constrained").subplots()
        bl.plot(SVC(gamma=2), *TRAIN, test=TEST, colors="black", levels=True, errors=True, ax=ax)
        image = pixels(ax.figure)
        whole, key = ax.figure.get_tightbbox(), ax.figure.legends[0].get_window_extent()
    assert np.ptp(image, axis=2).max() < 0.02
    assert (whole.min >= 0).all()
    assert (whole.max <= [3.3, 2.6]).all()
    assert not key.overlaps(ax.get_tightbbox())
    assert abs(np.subtract(*(one.get_facecolor()[3] for one in ax.patches))) > 0.15
    assert len({str(one.get_linestyle()) for one in ax.collections[:3]}) == 3


def test_classes_on_one_place_all_show_and_stay_on_their_colour():
    random = np.random.default_rng(0)
    table = pd.DataFrame({"sex": random.choice([*"fm"], 900), "deck": random.integers(1, 4, 900)})
    labels = np.sort(random.random(900) < 0.4)

    def rule(rows):
        return rows.deck < 2.05

    figure = bl.plot(rule, table, labels)
    assert (places(figure).round() == np.c_[table.sex == "m", table.deck]).all()
    assert ((places(figure)[:, 1] < 2.05) == rule(table)).all()
    assert caption(figure) == "Points that coincide are spread out."
    assert figure.layout.yaxis.ticktext == ("1", "2", "3")
    first = traces(figure, "points")[0]
    assert (first.customdata[:, 1] == table.deck[first.customdata[:, 2]]).all()
    ax = bl.plot(rule, table, labels, fill=False, legend=False, ax=Figure().subplots())
    assert share_of_second(pixels_in(ax, (-0.4, 0.85), (1.4, 3.15))) == pytest.approx(0.45, abs=0.1)


def test_spread_points_stay_in_the_region_that_is_drawn_though_it_is_too_rough_to_trace():
    rows = np.random.default_rng(0).integers(0, 12, (1500, 2)) * 1.0

    def speckled(X):
        return np.sin(997 * X[:, 0]) * np.sin(1009 * X[:, 1]) > 0.8

    figure = bl.plot(speckled, rows, np.arange(len(rows)) % 2 == 0)
    (region,) = (one for one in traces(figure, "region") if one.name == "True")
    x, y = np.array([region.x, region.y], dtype=float)[:, :, None] - places(figure).T[:, None]
    crosses = (y[:-1] * y[1:] < 0) & ((x[:-1] * y[1:] - x[1:] * y[:-1]) * np.diff(y, axis=0) > 0)
    assert (places(figure) != rows).any()
    assert (crosses.sum(axis=0) % 2 == speckled(rows)).all()


def test_two_points_on_one_place_both_show():
    apart = np.diff(places(bl.plot(right, [[1, 1], [1, 1], [-5, 0], [5, 9]], [0, 1, 0, 1]))[:2].T)
    assert (abs(apart) > 0.1).all()


@pytest.fixture(scope="module")
def crowd():
    return np.random.default_rng(0).normal(size=(100_000, 2))


@pytest.mark.parametrize("share", [0.05, 0.5, 0.95])
def test_in_a_crowd_each_class_shows_and_so_does_the_boundary(crowd, share):
    labels = np.arange(len(crowd)) >= (1 - share) * len(crowd)
    ax = bl.plot(right, crowd, labels, ax=Figure().subplots())
    seen = share_of_second(pixels_in(ax, (0.1, -0.6), (0.7, 0.6)))
    assert seen == pytest.approx(0.5, abs=0.1 if share == 0.5 else 0.3)
    line = pixels_in(ax, (-0.05, -0.5), (0.05, 0.5))
    assert (line.max(axis=1) < 0.3).mean() > 0.1


def test_in_a_crowd_each_point_lies_on_its_own_colour(crowd):
    X = crowd[:20_000]
    islands = X[np.abs(X).max(axis=1) < 0.5][:20]

    def rule(rows):
        return np.abs(rows[:, None] - islands).max(axis=2).min(axis=1) < 1e-3

    ax = bl.plot(rule, X, rule(X), ax=Figure().subplots())
    assert ax.patches[1].get_path().contains_points(islands).all()


def test_a_crowd_makes_a_small_pdf(crowd):
    pdf = io.BytesIO()
    ax = bl.plot(right, crowd, right(crowd), ax=Figure(figsize=(3.3, 2.6)).subplots())
    ax.figure.savefig(pdf, format="pdf", dpi=300)
    assert len(pdf.getvalue()) < 500_000
    kinds = [(one.meta, one.type) for one in bl.plot(right, crowd).data if one.meta != "key"]
    assert kinds[-3:] == [(one, "scattergl") for one in ("points", "halo", "boundary")]


def test_a_grid_has_titles_scores_and_one_legend():
    models = [None, SVC(), SVC(C=0.1), LOGISTIC, right]
    figure = bl.plot(models, *TRAIN, test=TEST)
    said = [one.text for one in figure.layout.annotations]
    assert [one.split("<br>")[0] for one in said] == [
        *("Data", "SVC()", "SVC(C=0.1)", "LogisticRegression", "right")
    ]
    assert f">Test accuracy {round(100 * LOGISTIC.score(*TEST))}&#37;<" in said[3]
    assert legend(figure) == ["0", "1", "Test"]
    assert [one.xaxis for one in traces(figure, "boundary")] == ["x2", "x3", "x4", "x5"]
    assert (figure.layout.xaxis5.matches, figure.layout.yaxis2.title.text) == ("x", "")

    axes = bl.plot(models, *TRAIN, ax=Figure(figsize=(9, 6)))
    assert [ax.get_title() for ax in axes[:2]] == ["Data", "SVC()"]
    assert [bool(ax.get_xlabel()) for ax in axes] == [False, False, True, True, True]
    assert [ax.get_legend() for ax in axes] == [None] * 5
    assert [texts(one) for one in axes[0].figure.legends] == [["0", "1"]]


@pytest.mark.parametrize("layout", ["constrained", "tight", None])
def test_rows_of_a_grid_take_a_call_each_and_nothing_overlaps(layout):
    figure = Figure(figsize=(8, 5), layout=layout)
    for row in (rows := figure.subplots(2, 3)):
        models = {"Data": None, "Linear": LOGISTIC, "$k$-NN": KNeighborsClassifier()}
        assert bl.plot(models, X, y, class_names=["a long name", "b"], ax=row) is row
    assert [ax.get_title() for ax in rows.flat] == ["Data", "Linear", "$k$-NN", "", "", ""]
    figure.draw_without_rendering()
    (key,) = filter(None, (ax.get_legend() for ax in rows.flat))
    boxes = [*(ax.bbox for ax in rows.flat), key.get_window_extent()]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert max(box.x1 for box in boxes) <= figure.bbox.x1
    assert bl.plot(models, X, y, colors="red", ax=rows[1])[2].get_legend()


def test_a_class_has_one_colour_though_only_some_models_give_it():
    figure = bl.plot([lambda rows: right(rows) + 1, right], X)
    fills = {(one.name, one.fillcolor) for one in traces(figure, "region")}
    assert len(fills) == len({colour for _, colour in fills}) == 3


def test_models_of_many_features_share_a_plane_that_a_poor_first_one_does_not_choose(wine):
    model, X, y = wine
    figure = bl.plot({"Constant": DummyClassifier(), "SVC": model}, X, y)
    first, second = (
        np.concatenate([one.x for one in traces(figure, "points") if one.xaxis == axis])
        for axis in ("x", "x2")
    )
    assert (first == second).all()
    assert np.sort(first) == pytest.approx(np.sort(bl.plane(model, X).transform(X)[:, 0]))
    assert ">99&#37; faithful<" in figure.layout.annotations[-1].text


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"colors": ["red"]}, "colors must be a dict, or a list of 2; the classes are 0, 1"),
        ({"colors": ["red", "rde"]}, "'rde', which is not a colour"),
        ({"class_names": [*"abc"]}, "a list of 2"),
        ({"class_names": {"a": "b"}}, "none of the classes"),
        ({"class_names": ["a", r"$\frac{$"]}, "cannot be read"),
        ({"feature_names": ["a"]}, "a list of 2 names"),
        ({"levels": "many"}, "up to 11 numbers"),
        ({"levels": True, "model": right}, "needs a model with `predict_proba`"),
        ({"levels": [2], "model": KNeighborsClassifier()}, "between 0 and 1"),
        ({"errors": True, "y": None}, "pass y"),
        ({"confidence": True, "fill": False}, "needs `fill`"),
        ({"test": (X[:, :1], y)}, "test must have the columns of X"),
        ({"test": (X, y[1:])}, r"test must be \(X, y\)"),
        ({"model": []}, "from 1 to 36 models"),
        ({"model": [right] * 3, "ax": Figure().subplots(2)}, "3 Matplotlib axes"),
    ],
)
def test_an_error_says_what_to_do(options, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        bl.plot(**{"model": LOGISTIC, "X": X, "y": y} | options)


@pytest.mark.long
def test_in_a_browser_a_formula_is_set_and_the_legend_hides_a_class_in_every_panel():
    figure = bl.plot([None, LOGISTIC], X, y, class_names=[r"$\omega_1$", "b"])
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(figure.to_html())
        expect(page.locator(".scatterlayer .point")).to_have_count(2 * len(y))
        assert page.locator(".legendtext").first.text_content().replace("\u200b", "") == "ω1"
        page.locator(".legendtoggle").first.click()
        expect(page.locator(".scatterlayer .point")).to_have_count(2 * int(y.sum()))
