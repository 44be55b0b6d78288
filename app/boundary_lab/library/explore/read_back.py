"""From what a page shows to the user's own forms: X, y and a fitted model."""

from copy import copy
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import narwhals as nw
import numpy as np

from boundary_lab.api.calls import ENDPOINTS
from boundary_lab.api.context import Context
from boundary_lab.api.schemas.scene import Fitted, Scene
from boundary_lab.arrays import Ints
from boundary_lab.features.table import Column, Table
from boundary_lab.foreign.recognising import FunctionOfData
from boundary_lab.library.explore.registry_entry import OwnModel, OwnSpec
from boundary_lab.library.explore.screen_state import ScreenState, Shown
from boundary_lab.library.inputs.labels import Classes
from boundary_lab.library.inputs.table import UserTable, other_table
from boundary_lab.library.planes import Framing
from boundary_lab.models.decision import is_zero_one
from boundary_lab.models.signs import SignClassifier
from boundary_lab.refusal import Refusal


@dataclass(frozen=True)
class Given:
    """What `explore` was called with."""

    table: UserTable  # a column for each feature of the first scene
    classes: Classes
    y: Any = None
    rows: Ints | None = None  # where the first scene's points are in X, if some were left out
    framing: Framing = field(default_factory=Framing)


def rows_on(screen: ScreenState, given: Given) -> Any:
    shown = screen.now
    table = _table(shown)
    X = _in_form(table, _form(table, screen, given))
    for spec in screen.specs:
        if isinstance(spec, OwnSpec) and spec.type == shown.request["classifier"]["type"]:
            X = spec.refitter.first.own_columns(X)
    return _with_index(X, given.table.sources[0].cells, shown, given)


def labels_on(screen: ScreenState, given: Given) -> Any:
    shown = screen.now
    labels = given.classes.labels_named(_names(shown))
    series = nw.from_native(given.y, series_only=True, pass_through=True)
    if not isinstance(series, nw.Series):
        return labels
    example = {label: at for at, label in enumerate(series.to_list())}
    if example.keys() >= set(labels.tolist()):  # then they keep any type, such as a categorical
        y = series[[example[label] for label in labels.tolist()]]
    else:
        y = nw.new_series(series.name, labels, backend=series.implementation)
    return _with_index(y.to_native(), series, shown, given)


def _with_index(rows: Any, column: Any, shown: Shown, given: Given) -> Any:
    """pandas matches rows by their index, so each keeps the one that it had in `column`."""
    index = nw.maybe_get_index(column) if isinstance(column, nw.Series) else None
    if index is None or not hasattr(rows, "set_axis"):
        return rows
    origins = [at for at in shown.origins if at is not None]
    kept = index[origins if given.rows is None else given.rows[origins]]
    if len(origins) == len(shown.origins):
        return rows.set_axis(kept)
    is_numbered = index.dtype.kind in "iu"
    old, new = iter(kept), count(index.max() + 1) if is_numbered else map("new {}".format, count(1))
    return rows.set_axis([next(new if at is None else old) for at in shown.origins])


def model_on(screen: ScreenState, given: Given) -> Any:
    shown = screen.now
    table, names = _table(shown), _names(shown)
    if not names and "truth" not in shown.request:
        raise ValueError("there is no model yet, since the page has no points; draw some")
    is_held = np.array(shown.scene.get("held") or [False] * len(names), bool)
    used = np.flatnonzero(~is_held)
    training = Table(table.values[used], table.columns)
    fitted = screen.worker.submit(_fitted, screen, shown, training, [names[at] for at in used])
    try:
        page = fitted.result()
    except Refusal as refusal:
        raise ValueError(f"the page has no model: {refusal.cause}") from refusal.__cause__
    if isinstance(page.fit.model, OwnModel):
        adapter = page.fit.model.predictor.adapter
        is_wrapped = adapter.translates or isinstance(adapter.model, FunctionOfData)
        return copy(adapter) if is_wrapped else adapter.model
    classes = page.fit.problem.classes
    labels = given.classes.labels_named([*classes, *names])
    form = _form(table, screen, given)
    model = _unfitted(page, labels[: len(classes)], form)
    return model.fit(_in_form(training, form), labels[len(classes) :][used])


def _names(shown: Shown) -> list[str]:
    names = [one["name"] for one in shown.scene["classes"]]
    return [names[label] for label in shown.scene["labels"]]


def _table(shown: Shown) -> Table:
    scene = shown.scene
    columns = [
        Column(name, categories and tuple(categories))
        for name, categories in zip(scene["features"], scene["categories"], strict=True)
    ]
    values = np.array(scene["points"], float).reshape(-1, len(columns))
    return Table(values[:, shown.features], [columns[at] for at in shown.features])


def _form(table: Table, screen: ScreenState, given: Given) -> UserTable:
    # The page cuts long names short.
    pairs = zip(given.table.columns, screen.first["features"], strict=True)
    own = replace(given.table, columns=[replace(one, name=name) for one, name in pairs])
    return other_table(own, _with_a_row(table))


def _in_form(table: Table, form: UserTable) -> Any:
    rows, length = form.rows_of(_with_a_row(table)), len(table.values)
    if form.backend is None:
        return form.as_array(rows)[:length]
    return form.as_frame(rows, [one.name for one in form.sources], form.backend)[:length]


def _with_a_row(table: Table) -> Table:
    """A column takes its type from its cells, so it needs one."""
    return table if len(table.values) else replace(table, values=np.zeros((1, len(table.columns))))


def _fitted(screen: ScreenState, shown: Shown, training: Table, names: list[str]) -> Fitted:
    columns = training.columns
    body = shown.request | {
        "points": [list(map(Column.cell, columns, row)) for row in training.values.tolist()],
        "labels": names,
        "columns": [
            {"name": one.name, "categories": one.categories and [*one.categories]}
            for one in columns
        ],
    }
    context = Context(screen.settings, screen.specs)
    request = ENDPOINTS["model"].read(body, context)
    assert isinstance(request, Scene)
    return request.fitted(request.classifier, context)


def _unfitted(page: Fitted, labels: Any, form: UserTable) -> Any:
    """One of ours, with the page's settings. There, a class is only its position in `labels`."""
    problem = page.fit.problem
    present = page.fit.model.classes_[np.argsort(labels[page.fit.model.classes_])]
    loss = problem.loss[np.ix_(present, present)]
    options: dict[str, Any] = page.options.for_model() | {
        "priors": None if problem.priors is None else problem.priors[present].tolist(),
        "loss": None if is_zero_one(loss) else loss.tolist(),
        "reject": problem.reject,
    }
    if page.spec.from_truth and problem.truth:
        options["truth"] = dict(
            zip(labels.tolist(), problem.truth.by_class().values(), strict=True)
        )
    elif any(one.categories for one in problem.columns):
        options["columns"] = [
            {"categories": [*source.labels]} if one.categories and one.is_declared else None
            for one, source in zip(problem.columns, form.sources, strict=True)
        ]
    if isinstance(page.fit.model, SignClassifier) and len(present) == 2:
        options["positive"] = labels.tolist()[problem.positive]
    return page.spec.model(**options)
