"""Tries the user's models before `explore` opens, so that one that fails has its own traceback."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from boundary_lab.api.classifier_spec import ClassifierSpec
from boundary_lab.arrays import Floats
from boundary_lab.features.table import Table
from boundary_lab.foreign.adapter import title_of
from boundary_lab.library.explore.controls import Control, controls_of
from boundary_lab.library.explore.refitting import Refitter
from boundary_lab.library.explore.registry_entry import own_spec
from boundary_lab.library.figures.panels import titles_of
from boundary_lab.library.inputs.labels import Classes
from boundary_lab.library.inputs.predictor import Predictor
from boundary_lab.library.inputs.table import Columns, UserTable
from boundary_lab.library.planes import Framing, on_chosen_plane, plane_window, predictor_for
from boundary_lab.library.regions import trace_map
from boundary_lab.library.scenes import Points
from boundary_lab.library.windows import model_slice, model_window
from boundary_lab.maps.window import Window


def by_title(given: Any) -> dict[str, Any]:
    """From one model, or a list or a dict of them."""
    if isinstance(given, Mapping):
        models = {str(title): one for title, one in given.items()}
    elif isinstance(given, list | tuple):
        models = dict(zip(titles_of(given), given, strict=True))
    else:
        models = {title_of(given).replace("<lambda>", "Your function"): given}
    if not models or not all(title.strip() for title in models):
        raise ValueError("a list or a dict must hold at least one model, and no title may be blank")
    return models


@dataclass(frozen=True)
class TriedModels:
    specs: list[ClassifierSpec]
    table: UserTable  # with every column that any of them takes
    points: Points
    window: Window
    classes: Classes


class OwnModels:
    """The widest has the table that the page gets, and chooses the plane."""

    def __init__(
        self, models: dict[str, Any], options: Any, plane: Any, X: Any, columns: Columns
    ) -> None:
        self.titles, self.given = [*models], dict[str, Predictor]()
        for title, model in models.items():
            with self._naming(title):
                self.given[title] = predictor_for(plane, model, X, columns)
        self.widest = max(models, key=lambda title: len(self.given[title].table.columns))
        self.table = self.given[self.widest].table
        self._places = {title: self._places_of(title) for title in models}
        own = {title: one.unprepared.options for title, one in self.given.items()}
        self.controls: dict[str, list[Control]] = controls_of(options, own)

    def _places_of(self, title: str) -> list[int]:
        """Of a model's columns, among those of the widest."""
        own, positions = self.given[title].table, [one.position for one in self.table.sources]
        places = [positions.index(one.position) for one in own.sources if one.position in positions]
        if len(places) < len(own.columns):
            raise ValueError(
                f"{title} and {self.widest} each take a column that the other lacks; give one of"
                " them all of X, in a pipeline that picks its columns"
            )
        if not own.is_like([self.table.columns[at] for at in places]):
            raise ValueError(
                f"{title} and {self.widest} differ on which columns are categories; pass `columns`"
            )
        return places

    def clusters(self) -> Any:
        """Without y, a clusterer labels its own points."""
        first = self.given[self.titles[0]]
        if not first.unprepared.is_clusterer:
            return None
        return first.adapter.predict(first.as_input(first.table.values))

    def tried(self, points: Points, refit: bool | None, framing: Framing) -> TriedModels:
        """If one fails on gaps, all do without those rows, so that their errors compare."""
        try:
            return self._tried(self.given, points, refit, framing)
        except Exception as error:
            whole = points.only(np.flatnonzero(~np.isnan(points.rows).any(axis=1)))
            if len(whole.rows) in (0, len(points.rows)):
                raise
            given = {title: one.without_gaps() for title, one in self.given.items()}
            fits = self._tried(given, whole, refit, framing)
            _warn_of_gaps(len(points.rows), len(whole.rows), error)
            return fits

    def _tried(
        self, given: dict[str, Predictor], points: Points, refit: bool | None, framing: Framing
    ) -> TriedModels:
        refitters, classes = {}, Classes(points.labels)
        for title, one in given.items():
            with self._naming(title):
                own = Points(self._rows_for(title, points), points.labels)
                refitter = refitters[title] = Refitter(one, own, self._refit(title, refit))
                classes.encode(refitter.first.labels)
                refitter.first.predict(own.rows, classes)
        widest, (_, features, at, view) = refitters[self.widest].first, framing

        def mapped(chosen: Any) -> tuple[Window, list[Any]]:
            if chosen is None:
                window = model_window(widest, model_slice(widest, features, at), view)
            else:
                window = plane_window(widest, chosen, view)[1]
            labels = []
            for title, refitter in refitters.items():
                if len(self._places[title]) == len(self.table.columns):
                    with self._naming(title):
                        labels += trace_map(refitter.first, window).labels
            return window, labels

        window, labels = on_chosen_plane(mapped, framing, widest.table)
        classes.encode(labels)
        classes, table = classes.in_order(), widest.table
        specs = [
            own_spec(number, title, refitter, self.controls[title], table, classes)
            for number, (title, refitter) in enumerate(refitters.items(), 1)
        ]
        return TriedModels([*specs], table, points, window, classes)

    def _rows_for(self, title: str, points: Points) -> Floats:
        places = self._places[title]
        own = Table(points.rows[:, places], [self.table.columns[at] for at in places])
        return self.given[title].table.rows_of(own)

    def _refit(self, title: str, refit: bool | None) -> bool | None:
        if not (self.controls[title] and self.given[title].unprepared.can_fit):
            return refit
        if refit is False:
            raise ValueError("another value of an option needs another fit; leave out refit=False")
        return True

    @contextmanager
    def _naming(self, title: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if len(self.titles) > 1:
                error.add_note(f"The model is {title}.")
            raise


def _warn_of_gaps(rows: int, kept: int, error: Exception) -> None:
    cause = f"{type(error).__name__}: {error}".splitlines()[0]
    lost = f"{rows - kept:,} of {rows:,} rows"
    warnings.warn(f"Left out: {lost}, on whose gaps the model fails ({cause})", stacklevel=4)
