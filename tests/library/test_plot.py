"""What `plot` puts into Plotly and Matplotlib."""

import io
import re
from html import unescape
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.path import Path as MplPath
from sklearn.datasets import load_iris, make_blobs
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import boundary_lab as bl
from boundary_lab import models
from boundary_lab.api.palette import COLOURS, NAMED
from boundary_lab.library.colours import class_colours
from boundary_lab.library.figures import styles

X = np.array([[-2.0, -2], [-1, 2], [1, -2], [2, 2]])


def right(rows):
    return (np.asarray(rows)[:, 0] > 0).astype(int)


def traces(figure, meta):
    return [trace for trace in figure.data if trace.meta == meta]


def legend(figure):
    return [trace.name for trace in figure.data if trace.showlegend is not False and trace.name]


def places(figure, name=None, meta="points"):
    """Of one class, or of all, in the order of the rows."""
    own = [one for one in traces(figure, meta) if name in (None, one.name)]
    rows = np.concatenate([one.customdata.reshape(len(one.x), -1)[:, -1] for one in own])
    return np.concatenate([np.c_[one.x, one.y] for one in own])[rows.argsort()]


def colours(figure):
    return {one.name: one.marker.color for one in traces(figure, "points")}


def caption(figure):
    return unescape(figure.layout.annotations[0].text.replace("<br>", " "))


def colour_at(ax, place):
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    x, y = ax.transData.transform(place).astype(int)
    return np.asarray(canvas.buffer_rgba())[-y, x, :3] / 255


def tint(code, opacity=styles.PALE):
    return pytest.approx(1 - opacity * (1 - np.array(to_rgb(COLOURS[code]))), abs=0.01)


def test_a_pipeline_on_a_frame_has_points_a_legend_and_titles(wine):
    model, X, y = wine
    figure = bl.plot(model, X, y, features=["alcohol", "flavanoids"], at={"proline": 800})
    assert legend(figure) == ["Barbera", "Barolo", "Grignolino"]
    barolo = X.loc[y == "Barolo", ["alcohol", "flavanoids"]]
    assert (places(figure, "Barolo") == barolo).all(axis=None)
    assert (figure.layout.xaxis.title.text, figure.layout.yaxis.title.text) == (
        "alcohol",
        "flavanoids",
    )
    assert caption(figure).startswith("Slice at proline = 800 and the other features' medians.")
    ax = Figure().subplots()
    assert bl.plot(model, X, y, plane=None, ax=ax) is ax
    assert [text.get_text() for text in ax.get_legend().get_texts()] == legend(figure)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("alcohol", "malic_acid")


def test_four_features_give_a_slice_with_every_point():
    X, y = load_iris(return_X_y=True)
    figure = bl.plot(models.GaussianClassifier().fit(X, y), X, y, features=[2, 3])
    assert caption(figure).startswith("Slice at x₁ = 5.8 and x₂ = 3. It is 97% faithful to")
    assert [len(places(figure, name)) for name in "012"] == [50, 50, 50]
    assert len(traces(figure, "region")) == 3


def test_text_may_be_on_an_axis_and_gaps_are_counted(houses):
    figure = bl.plot(*houses, features=["town", "area"])
    assert figure.layout.xaxis.ticktext == ("Ayr", "Bath", "Cork")
    assert "rooms = 2, garden = True and heating" in caption(figure)
    assert "Not drawn: 3 of 120 points" in caption(figure)
    assert sum(len(trace.x) for trace in traces(figure, "points")) == 117


def test_each_of_many_classes_has_a_look_of_its_own():
    X, y = make_blobs(400, centers=40, cluster_std=0.1, random_state=0)
    points = traces(bl.plot(models.GaussianClassifier().fit(X, y), X, y), "key")
    assert [trace.name for trace in points] == list(map(str, range(40)))
    assert len({trace.marker.color for trace in points[:20]}) == 20
    assert len({(trace.marker.color, trace.marker.symbol) for trace in points}) == 40


def test_the_styles_are_the_pages():
    (source,) = (Path(__file__).parents[2] / "static" / "js").rglob("styles.js")
    page = source.read_text(encoding="utf-8")
    symbols = {"●": "circle", "■": "square", "▲": "triangle-up", "◆": "diamond", "✚": "cross"}
    symbols |= {"▼": "triangle-down", "★": "star", "✘": "x", "⬟": "pentagon", "►": "triangle-right"}
    glyphs = re.findall(r'\["(.).", \w+\(', page)
    assert [symbols[glyph] for glyph in glyphs] == [shape[0] for shape in styles.SHAPES]


@pytest.mark.parametrize(
    ("y", "names"),
    [
        ([0.0, 0.0, 1.0, 1.0], ["0", "1"]),
        (np.array([[False], [False], [True], [True]]), ["False", "True"]),
        (pd.DataFrame({"y": ["0", "0", "1", "1"]}), ["0", "1"]),
        (pd.Series([0, 0, 1, 1], index=[3, 2, 1, 0], dtype="category"), ["0", "1"]),
        (pd.Series([0, pd.NA, 1, 1], dtype="Int64"), ["0", "1", "No label"]),
        ([10, 0, 1, 1], ["0", "1", "10"]),
        (None, ["0", "1", "No label"]),
    ],
)
def test_labels_meet_their_regions_whatever_their_type(y, names):
    figure = bl.plot(right, X, y)
    assert legend(figure) == names
    assert [trace.name for trace in traces(figure, "region")] == names[:2]


def test_a_class_keeps_its_colour_without_the_others(wine):
    model, X, y = wine
    (points,) = traces(bl.plot(model, X[y == "Grignolino"], y[y == "Grignolino"]), "points")
    assert points.marker.color == COLOURS[2]


def test_a_class_that_is_named_after_a_colour_gets_it_as_on_the_page():
    names = ["a", "Blue", "not red", "red"]
    shown = colours(bl.plot(right, X, names))
    assert (shown["Blue"], shown["red"]) == (NAMED["blue"], NAMED["red"])
    assert len(set(shown.values())) == 4
    assert class_colours(["a", "blue"]) == [COLOURS[1], COLOURS[0]]


def test_names_stay_text():
    names = ["_a $x$", "<b>%{x}</b> &amp;", r"\$ $\frac$"]
    table = pd.DataFrame(np.c_[X, X[:, 0]], columns=names)
    arguments = (lambda rows: np.array(names)[right(rows)], table, [*names, names[0]])
    written = bl.plot(*arguments).to_dict()
    assert [text for text in ("<b>%{x}", "$x$", r"$\\frac") if text in str(written)] == []
    assert written["layout"]["yaxis"]["title"]["text"] == "&lt;b&gt;&#37;{x}&lt;/b&gt; &amp;amp;"

    svg = io.StringIO()
    with mpl.rc_context({"svg.fonttype": "none"}):
        bl.plot(*arguments, ax=Figure().subplots()).figure.savefig(svg, format="svg")
    assert svg.getvalue().count(">_a $x$</text>") == 2
    assert svg.getvalue().count(r"\$ $\frac$") == 2


def test_holes_are_left_open():
    ax = bl.plot(lambda rows: np.hypot(*rows.T) // 0.6 % 2, X, ax=Figure().subplots())
    ax.get_legend().remove()
    assert [colour_at(ax, (x, 0)) for x in (0, 0.9, 1.5)] == [tint(0), tint(1), tint(0)]


def test_confidence_fades_towards_the_boundary():
    model, view = LogisticRegression(C=100).fit(X, right(X)), [(-3, 9), (-3, 3)]
    (shading,) = traces(bl.plot(model, X, right(X), confidence=True, view=view), "confidence")
    column = shading.x.searchsorted(0.3) - 1
    doubt = 2 * model.predict_proba([[shading.x[column : column + 2].mean(), shading.y[200]]]).min()
    assert shading.z[200, column] / shading.zmax == pytest.approx(doubt, abs=0.01)
    ax = bl.plot(model, X, right(X), confidence=True, view=view, ax=Figure().subplots())
    assert colour_at(ax, (7, 0)) == tint(1, styles.SURE)
    assert colour_at(ax, (0.1, 0)).min() > 0.85
    assert (ax.get_xlim(), ax.get_aspect()) == ((-3, 9), "auto")


@pytest.mark.parametrize("scales", [("log", "log"), ("log", "linear"), ("linear", "linear")])
@pytest.mark.parametrize("set_first", [False, True])
def test_points_lie_on_their_own_colour_on_logarithmic_axes(decades, scales, set_first):
    model, points, labels = decades
    ax, options = Figure(dpi=200).subplots(), dict(zip(("xscale", "yscale"), scales, strict=True))
    ax.set(**options if set_first else {})
    bl.plot(model, points, labels, ax=ax).set(**{} if set_first else options)
    ax.figure.draw_without_rendering()
    shown = ax.transAxes.inverted().transform(ax.transData.transform(points))
    assert np.ptp(shown, axis=0) == pytest.approx([0.9, 0.9], abs=0.1)
    assert 0 < shown.min() < shown.max() < 1
    # A ring's own side is inside an odd number of rings.
    rings = [patch.get_path().to_polygons() for patch in ax.patches]
    pixels = ax.transData.transform(points)
    inside = [
        sum(MplPath(ax.transData.transform(ring)).contains_points(pixels) for ring in own) % 2
        for own in rings
    ]
    assert (np.argmax(inside, axis=0) == labels).all()


def test_shading_follows_a_logarithmic_axis():
    points = np.c_[np.geomspace(1, 1e4, 50), np.arange(50) % 2]
    logged = make_pipeline(FunctionTransformer(np.arcsinh), LogisticRegression(C=100))
    model = logged.fit(points, points[:, 0] > 10)
    ax = bl.plot(model, points, confidence=True, ax=Figure().subplots())
    ax.set_xscale("log")
    ax.get_legend().remove()
    assert colour_at(ax, (1.5, 0.5)) == tint(0, styles.SURE)
    assert colour_at(ax, (10, 0.5)).min() > 0.8
    assert colour_at(ax, (60, 0.5)) == tint(1, styles.SURE)


def test_one_feature_has_a_row_for_each_class():
    figure = bl.plot(right, X[:, :1], right(X))
    assert [set(places(figure, name)[:, 1]) for name in "01"] == [{1 - 1 / 3}, {1 - 2 / 3}]
    assert traces(figure, "boundary")[0].x[:2] == pytest.approx([0, 0], abs=1e-8)


@pytest.mark.parametrize(
    ("y", "options", "advice"),
    [
        ([0, 1], {}, "each of X's 4 rows"),
        (np.eye(4), {}, "argmax"),
        (right(X), {"confidence": True}, "predict_proba"),
        (right(X), {"ax": Figure().subplots(2)}, "one Matplotlib axes"),
    ],
)
def test_an_error_says_what_to_do(y, options, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        bl.plot(right, X, y, **options)


def test_the_rejected_area_is_a_grey_band_in_the_legend():
    model = models.LogisticRegression(reject=0.45).fit(X, right(X))
    figure = bl.plot(model, X, right(X), confidence=True)
    assert legend(figure) == ["0", "1", "Rejected"]
    ax = bl.plot(model, X, right(X), confidence=True, ax=Figure().add_subplot())
    assert colour_at(ax, (0, 0.5)) == pytest.approx([0.7] * 3, abs=0.02)


def test_arguments_in_the_wrong_order_are_told_so():
    model = bl.models.KNeighborsClassifier(k=1).fit(X, right(X))
    for call in (lambda: bl.plot(X, right(X), model), lambda: bl.explore(model, X, right(X))):
        with pytest.raises(TypeError, match="is a model; the order is"):
            call()


def test_a_model_shows_only_the_options_that_were_changed():
    assert repr(models.MLPClassifier(reject=0.2, seed=3)) == "MLPClassifier(seed=3, reject=0.2)"
