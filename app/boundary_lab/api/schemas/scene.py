"""The scene that every computing endpoint takes, and what every answer has."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NotRequired, Self, TypedDict

from pydantic import (
    ConfigDict,
    Field,
    JsonValue,
    PrivateAttr,
    ValidationInfo,
    model_validator,
)

from boundary_lab.api.cells import Cells
from boundary_lab.api.classifier_spec import ClassifierSpec, Options
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json, encode
from boundary_lab.api.limits import Limits
from boundary_lab.api.schemas.classifiers import ClassifierOptions
from boundary_lab.api.schemas.fields import (
    ByClass,
    Name,
    Number,
    Strict,
    Weight,
    context_of,
    one_label_each,
)
from boundary_lab.api.schemas.rows import Columns, LabelsOrKept, Points, read_table
from boundary_lab.api.schemas.truth import Truth, mixtures, truth_features
from boundary_lab.explanations.base import Explanation
from boundary_lab.explanations.preparation import notes_on
from boundary_lab.features.table import Table, has_categories
from boundary_lab.fit import Fit
from boundary_lab.models.stepwise import MOST_STEPS
from boundary_lab.problem import Problem, make_problem
from boundary_lab.refusal import Refusal


@dataclass(frozen=True)
class Fitted:
    """A request's classifier, with its entry in the registry."""

    spec: ClassifierSpec
    options: Options
    fit: Fit[Any]
    limits: Limits  # for any further fits

    @property
    def explanation(self) -> Explanation[Any]:
        return self.spec.explanation(self.fit)

    @property
    def notes(self) -> list[str]:
        preparation = self.fit.preparation
        return [*(notes_on(preparation) if preparation else []), *self.explanation.notes()]

    def answer(self, *notes: str) -> Json:
        """The fields of `FitAnswer`."""
        # As in scikit-learn, a model keeps what it chose for an option under that name and "_".
        chosen = {
            name: getattr(self.fit.model, f"{name}_", value) if value in (None, "auto") else value
            for name, value in self.options
        }
        problem = self.fit.problem
        return {
            "classes": problem.classes,
            "positive": None if problem.positive is None else problem.classes[problem.positive],
            "notes": [*self.notes, *notes],
            "classifier": chosen,
            "priors": self.fit.priors,
        }


class Data(Strict):
    """A scene without its classifier."""

    points: Points = Field(
        default_factory=lambda: Cells.of([]),
        description="Rows of one length. A cell is a number, text for a category, or null for a"
        " gap. Only `bayes` needs none.",
    )
    labels: LabelsOrKept = Field(
        default_factory=list, description="A class for each row. An integer is read as text."
    )
    columns: Columns | None = Field(
        None, description="An entry or null for each feature, where the cells leave a doubt."
    )
    priors: ByClass[Weight] | None = Field(
        None,
        description="A weight for every class. By default its frequency, or for `bayes` its prior"
        " in `truth`.",
    )
    loss: ByClass[ByClass[Number]] | None = Field(
        None, description="`loss[truth][decision]`, where it is not 0 for right and 1 for wrong."
    )
    reject: Number | None = Field(
        None, description="The loss of not deciding. Where every risk is more, the label is null."
    )
    positive: Name | None = Field(
        None, description="Of two classes, the one with y = +1. By default the obvious one."
    )
    truth: Truth | None = Field(None, description="Each class's distribution. `bayes` needs it.")

    _context: Context = PrivateAttr()

    @model_validator(mode="after")
    def _note_context(self, info: ValidationInfo) -> Self:
        self._context = context_of(info)
        return self

    def problem(self) -> Problem:
        """The cells are read only here, which a pan or another classifier's fit seldom needs."""
        problems, key = self._context.problems, self.digest()
        return problems.get(key) or problems.setdefault(key, self._new_problem())

    def _new_problem(self) -> Problem:
        table = Table(self.points.values, ())
        if len(self.points):
            table = read_table(self.points, self.columns, self._context.limits)
        points, columns, truth = table.values, table.columns, None
        one_label_each("labels", points, self.labels)
        if self.truth is not None:
            features, truth = truth_features(self.truth), mixtures(self.truth)
            if len(points) and points.shape[1] != features:
                cause = f"its means have {features} features, but the points {points.shape[1]}"
                raise Refusal("truth", cause)
            if has_categories(columns):
                raise Refusal(
                    "truth", "its Gaussians are of numbers, but the points have categories"
                )
            points = points.reshape(len(points), features)
        elif not len(points):
            raise Refusal("points", "there are none; give some, or `truth` for “bayes”")
        deciding = self.reject, self.positive
        return make_problem(points, self.labels, self.priors, self.loss, truth, *deciding, columns)

    def fitted(self, options: Options, context: Context) -> Fitted:
        spec, steps = context.specs[options.type], getattr(options, "steps", None)
        # The whole training is kept, and serves each of its steps.
        whole = options if steps is None else options.model_copy(update={"steps": MOST_STEPS})
        limits = context.limits
        fit = context.fit_cache.get(
            self.digest(whole), lambda: spec.fit(whole, self.problem(), limits)
        )
        if steps is not None and steps < fit.model.steps_taken_:
            fit = spec.as_fit(fit.model.after(steps), fit.problem)
        return Fitted(spec, options, fit, limits)

    def digest(self, options: Options | None = None) -> bytes:
        """Of all that a fit depends on, or without `options` its problem."""
        truth = {
            name: [one.prior, *map(vars, one.components)]
            for name, one in (self.truth or {}).items()
        }
        deciding = [self.priors, self.loss, self.reject, self.positive]
        columns = [one and one.declared() for one in self.columns or ()]
        rest = [self.columns is None, columns, self.labels, *deciding, truth, repr(options)]
        return sha256(self.points.digest + encode(rest)).digest()


class Scene(Data):
    classifier: ClassifierOptions = Field(
        default_factory=dict,
        validate_default=True,
        description="Its `type` and options. By default k-NN.",
    )


class Answer(TypedDict):
    classes: list[str]  #: In the order that every per-class list follows
    notes: list[str]  #: Sentences on whatever the server decided for you
    hashes: NotRequired[dict[str, str]]  #: Of each list that had `keep`, under its path


class FitAnswer(Answer):
    classifier: dict[str, object]  #: With every option filled in
    priors: list[float]  #: Those that the classifier used
    positive: str | None  #: Of two classes, the one with y = +1


EXAMPLE_DATA = {
    "points": [[1, 2], [2, 1.5], [1.5, 3], [3, 3.5], [6, 5], [5, 3], [4.5, 5.5], [2.5, 4.5]],
    "labels": ["cat", "cat", "cat", "cat", "dog", "dog", "dog", "dog"],
}
EXAMPLE_SCENE = {**EXAMPLE_DATA, "classifier": {"type": "knn", "k": 3}}


def example(scene: Mapping[str, Any], **fields: JsonValue) -> ConfigDict:
    """The request that /docs offers to try."""
    return ConfigDict(json_schema_extra={"examples": [{**scene, **fields}]})
