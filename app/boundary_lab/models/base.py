"""What all the classifiers share: `fit`, `predict`, and the checks on their options.

A model's own file has only its mathematics, on a prepared matrix X of floats. Reading a table,
preparing it and cutting many queries into batches all happen here.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from numbers import Real
from typing import Annotated, Any, ClassVar, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.features.preparation import Preparation, Recipe, Reduction
from boundary_lab.features.reading import Declared, frame_names, read_rows, read_table
from boundary_lab.features.table import Table
from boundary_lab.models.decision import (
    Decision,
    highest_score,
    joined,
    least_risk,
    or_reject,
    reweighted,
    softmax,
    zero_one_loss,
)
from boundary_lab.models.options import changed_options, check_ranges
from boundary_lab.models.scikit_learn import Estimator, read_labels, read_weights
from boundary_lab.numerics.logarithms import log
from boundary_lab.numerics.repeats import row_order, take_rows
from boundary_lab.numerics.rounding import merge_rounded_values
from boundary_lab.numerics.weights import as_counts, copies, uneven
from boundary_lab.refusal import OptionError

# A user's rows of numbers, text and gaps, or a table that has been read already.
Rows = ArrayLike | Table
Found = TypeVar("Found")


@dataclass(eq=False, kw_only=True)
class Classifier(Estimator):
    """Every classifier takes these, beside its own options:

    priors: a weight for each of `classes_`. By default they are the frequencies.
    loss: loss[truth][decision]. By default every error costs 1.
    reject: the loss of not deciding, for which `predict` gives None.
    columns: a dict for each column, with any of `name`, `type` and `categories`.
    reduce: "pca" keeps the first principal components, and "best" the best features.
    dimensions: how many of those it keeps.
    """

    priors: ArrayLike | None = None
    loss: ArrayLike | None = None
    reject: float | None = None
    columns: Sequence[Declared | None] | None = None
    reduce: Reduction | None = None
    dimensions: Annotated[int, Field(ge=1, le=100_000)] = 2

    visits_rows_in_order: ClassVar[bool] = False  # so that their order changes the fit
    takes_one_hot: ClassVar[bool] = True  # if not, it gets a column of categories whole

    def __init_subclass__(cls) -> None:
        # Or `dataclass` would give it one that lists every option.
        cls.__repr__ = Classifier.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(changed_options(self))})"

    # What a model writes.

    def _recipe(self) -> Recipe:
        """How its rows are to be prepared."""
        return Recipe(standardize=getattr(self, "standardize", None))

    def _fit(self, X: Floats, y: Ints) -> None:
        """Learns from prepared rows. `y` holds positions in `classes_`, and `sample_weight_` has
        each row's weight, which is usually 1."""
        raise NotImplementedError

    def _decide(self, X: Floats) -> Decision:
        """For one batch of prepared rows."""
        raise NotImplementedError

    def _values_per_query(self) -> int:
        """About how many numbers `_decide` holds for each row, which sets a batch's size."""
        width = self.preparation_.width
        return width if self.preparation_.monomials else width // 8 + len(self.classes_)

    # What it gets for that.

    def fit(self, X: Rows, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """A row of weight 2 counts as two rows, and one of weight 0 is left out."""
        # A copy does the work, so a fit that is refused or stopped leaves the model as it was.
        fitted = copy(self)
        fitted._fit(*fitted._start_fit(X, y, sample_weight))
        # Python 3.14.2's collector empties the attributes of two objects that share one dict.
        self.__dict__ = dict(vars(fitted))
        return self

    def decide(self, X: Rows) -> Decision:
        """The labels as positions in `classes_`, with all that led to them."""
        return joined(self._in_batches(self._decide, X))

    def decide_prepared(self, X: Floats) -> Decision:
        return joined([self._decide(X[rows]) for rows in batches(len(X), self._values_per_query())])

    def predict(self, X: Rows) -> NDArray[Any]:
        labels = or_reject(self.decide(X), self.loss_, self.reject).labels
        if self.reject is None:
            return self.classes_[labels]
        return np.array([*self.classes_.tolist(), None], dtype=object)[labels]

    def score(self, X: Rows, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of the rows that get the right label."""
        predicted = self.predict(X)
        is_right = predicted == read_labels(y, len(predicted))
        return float(np.average(is_right, weights=read_weights(sample_weight, len(predicted))))

    def check_options(self) -> None:
        check_ranges(self)

    @property
    def prior_ratios_(self) -> Floats:
        """P(ωᵢ) / frequency. A fit takes the frequencies for the priors, and this corrects that."""
        return self.priors_ / self.frequencies_

    def _start_fit(self, X: Rows, y: ArrayLike, weights: ArrayLike | None) -> tuple[Floats, Ints]:
        """Checks everything, and learns the classes and the preparation."""
        table = X if isinstance(X, Table) else read_table(X, self.columns)
        labels = read_labels(y, len(table.values))
        weights = read_weights(weights, len(labels))
        if not (kept := weights > 0).all():
            table, labels = replace(table, values=table.values[kept]), labels[kept]
        self.sample_weight_ = weights = weights[kept]
        classes, codes, counts = np.unique(labels, return_inverse=True, return_counts=True)
        self.class_counts_: Ints = counts
        self.class_weights_: Floats = counts.astype(float)
        if is_weighted := uneven(weights) is not None:
            self.class_counts_ = np.bincount(codes, copies(weights)).astype(np.int64)
            self.class_weights_ = np.bincount(codes, weights).astype(float)
        self.frequencies_: Floats = self.class_weights_ / self.class_weights_.sum()
        self._set_classes(classes, self.frequencies_, len(table.columns))
        vars(self).pop("feature_names_in_", None)
        if names := frame_names(X):
            self.feature_names_in_ = np.array(names, dtype=object)

        table = replace(table, values=merge_rounded_values(np.asfortranarray(table.values)))
        rows = table.values
        # Sorted, so that not even a rounding error depends on the order that they came in.
        order = row_order(rows, codes)
        recipe = replace(
            self._recipe(),
            one_hot=self.takes_one_hot,
            reduce=self.reduce,
            dimensions=self.dimensions,
        )
        self.preparation_ = Preparation(
            Table(take_rows(rows, order), table.columns),
            codes[order],
            recipe,
            as_counts(weights[order]) if is_weighted else None,
        )
        self.standardize_ = self.preparation_.standardized
        return self.preparation_(rows), codes

    def _set_classes(self, classes: NDArray[Any], usual_priors: Floats, features: int) -> None:
        self.check_options()
        count = len(classes)
        priors = usual_priors if self.priors is None else _as_numbers("priors", self.priors)
        if priors.shape != (count,) or priors.min() < 0 or not 0 < priors.sum() < np.inf:
            raise OptionError("priors", f"give {count} weights from 0 up, and not all 0")
        loss = zero_one_loss(count) if self.loss is None else _as_numbers("loss", self.loss)
        if loss.shape != (count, count) or not np.isfinite(loss).all():
            raise OptionError("loss", f"it must be a {count} by {count} matrix of numbers")
        if self.reject is not None and not (
            isinstance(self.reject, Real) and np.isfinite(self.reject)
        ):
            raise OptionError("reject", "it must be a finite number")
        self.classes_, self.n_features_in_ = classes, features
        self.priors_: Floats = priors if self.priors is None else priors / priors.sum()
        self.loss_: Floats = loss

    def _in_batches(self, work: Callable[[Floats], Found], X: Rows) -> list[Found]:
        rows = self._read(X)
        return [
            work(self.preparation_(rows[batch]))
            for batch in batches(len(rows), self._values_per_query())
        ]

    def _read(self, X: Rows) -> Floats:
        self._need_fit()
        if isinstance(X, Table):
            return np.asfortranarray(X.values)
        names, fitted_names = frame_names(X), list(getattr(self, "feature_names_in_", ()))
        if names and fitted_names and names != fitted_names:
            raise ValueError(f"X has the columns {names}, but the fit had {fitted_names}")
        return read_rows(X, self.preparation_.columns, type(self).__name__)


class ProbabilisticClassifier(Classifier):
    """Has posteriors P(ωᵢ|x), and decides the class with the least risk."""

    def predict_proba(self, X: Rows) -> Floats:
        """P(ωᵢ|x), shaped (queries, classes)."""
        return np.asarray(self.decide(X).posteriors)

    def decide_by_shares(self, shares: Floats, tie_break: Floats | None = None) -> Decision:
        """For a model that counts points or votes: their shares are the posteriors."""
        posteriors = reweighted(shares, self.prior_ratios_, self.priors_)
        return least_risk(posteriors, self.loss_, tie_break=tie_break)

    def prior_shifts(self) -> Floats:
        """For a model whose posteriors are a softmax: the same reweighting, as a sum."""
        return log(self.prior_ratios_)


class DiscriminantClassifier(Classifier, ABC):
    """Has a score gᵢ(x) for each class. If it has posteriors too, they are the scores' softmax."""

    @abstractmethod
    def _scores(self, X: Floats) -> Floats:
        """gᵢ(x) for one batch of prepared rows."""

    def _decide(self, X: Floats) -> Decision:
        scores = self._scores(X)
        if isinstance(self, ProbabilisticClassifier):
            return least_risk(softmax(scores), self.loss_, scores=scores)
        return highest_score(scores)

    def discriminants(self, X: Rows) -> Floats:
        """gᵢ(x), shaped (queries, classes)."""
        return np.concatenate(self._in_batches(self._scores, X))

    def decision_function(self, X: Rows) -> Floats:
        """The same, but for two classes only g₂(x) − g₁(x), as in scikit-learn."""
        scores = self.discriminants(X)
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores


def _as_numbers(option: str, given: ArrayLike) -> Floats:
    try:
        return np.asarray(given, dtype=float)
    except (TypeError, ValueError):
        raise OptionError(option, "give numbers in the order of the sorted classes") from None
