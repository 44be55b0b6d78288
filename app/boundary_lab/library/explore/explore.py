"""`explore`: the whole page, on a user's own data and with their own model."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from boundary_lab.api.classifier_spec import ClassifierSpec, Options
from boundary_lab.api.encoding import encode
from boundary_lab.api.limits import Limits
from boundary_lab.api.registry import SPECS
from boundary_lab.features.encoding import identifiers
from boundary_lab.fit import Fit
from boundary_lab.foreign import adapt
from boundary_lab.foreign.outputs import MOST_CLASSES
from boundary_lab.library.explore.display import start
from boundary_lab.library.explore.explorer import Explorer
from boundary_lab.library.explore.read_back import Given
from boundary_lab.library.explore.screen_state import ScreenState
from boundary_lab.library.explore.user_models import OwnModels, by_title
from boundary_lab.library.inputs.groups import groups_in
from boundary_lab.library.inputs.labels import Classes
from boundary_lab.library.inputs.table import Columns, UserTable, read_table
from boundary_lab.library.link import MOST_PLOTS
from boundary_lab.library.planes import AUTO, Framing, on_chosen_plane, read_for
from boundary_lab.library.scenes import (
    Points,
    group_fields,
    labelled_points,
    make_scene,
    opening_classifiers,
    opening_window,
    without_identifiers,
)
from boundary_lab.library.windows import choose_slice, choose_window
from boundary_lab.models.base import Classifier
from boundary_lab.planes.slice import Slice
from boundary_lab.problem import Problem
from boundary_lab.server.settings import Settings

_CPU_SECONDS = 600
_MADE_UP_POINTS = 200
# A number in JSON, with all its digits.
_BYTES_PER_VALUE = 26
_MEMORY_PER_BODY_BYTE = 30


def explore(
    X: Any = None,
    y: Any = None,
    model: Any = None,
    *,
    options: Mapping[str, Any] | None = None,
    columns: Columns = None,
    groups: Any = None,
    plane: Any = AUTO,
    features: Any = None,
    at: Any = None,
    view: Any = None,
    refit: bool | None = None,
    port: int = 0,
    show: bool = True,
) -> Explorer:
    """Open the page on this data, with `model` among its classifiers.

    In a notebook it shows the page and returns. Elsewhere it opens the browser and waits for
    Ctrl+C. Running a notebook's cell again closes the explorers that it opened before. Only this
    machine can reach the page, and only at its own random address.

    Args:
        X: an array, a list of rows or a data frame. Without it the page is a blank canvas.
        y: a label for each row.
        model: a classifier of any framework, or a function from rows to labels. It is not changed.
            A list of them, or a dict by title, is compared side by side.
        options: a control for some of the model's options: those of `get_params`, a function's
            keywords, or the arguments that a plain class keeps under their own names. Each goes to
            every model that has it, unless it is in a dict under one's title.
            A list is a menu of any values, and a `range` a slider of whole numbers.
            (low, high) is a slider. It is logarithmic if high is at least 100 times low, and
            takes whole numbers if both ends are int and the model's own value is no float.
            A control starts at the model's own value, even if that is beyond it or is a word.
        columns, groups: what each column is, and whose each row is, as for `link`.
        plane, features, at, view: as for `plot`.
        refit: whether an edit fits a copy of the model again, if it can be fitted.
            By default it does if the model is not fitted yet, or if this data gives it back.
        port: by default any that is free. An earlier explorer on this port is closed.
        show: if false, only start the server and return.
    """
    if options and model is None:
        raise ValueError("`options` are those of your own model; pass that model too")
    models = {} if model is None else by_title(model)
    if X is None and y is None:
        return _blank_canvas(models, options or {}, port, show)
    specs: list[ClassifierSpec] = list(SPECS)
    framing = Framing(plane, features, at, view)
    if model is None:
        whole = read_for(plane, X, columns)
        found = groups_in(whole, y, groups)
        table = without_identifiers(whole, plane, features, found)
        points = labelled_points(table, y)
        plots = opening_classifiers(table, points, [{"type": SPECS[0].type}])
        framed = partial(opening_window, table, points, plots[0])
        window = on_chosen_plane(lambda one: framed(framing._replace(plane=one)), framing, table)
        classes = Classes(points.labels).in_order()
    else:
        own = OwnModels(models, options or {}, plane, X, columns)
        y = own.clusters() if y is None else y
        found = groups_in(read_table(X, columns) if own.table.unused else own.table, y, groups)
        points = labelled_points(own.table, y)
        fits = own.tried(points, refit, framing)
        table, points, window, classes = fits.table, fits.points, fits.window, fits.classes
        axes = window.plane.axes if isinstance(window.plane, Slice) else ()
        ids = {table.columns[at].name for at in identifiers(table) if at not in axes}
        plots = opening_classifiers(table, points, _firsts(fits.specs))
        specs = [*fits.specs, *(_Beside.of(spec, ids) for spec in SPECS)]

    settings = _settings(table, points, classes)
    scene = make_scene(table, points, classes, window, plots, settings)
    scene |= group_fields(found, points, settings)
    if isinstance(model, Classifier) and len(classes) == 2:
        scene["positive"] = _position(getattr(model, "positive", None), classes)
    given = Given(table, classes, y, points.kept, framing)
    return start(ScreenState(specs, settings, scene), given, port, show)


def _blank_canvas(
    models: dict[str, Any], options: Mapping[str, Any], port: int, show: bool
) -> Explorer:
    table, classes = read_table(np.array([[-5.0, -5.0], [5.0, 5.0]])), Classes(["A", "B"])
    points = Points(np.empty((0, 2)), [])
    window = choose_window(table, choose_slice(table, None, None), table.values.T.tolist())
    own = _tried_on_made_up_points(models, options, classes) if models else []
    plots = [{**one, "options": {}} for one in _firsts(own or SPECS[:1])]
    settings = _settings(table, points, classes)
    scene = make_scene(table, points, classes, window, plots, settings) | {"equalUnits": True}
    return start(ScreenState([*own, *SPECS], settings, scene), Given(table, classes), port, show)


def _tried_on_made_up_points(
    models: dict[str, Any], options: Mapping[str, Any], classes: Classes
) -> list[ClassifierSpec]:
    """A first fit shows what each model gives. The page never sees it."""
    for title, model in models.items():
        if not adapt(model).can_fit:
            raise ValueError(f"{title} cannot be fitted to drawn points; pass X and y with it")
    codes = np.arange(_MADE_UP_POINTS) % 2
    rows = np.random.default_rng(0).normal(2 * codes[:, None] - 1, size=(len(codes), 2))
    fresh = {title: adapt(model).fresh() for title, model in models.items()}
    points = Points(rows, [classes.labels[code] for code in codes])
    own = OwnModels(fresh, options, None, rows, None)
    return own.tried(points, True, Framing()).specs


def _firsts(specs: Sequence[ClassifierSpec]) -> list[dict[str, Any]]:
    """Those that open side by side. Any others are in the gallery."""
    return [{"type": spec.type} for spec in specs[:MOST_PLOTS]]


@dataclass(frozen=True)
class _Beside(ClassifierSpec):
    """One of our classifiers beside the user's. The scene has names and ids only for that one."""

    ids: Container[str] = field(kw_only=True)

    @classmethod
    def of(cls, spec: ClassifierSpec, ids: set[str]) -> ClassifierSpec:
        return cls(**spec.arguments(), ids=ids) if ids else spec

    def fit(self, options: Options, problem: Problem, limits: Limits) -> Fit[Any]:
        columns = [
            replace(one, is_declared=False) if one.name in self.ids else one
            for one in problem.columns
        ]
        return super().fit(options, replace(problem, columns=columns), limits)


def _position(label: Any, classes: Classes) -> int | None:
    return classes.labels.index(label) if label in classes.labels else None


def _settings(table: UserTable, points: Points, classes: Classes) -> Settings:
    """For one user, whose data must fit and whose model may be slow."""
    usual, (rows, features) = Settings(engine=None), points.rows.shape
    most_points = max(usual.max_points, 2 * rows)
    text = sum(
        max(map(len, map(encode, one.categories))) for one in table.columns if one.categories
    )
    size = usual.max_body_bytes + most_points * (_BYTES_PER_VALUE * (features + 2) + text)
    return Settings(
        engine=None,
        max_points=most_points,
        max_features=max(usual.max_features, features),
        max_cells=max(usual.max_cells, most_points * features),
        max_classes=min(max(usual.max_classes, len(classes)), MOST_CLASSES),
        max_body_bytes=size,
        max_queued_bytes=16 * size,
        max_memory_bytes=max(usual.max_memory_bytes, _MEMORY_PER_BODY_BYTE * size),
        max_kept_bytes=2 * size,
        max_cpu_seconds=_CPU_SECONDS,
        # All jobs then share one lane, so the model is never called from two threads at once.
        quick_cpu_seconds=_CPU_SECONDS,
        quick_body_bytes=size,
    )
