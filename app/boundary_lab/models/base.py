"""What all the classifiers share: scikit-learn's interface, and the checks on their input.

There is no mathematics here.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from copy import copy
from dataclasses import MISSING, dataclass, fields
from functools import cache
from numbers import Real
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import Pace
from boundary_lab.models.decision import Decision, highest_score, least_risk, or_reject, softmax
from boundary_lab.numerics.rounding import merge_rounded_values
from boundary_lab.refusal import cause_of

# No training is this long, so it stands for "every step".
MOST_STEPS = 10**9
Steps = Annotated[int, Field(ge=0, le=MOST_STEPS)] | None


class OptionError(ValueError):
    def __init__(self, option: str, cause: str) -> None:
        super().__init__(option, cause)
        self.option, self.cause = option, cause

    def __str__(self) -> str:
        return f"{self.option}: {self.cause}"


@dataclass(eq=False, kw_only=True)
class Classifier(ABC):
    """A subclass declares its options as fields, whose annotations give their ranges."""

    priors: ArrayLike | None = None  # a weight for each of `classes_`; by default the frequencies
    loss: ArrayLike | None = None  # loss[truth][decision]; by default every error costs 1
    reject: float | None = None  # the loss of not deciding, for which `predict` gives None

    visits_rows_in_order: ClassVar[bool] = False  # so that their order changes the fit

    def __init_subclass__(cls) -> None:
        # Or `dataclass` would give it one that lists every option.
        cls.__repr__ = Classifier.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        """With only the options that differ from their defaults, as in scikit-learn."""
        shown = []
        for one in sorted(fields(self), key=lambda one: bool(one.kw_only)):
            default = one.default if one.default_factory is MISSING else one.default_factory()
            if (value := repr(getattr(self, one.name))) != repr(default):
                shown.append(f"{one.name}={value}")
        return f"{type(self).__name__}({', '.join(shown)})"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """A copy does the work, so a fit that is refused or stopped leaves the model as it was."""
        fitted = copy(self)
        fitted._fit(*fitted._start_fit(X, y))
        self.__dict__ = vars(fitted)
        return self

    def _fit(self, X: Floats, y: Ints) -> None:
        """Learns from checked rows. `y` holds positions in `classes_`."""
        raise NotImplementedError

    @abstractmethod
    def decide(self, X: ArrayLike) -> Decision:
        """The labels as positions in `classes_`, with all that led to them."""

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        labels = or_reject(self.decide(X), self.loss_, self.reject).labels
        if self.reject is None:
            return self.classes_[labels]
        return np.array([*self.classes_.tolist(), None], dtype=object)[labels]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of the rows that get the right label."""
        predicted = self.predict(X)
        return float(np.mean(predicted == _as_labels(y, len(predicted))))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **options: object) -> Self:
        for name, value in options.items():
            if name not in self.get_params():
                raise OptionError(name, f"{type(self).__name__} has no such option")
            setattr(self, name, value)
        return self

    def check_options(self) -> None:
        for name, check in _option_checks(type(self)).items():
            value = getattr(self, name)
            plain = value.tolist() if isinstance(value, np.generic | np.ndarray) else value
            try:
                check.validate_python(plain)
            except ValidationError as error:
                need = cause_of(error.errors()[0])
                raise OptionError(name, f"it is {value!r}, but {need}") from None

    def _start_fit(self, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Ints]:
        """Checks everything, and learns the classes. Gives `y` as positions in `classes_`."""
        rows = _as_rows(X)
        labels = _as_labels(y, len(rows))
        classes, codes, counts = np.unique(labels, return_inverse=True, return_counts=True)
        self.class_counts_: Ints = counts
        self.frequencies_: Floats = counts / len(rows)
        self._set_classes(classes, self.frequencies_, rows.shape[1])
        vars(self).pop("feature_names_in_", None)
        if names := _column_names(X):
            self.feature_names_in_ = np.array(names, dtype=object)
        return merge_rounded_values(rows), codes

    def _set_classes(self, classes: NDArray[Any], usual_priors: Floats, features: int) -> None:
        self.check_options()
        count = len(classes)
        priors = usual_priors if self.priors is None else _as_numbers("priors", self.priors)
        if priors.shape != (count,) or priors.min() < 0 or not 0 < priors.sum() < np.inf:
            raise OptionError("priors", f"give {count} weights from 0 up, and not all 0")
        loss = 1 - np.eye(count) if self.loss is None else _as_numbers("loss", self.loss)
        if loss.shape != (count, count) or not np.isfinite(loss).all():
            raise OptionError("loss", f"it must be a {count} by {count} matrix of numbers")
        if self.reject is not None and not (
            isinstance(self.reject, Real) and np.isfinite(self.reject)
        ):
            raise OptionError("reject", "it must be a finite number")
        self.classes_, self.n_features_in_ = classes, features
        self.priors_: Floats = priors if self.priors is None else priors / priors.sum()
        self.loss_: Floats = loss

    def _queries(self, X: ArrayLike) -> Floats:
        if not hasattr(self, "classes_"):
            raise ValueError(f"this {type(self).__name__} is not fitted; call fit(X, y) first")
        names, fitted_names = _column_names(X), list(getattr(self, "feature_names_in_", ()))
        if names and fitted_names and names != fitted_names:
            raise ValueError(f"X has the columns {names}, but the fit had {fitted_names}")
        rows = _as_rows(X)
        if rows.shape[1] != self.n_features_in_:
            raise ValueError(f"X has {rows.shape[1]} features, but the fit {self.n_features_in_}")
        return rows

    def __sklearn_tags__(self) -> object:
        """Only scikit-learn calls this, for its pipelines and its cross-validation."""
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())


class DiscriminantClassifier(Classifier):
    """Has a score gᵢ(x) for each class. If it has posteriors too, they are the scores' softmax."""

    @abstractmethod
    def discriminants(self, X: ArrayLike) -> Floats:
        """gᵢ(x), shaped (queries, classes)."""

    def decision_function(self, X: ArrayLike) -> Floats:
        """The same, but for two classes only g₂(x) − g₁(x), as in scikit-learn."""
        scores = self.discriminants(X)
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores

    def decide(self, X: ArrayLike) -> Decision:
        scores = self.discriminants(X)
        if hasattr(self, "predict_proba"):
            return least_risk(softmax(scores), self.loss_, scores=scores)
        return highest_score(scores)


class Stepwise(Classifier):
    """Trains in steps, and stops after `steps` of them if that option is set."""

    steps: int | None
    steps_taken_: int

    def after(self, steps: int) -> Self:
        """A copy as it was after so many of its steps, or after all if it took fewer."""
        if not hasattr(self, "steps_taken_") or steps < 0:
            raise ValueError("`after` needs a fitted model, and a number of steps from 0 up")
        return copy(self)._go_to(min(steps, self.steps_taken_))

    @abstractmethod
    def _go_to(self, steps: int) -> Self:
        """Becomes as it was after so many steps, and sets `steps_taken_`."""

    @abstractmethod
    def training_loss(self, X: Floats, y: Ints) -> float:
        """What the training makes small. `y` holds positions in `classes_`."""

    def stages(self, X: Floats, y: Ints, steps: list[int]) -> Iterator[tuple[Decision, float]]:
        """The decisions at the training points, and the loss, after each of `steps`."""
        pace = Pace()
        for done, step in enumerate(steps):
            pace.expect(done, len(steps) - done)
            earlier = self.after(step)
            yield earlier.decide(X), earlier.training_loss(X, y)

    def _need_steps(self) -> None:
        """For a model that keeps its earlier steps only if `steps` is set."""
        if self.steps is None:
            raise OptionError("steps", "set it before the fit, so that each step is kept")


def option_types(model: type[Classifier]) -> dict[str, Any]:
    """The annotation of each option. Keyword-only fields, such as the priors, are not options."""
    return {field.name: field.type for field in fields(model) if not field.kw_only}


@cache
def _option_checks(model: type) -> dict[str, TypeAdapter[Any]]:
    strict = ConfigDict(strict=True, allow_inf_nan=False)
    return {name: TypeAdapter(hint, config=strict) for name, hint in option_types(model).items()}


def _as_rows(X: ArrayLike) -> Floats:
    # Stored column by column, since numpy is slow along short rows.
    rows = np.asarray(X, dtype=float, order="F")
    if rows.ndim != 2 or not rows.shape[1]:
        raise ValueError(f"X must have the shape (rows, features), not {rows.shape}")
    if not np.isfinite(rows).all():
        raise ValueError("X holds a value that is missing or infinite")
    return rows


def _column_names(X: ArrayLike) -> list[str]:
    """Those of a data frame, if they are text."""
    names = list(getattr(X, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else []


def _as_labels(y: ArrayLike, rows: int) -> NDArray[Any]:
    labels = np.asarray(y)
    if labels.shape != (rows,) or not rows:
        raise ValueError(f"y must have a label for each of X's {rows} rows, not {labels.shape}")
    if labels.dtype.kind in "fO":
        for label in set(labels.tolist()):
            if not isinstance(label, str | int) and not (
                isinstance(label, float) and label % 1 == 0
            ):
                raise ValueError(f"y holds {label!r}, but a label must be text or a whole number")
    return labels


def _as_numbers(option: str, given: ArrayLike) -> Floats:
    try:
        return np.asarray(given, dtype=float)
    except (TypeError, ValueError):
        raise OptionError(option, "give numbers in the order of the sorted classes") from None
