"""`plot`: a model's regions, its boundary and the points, in one call."""

from collections.abc import Mapping
from typing import Any

from boundary_lab.library.figures.panels import (
    on_one_plane,
    on_slice,
    prepared,
    read_test,
    renamed,
    titled,
    with_test_rows,
)
from boundary_lab.library.figures.picture import Labels, Options, Picture, make_picture
from boundary_lab.library.inputs.labels import category_order, read_labels
from boundary_lab.library.inputs.table import ARGUMENT_ORDER
from boundary_lab.library.planes import AUTO, Framing, on_chosen_plane


def plot(
    model: Any,
    X: Any,
    y: Any = None,
    *,
    test: Any = None,
    plane: Any = AUTO,
    features: Any = None,
    at: Any = None,
    view: Any = None,
    class_names: Any = None,
    feature_names: Any = None,
    colors: Any = None,
    fill: bool = True,
    points: bool = True,
    confidence: bool = False,
    levels: Any = None,
    errors: bool = False,
    legend: bool = True,
    caption: bool | str = True,
    template: Any = None,
    ax: Any = None,
) -> Any:
    """Draw the decision regions of `model`, with the points. Gives a Plotly figure, or `ax`.

    Args:
        model: a classifier, or a function from rows to labels. One that is not fitted is fitted to
            X and y, as a copy. A list or a dict of them gives a grid; None is the points alone.
        X: an array, a list of rows or a data frame, with all the model's features.
        y: a label for each row. Without it the points are grey.
        test: held-out points, as (X, y) or X alone. They are hollow, and the caption has their
            accuracy. They count towards the view, the plane and the medians, but never a fit.
        plane: one from `bl.plane`, or a kind, or None for a slice along two features. By default
            it is "best", unless `features`, `at` or `view` is given, or X has at most two features.
        features: one or two positions or column names. By default the first two with numbers
            that `at` does not hold.
        at: the other features' values, as a dict, a whole row or just those values. None is a
            gap. By default their medians.
        view: (low, high) for each axis, in the plane's own places if there is one. By default
            the data, and a tenth of its range on each side.
        class_names: a list in the order of the classes, or a dict by label. $…$ is a formula.
        feature_names: the same for the columns of X.
        colors: a list or a dict as for `class_names`, or one colour, such as "black", for shades.
            By default your theme's cycle, or else the page's. A class named red is red.
        fill: whether to colour the regions.
        points: whether to draw the rows of X.
        confidence: whether to fade the regions where the model is less sure. Scores have no unit,
            so a model with only those is compared with itself across the view.
        levels: up to 11 values at which to draw a line, for the second of two classes or the
            highest of more. They are probabilities if the model has those and all lie between
            0 and 1, and else scores. True is 0.1 and 0.9, or −1 and 1; with more classes, the
            higher one.
        errors: whether to cross the points that the model gets wrong. That is judged on the whole
            row, whatever colour lies under it.
        legend: whether to have one.
        caption: whether to say what is shown, or the words for it.
        template: one of Plotly's, or its name. By default `plotly.io.templates.default`, if you
            have set it.
        ax: a Matplotlib axes to draw into, or one for each model, or a figure to make them in.
    """
    if callable(getattr(y, "predict", None)):
        raise TypeError(f"y is a model; {ARGUMENT_ORDER}")
    if confidence and not fill:
        raise ValueError(
            "confidence fades the regions, so it needs `fill`; for lines, use `levels`"
        )
    if template is not None and ax is not None:
        raise ValueError("template is Plotly's; with `ax`, use a style of Matplotlib's")
    models, is_one = titled(model), not isinstance(model, list | tuple | Mapping)
    # Each is imported here, since Matplotlib need not be installed, and Plotly is slow to load.
    if ax is None:
        from boundary_lab.library.figures.to_plotly import plotly_template, plotly_theme, to_plotly

        theme = plotly_theme(template := plotly_template(template), len(models))
    else:
        from boundary_lab.library.figures.to_matplotlib import (
            matplotlib_axes,
            matplotlib_theme,
            to_matplotlib,
        )

        theme = matplotlib_theme(ax := matplotlib_axes(ax, len(models)))

    is_drawn = [is_one or one is not None for _, one in models]
    predictors = [
        prepared(plane, one, X, y) for (_, one), own in zip(models, is_drawn, strict=True) if own
    ]
    count = len(predictors[0].table)
    labels = [None] * count if y is None else read_labels(y, count)
    if test is not None:
        rows, more = read_test(test)
        predictors = [with_test_rows(one, rows) for one in predictors]
        labels = [*labels, *more]
        for one in predictors if y is None else []:  # only these labels can name a model's codes
            one.prepare(one.table.values, labels)
    if errors and all(label is None for label in labels):
        raise ValueError("errors needs the points' own labels; pass y")
    if feature_names is not None:
        predictors = [one.on(renamed(one.table, feature_names)) for one in predictors]
    options = Options(
        *(class_names, colors, fill, points, confidence, levels, errors, legend, caption)
    )

    def draw(chosen: Any) -> Picture:
        if chosen is None:
            subjects = [on_slice(one, features, at, view) for one in predictors]
        else:
            subjects = on_one_plane(predictors, chosen, view)
        panels = [
            (title, subjects.pop(0) if own else None)
            for (title, _), own in zip(models, is_drawn, strict=True)
        ]
        return make_picture(panels, Labels(labels, count, category_order(y)), options, theme)

    picture = on_chosen_plane(draw, Framing(plane, features, at, view), predictors[0].table)
    return to_plotly(picture, template) if ax is None else to_matplotlib(picture, ax)
