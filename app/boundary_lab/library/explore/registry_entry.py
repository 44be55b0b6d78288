"""A user's model as one more entry of the registry."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import create_model

from boundary_lab.api.classifier_spec import ClassifierSpec, Options
from boundary_lab.api.limits import Limits
from boundary_lab.arrays import Floats
from boundary_lab.explanations.base import Explanation
from boundary_lab.features.table import UNKNOWN, Table
from boundary_lab.fit import Fit
from boundary_lab.library.explore.controls import Control
from boundary_lab.library.explore.refitting import Refitter
from boundary_lab.library.inputs.labels import Classes
from boundary_lab.library.inputs.predictor import Predictor
from boundary_lab.library.inputs.table import UserTable
from boundary_lab.library.scenes import shortened
from boundary_lab.models.base import Classifier, Rows
from boundary_lab.models.decision import (
    Decision,
    from_labels,
    is_zero_one,
    least_risk,
    reweighted,
    zero_one_loss,
)
from boundary_lab.problem import Problem, Truth
from boundary_lab.refusal import Refusal

_LONGEST_TITLE = 40
_LONGEST_CAUSE = 500


@dataclass(eq=False, kw_only=True)
class OwnModel(Classifier):
    """Its labels are those of the user's `predict`, until priors or a loss ask for others."""

    predictor: Predictor
    names: tuple[str, ...]  # of the problem's classes
    known: Classes  # every label that was met before the page opened
    frequencies: Floats  # of the classes, in the points that `predictor` is taken to be fitted on
    features: list[int] | slice  # those of the problem's that it takes
    note: str | None

    def fit(self, X: Rows, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        self._set_classes(
            np.arange(len(self.names)), self.frequencies, len(self.predictor.table.columns)
        )
        self._columns = self._classes().encode(self.predictor.labels)
        return self

    @property
    def is_weighted(self) -> bool:
        return self.priors is not None or not is_zero_one(self.loss_)

    def decide(self, X: Rows) -> Decision:
        assert isinstance(X, Table)
        if (X.values[:, [bool(one.categories) for one in X.columns]] == UNKNOWN).any():
            raise Refusal("columns", "your model gets only the categories that they list")
        rows = self.predictor.table.rows_of(_only(X, self.features))
        with _as_refusal():
            posteriors = self._posteriors(rows)
            if posteriors is not None and self.is_weighted:
                return least_risk(posteriors, self.loss_)
            classes = self._classes()
            labels = self.predictor.predict(rows, classes)
            scores = self._scores(rows) if posteriors is None else None
        if len(classes) > len(self.names):
            cause = f"your model decided “{classes.names[-1]}”; add a point of a class of that name"
            raise Refusal("classifier", cause)
        return replace(from_labels(labels, len(self.names)), posteriors=posteriors, scores=scores)

    def _classes(self) -> Classes:
        """The problem's, under the user's own labels, since True and 1 have different names."""
        label_of = dict(zip(self.known.names, self.known.labels, strict=True))
        return Classes(label_of.get(name, name) for name in self.names)

    def _posteriors(self, rows: Floats) -> Floats | None:
        if not has_posteriors(self.predictor):
            return None
        posteriors = np.zeros((len(rows), len(self.names)))
        if len(rows):
            posteriors[:, self._columns] = self.predictor.probabilities(rows)
        if not np.isfinite(posteriors).all():
            raise Refusal("classifier", "your model gave a probability that is not a number")
        if self.priors is None:
            return posteriors
        # Bayes' rule again: P(ωᵢ|x) is proportional to the prior that the fit has built in.
        ratios = self.priors_ / np.where(self.frequencies > 0, self.frequencies, 1)
        return reweighted(posteriors, ratios, self.priors_)

    def _scores(self, rows: Floats) -> Floats | None:
        own = self.predictor.scores_by_label(rows) if len(rows) else None
        if own is None:
            return None
        scores = np.full((len(rows), len(self.names)), -np.inf)
        scores[:, self._columns] = own
        return scores


class OwnExplanation(Explanation[OwnModel]):
    def notes(self) -> list[str]:
        notes = [note for note in (self.model.note, self.model.predictor.adapter.note) if note]
        if self.model.is_weighted and not has_posteriors(self.model.predictor):
            notes.append("Your model has no probabilities, so priors and losses do not move it.")
        return notes


@dataclass(frozen=True)
class OwnSpec(ClassifierSpec):
    refitter: Refitter = field(kw_only=True)
    known: Classes = field(kw_only=True)
    controls: Sequence[Control] = field(kw_only=True)
    # For each column of the first scene, whether this model takes it. Another may take more.
    takes: Sequence[bool] = field(kw_only=True)

    def __post_init__(self) -> None:
        fields: dict[str, Any] = {"type": (Literal[self.type], ...)}
        fields |= {one.option.name: (one.annotation, one.start) for one in self.controls}
        object.__setattr__(self, "schema", create_model("OwnOptions", __base__=Options, **fields))

    def fit(self, options: Options, problem: Problem, limits: Limits) -> Fit[Any]:
        if not len(problem.points):
            raise Refusal("points", "this classifier needs at least one point")
        refitter, order = self.refitter, np.argsort(problem.rows)
        rows, names = problem.points[order], [problem.classes[code] for code in problem.y[order]]
        features = self._features(len(problem.columns))
        points = _only(Table(rows, problem.columns), features)
        changed = {
            one.name: one.value(value)
            for one in self.controls
            if (value := getattr(options, one.option.name)) != one.start
        }
        with _as_refusal():
            predictor = refitter.predictor_for(points, names, changed)
            # A model that lists no labels may give any that it gave before.
            classes = Classes(self.known.labels)
            own = classes.encode(predictor.labels or self.known.labels)
            decidable = [classes.names[code] for code in own]
        problem = _with_what_it_takes(_with_classes(problem, decidable), predictor.table, features)
        is_first = predictor.adapter is refitter.first.adapter
        fitted_on = Classes(problem.classes).encode(names if refitter.refits else refitter.names)
        counts = np.bincount(fitted_on, minlength=len(problem.classes))[: len(problem.classes)]
        model = OwnModel(
            predictor=predictor,
            names=problem.classes,
            known=self.known,
            frequencies=counts / max(counts.sum(), 1),
            features=features,
            note=_note(refitter) if is_first or not refitter.refits else None,
            priors=problem.priors,
            loss=problem.loss,
        )
        return Fit(problem, model.fit(rows, names), smooth=False)

    def _features(self, count: int) -> list[int] | slice:
        if all(self.takes):
            return slice(None)
        if count != len(self.takes):
            cause = "your model takes its own columns of the table; fit on every feature"
            raise Refusal("classifier", cause)
        return [at for at, is_taken in enumerate(self.takes) if is_taken]

    def describe(self) -> dict[str, object]:
        return super().describe() | {"posteriors": has_posteriors(self.refitter.first)}


def own_spec(
    number: int,
    title: str,
    refitter: Refitter,
    controls: Sequence[Control],
    table: UserTable,
    known: Classes,
) -> OwnSpec:
    """For one of the user's models, numbered from 1. `table` has the columns of them all."""
    taken = {source.position for source in refitter.first.table.sources}
    how = "is fitted again as the points are edited" if refitter.refits else "stays fixed"
    return OwnSpec(
        "own" if number == 1 else f"own{number}",
        shortened(title, _LONGEST_TITLE),
        f"Your own model. It {how}.",
        OwnModel,
        options=[one.option for one in controls],
        family="Yours",
        swept_option=controls[0].option.name if controls else None,
        explanation=OwnExplanation,
        # A function learns nothing, so it can be judged on any fold, as its error curve needs.
        refittable=refitter.refits or bool(controls),
        refitter=refitter,
        known=known,
        controls=controls,
        takes=[source.position in taken for source in table.sources],
    )


def has_posteriors(predictor: Predictor) -> bool:
    """Probabilities are of use only with the labels of their columns."""
    return predictor.has_probabilities and bool(predictor.labels)


def _note(refitter: Refitter) -> str | None:
    if not refitter.refits:
        if refitter.is_from_elsewhere:
            return (
                "Your model stays fixed, since fitting it to these points gives another one. To"
                " fit it again after each edit, pass refit=True."
            )
        return "Your model stays fixed: editing the points does not fit it again."
    if refitter.is_from_elsewhere:
        return (
            "The model is as you fitted it, until an edit. Edits and cross-validation use fits to"
            " these points, which differ from yours."
        )
    if refitter.came_fitted:
        return "The model is as you fitted it, until an edit."
    return None


def _only(table: Table, features: list[int] | slice) -> Table:
    columns = np.array(table.columns, object)[features]
    return Table(table.values[:, features], columns.tolist())


def _with_what_it_takes(problem: Problem, own: Table, features: list[int] | slice) -> Problem:
    """A map asks the model about a gap only in a column that has had one. A tilted plane stays
    within its reach, and leaves out ids, though the page lists their categories."""
    columns = list(problem.columns)
    for at, old in zip(np.arange(len(columns))[features], own.columns, strict=True):
        columns[at] = replace(
            columns[at],
            takes_gaps=old.takes_gaps or bool(np.isnan(problem.points[:, at]).any()),
            reach=old.reach,
            is_declared=old.is_declared,
        )
    return replace(problem, columns=columns)


def _with_classes(problem: Problem, names: list[str]) -> Problem:
    """A model that stays fixed can decide a class that has no points."""
    classes = tuple(dict.fromkeys([*problem.classes, *names]))
    old, room = len(problem.classes), (0, len(classes) - len(problem.classes))
    loss = zero_one_loss(len(classes))
    loss[:old, :old] = problem.loss
    truth = problem.truth
    return replace(
        problem,
        classes=classes,
        counts=np.pad(problem.counts, room),
        priors=None if problem.priors is None else np.pad(problem.priors, room),
        loss=loss,
        truth=truth
        and Truth(np.pad(truth.priors, room), replace(truth.densities, classes=len(classes))),
    )


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (Exception, SystemExit) as error:
        cause = f"your model raised {type(error).__name__}: {error}"
        raise Refusal("classifier", cause[:_LONGEST_CAUSE]) from error
