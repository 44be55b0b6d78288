"""Where each model of a picture is drawn: one table, and one plane, for them all."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boundary_lab.library.faithfulness import Judge, Verdict
from boundary_lab.library.figures.text import with_formulas
from boundary_lab.library.inputs.labels import read_labels
from boundary_lab.library.inputs.predictor import Predictor
from boundary_lab.library.inputs.table import UserTable, read_table
from boundary_lab.library.planes import Plane, made_plane, plane_window, predictor_for
from boundary_lab.library.windows import model_slice, model_window
from boundary_lab.maps.window import Window

MOST_PANELS = 36
_COMPARED_ROWS = 500


@dataclass(frozen=True)
class Subject:
    """A model, and the part of the feature space in which it is shown."""

    predictor: Predictor
    window: Window
    verdict: Verdict | None
    # Whether the plane was chosen, and not given by `features`. Gaps are then drawn too.
    is_chosen: bool


def titled(model: Any) -> list[tuple[str, Any]]:
    """One model has no title. In a list or a dict, None stands for the points alone."""
    if isinstance(model, Mapping):
        each = [(with_formulas(title), one) for title, one in model.items()]
    elif isinstance(model, list | tuple):
        each = list(zip(titles_of(model), model, strict=True))
    else:
        return [("", model)]
    if len(each) > MOST_PANELS or all(one is None for _, one in each):
        raise ValueError(f"a list or a dict must hold from 1 to {MOST_PANELS} models")
    return each


def titles_of(models: Sequence[Any]) -> list[str]:
    """Models of one class are told apart by their options, or else by a number."""
    lasts = [one.steps[-1][1] if hasattr(one, "named_steps") else one for one in models]
    names = [
        "Data" if one is None else getattr(one, "__name__", type(one).__name__) for one in lasts
    ]
    names = [name.replace("<lambda>", "Function") for name in names]
    titles = [
        " ".join(repr(one).split())
        if names.count(name) > 1 and hasattr(one, "get_params")
        else name
        for one, name in zip(lasts, names, strict=True)
    ]
    return [
        f"{title} {titles[: at + 1].count(title)}" if titles.count(title) > 1 else title
        for at, title in enumerate(titles)
    ]


def prepared(plane: Any, model: Any, X: Any, y: Any) -> Predictor:
    """A model that is not fitted yet is fitted now, to these rows and never to the test rows."""
    predictor = predictor_for(plane, model, X, y=y)
    _ = predictor.adapter
    return predictor


def read_test(test: Any) -> tuple[UserTable, list[Any]]:
    """From (X, y), or X alone."""
    try:
        is_pair = isinstance(test, list | tuple) and len(test) == 2 and np.ndim(test[0]) == 2
        X, y = test if is_pair else (test, None)
        table = read_table(X)
        return table, [None] * len(table) if y is None else read_labels(y, len(table))
    except (TypeError, ValueError) as error:
        raise ValueError(f"test must be (X, y), or X alone: {error}") from None


def with_test_rows(predictor: Predictor, test: UserTable) -> Predictor:
    """They come last."""
    table = predictor.table
    try:
        more = table.with_rows_of(test)
    except ValueError as error:
        raise ValueError(f"test must have the columns of X: {error}") from None
    return predictor.on(replace(more, values=np.concatenate([table.values, more.values])))


def renamed(table: UserTable, names: Any) -> UserTable:
    """By a dict from features, or a list with a name for each column of X."""
    if isinstance(names, Mapping):
        given = {table.find(key): names[key] for key in names if key not in table.unused}
    elif np.shape(names) == (width := table.given_width,):
        given = {at: list(names)[source.position] for at, source in enumerate(table.sources)}
    else:
        raise ValueError(f"feature_names must be a dict, or a list of {width} names")
    columns = [
        replace(column, name=with_formulas(given[at])) if at in given else column
        for at, column in enumerate(table.columns)
    ]
    return replace(table, columns=columns)


def on_slice(predictor: Predictor, features: Any, at: Any, view: Any) -> Subject:
    own, verdict = predictor.without_gaps(), None
    window = model_window(own, model_slice(own, features, at), view)
    if len(own.table.columns) > window.dimensions:
        # A model that fails on rows of X may still have this slice.
        with suppress(Exception):
            verdict = Judge(own).verdict(window.plane)
    return Subject(own, window, verdict, False)


def on_one_plane(predictors: list[Predictor], plane: Any, view: Any) -> list[Subject]:
    if len(predictors) > 1 and not isinstance(plane, Plane):
        plane = _most_faithful(predictors, plane)
    subjects = []
    for predictor in predictors:
        judge, window = plane_window(predictor, plane, view)
        subjects.append(Subject(judge.predictor, window, judge.verdict(window.plane), True))
    return subjects


def _most_faithful(predictors: list[Predictor], kind: Any) -> Plane:
    """Of the planes of that kind that the models would each have, the one that suits them all."""
    if len({tuple(one.position for one in own.table.sources) for own in predictors}) > 1:
        raise ValueError("these models take different features, so give `features` for a slice")
    planes = [made_plane(predictor, kind) for predictor in predictors]
    judges = [Judge(plane.predictor, _COMPARED_ROWS) for plane in planes]
    return max(
        planes,
        key=lambda plane: sum(
            one.verdict(plane.on(one.predictor.table)).faithful for one in judges
        ),
    )
