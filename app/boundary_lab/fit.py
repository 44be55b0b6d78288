"""A model that has been fitted to a problem: what maps, explanations and errors are made from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.preparation import Preparation
from boundary_lab.features.table import Table
from boundary_lab.models.base import Classifier
from boundary_lab.models.bayes import BayesClassifier
from boundary_lab.models.decision import Decision, or_reject, taken
from boundary_lab.models.densities import Densities
from boundary_lab.models.signs import SignClassifier
from boundary_lab.numerics.repeats import distinct_rows
from boundary_lab.problem import Problem, Truth
from boundary_lab.refusal import Refusal

_FEW_ROWS = 100

Model = TypeVar("Model", bound=Classifier, covariant=True)


@dataclass(frozen=True)
class Fit(Generic[Model]):
    """The model's classes are positions among the problem's, and it knows none without points.

    The methods here speak of all the problem's classes. A fit may serve several requests at
    once, so nothing changes it.
    """

    problem: Problem
    model: Model
    # Whether its boundaries are smooth curves, as opposed to many small facets.
    smooth: bool = True
    # The point that all its regions fan out from, if only the direction from there matters.
    apex: Floats | None = None
    # For each feature, the only values at which its label can change, if its regions are boxes.
    cuts: Sequence[Floats] | None = None
    # Whether nothing is known of its speed, so that a map must go by the clock.
    may_be_slow: bool = False
    _kept: dict[str, tuple[object, Ints]] = field(default_factory=dict, init=False, repr=False)

    @property
    def labels(self) -> Ints:
        """Those that it gives its own points."""
        return self.kept("labels", None, lambda: self.classify(self.problem.points))

    def kept(self, name: str, key: object, find: Callable[[], Ints]) -> Ints:
        """Labels that several answers need. Under each name, those of the last key are kept."""
        last = self._kept.get(name)
        if last is None or last[0] != key:
            last = self._kept[name] = key, find()
        return last[1]

    @property
    def own_y(self) -> Ints:
        """Each point's class, as a position among the model's classes."""
        return self.model.classes_.searchsorted(self.problem.y)

    def name_of(self, position: int | np.integer) -> str:
        """Of the class at that position among the model's."""
        return self.problem.classes[int(self.model.classes_[position])]

    @property
    def priors(self) -> Floats:
        return self.per_class(self.model.priors_, 0)

    @property
    def prior_ratios(self) -> Floats:
        """P(ωᵢ) / frequency, by which a classifier that counts points weighs each class."""
        return self.per_class(self.model.prior_ratios_, 0)

    @property
    def preparation(self) -> Preparation | None:
        """Someone else's model has none."""
        return getattr(self.model, "preparation_", None)

    @property
    def is_plain(self) -> bool:
        """Whether the model's inputs are the problem's own features."""
        return self.preparation is None or self.preparation.is_plain

    @property
    def densities(self) -> Densities | None:
        """The class densities of the features, if it models them."""
        return self.densities_of_inputs if self.is_plain else None

    @property
    def densities_of_inputs(self) -> Densities | None:
        own: Densities | None = getattr(self.model, "densities_", None)
        if own is None:
            return None
        classes = len(self.problem.classes)
        return replace(
            own, classes=classes, component_class=self.model.classes_[own.component_class]
        )

    def classify(self, X: Floats) -> Ints:
        return self.decide(X).labels

    def decide(self, X: Floats) -> Decision:
        if len(X) > _FEW_ROWS and all(one.categories for one in self.problem.columns):
            # A map of categories alone has few different rows, and each is decided once.
            firsts, same_as = distinct_rows(np.nan_to_num(X, nan=np.inf))
            return self.for_all_classes(taken(self.model.decide(self.as_table(X[firsts])), same_as))
        return self.for_all_classes(self.model.decide(self.as_table(X)))

    def as_table(self, rows: Floats) -> Table:
        return Table(rows, self.problem.columns)

    def for_all_classes(self, own: Decision) -> Decision:
        """One of the model's decisions, or a rejection where the problem makes that cheaper."""
        own = or_reject(own, self.model.loss_, self.problem.reject)
        if len(self.model.classes_) == len(self.problem.classes):
            return own
        return Decision(
            np.append(self.model.classes_, len(self.problem.classes))[own.labels],
            self.per_class(own.best, False),
            self.per_class(own.finalists, False),
            None if own.posteriors is None else self.per_class(own.posteriors, 0),
            None if own.scores is None else self.per_class(own.scores, -np.inf),
            None if own.tie_break is None else self.per_class(own.tie_break, np.inf),
        )

    def per_class(self, values: NDArray[Any], absent: float) -> NDArray[Any]:
        """From the model's classes along the last axis to the problem's."""
        filled = np.full((*values.shape[:-1], len(self.problem.classes)), absent, values.dtype)
        filled[..., self.model.classes_] = values
        return filled


def fit_to_points(model: Classifier, problem: Problem) -> Classifier:
    """`model`, fitted under the problem's priors and loss."""
    if not len(problem.points):
        raise Refusal("points", "this classifier needs at least one point")
    present = np.flatnonzero(problem.counts)
    priors = None if problem.priors is None else problem.priors[present]
    if priors is not None and not priors.any():
        raise Refusal("priors", "at least a class with points needs a prior above 0")
    model.set_params(priors=priors, loss=problem.loss[np.ix_(present, present)])
    if isinstance(model, SignClassifier) and len(present) == 2:
        model.set_params(positive=problem.positive)
    order = np.argsort(problem.rows) if model.visits_rows_in_order else slice(None)
    return model.fit(Table(problem.points[order], problem.columns), problem.y[order])


def bayes_classifier(truth: Truth, priors: Floats | None, loss: Floats) -> BayesClassifier:
    return BayesClassifier(truth=truth.by_class(), priors=priors, loss=loss).fit()
