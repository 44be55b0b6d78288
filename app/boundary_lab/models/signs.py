"""What the perceptron and the SVM share: they decide by the sign of a score, with no posteriors.

Of two classes, the positive one has y = +1 and wins above 0. No risk can be worked out at a query,
so priors and loss act on the training instead, as a price on each mistake.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from boundary_lab.arrays import Floats, Ints
from boundary_lab.models.base import DiscriminantClassifier, Rows
from boundary_lab.models.decision import Decision, from_labels, highest_score
from boundary_lab.refusal import OptionError

# How the name of such a class begins.
_POSITIVE = re.compile(r"\+|(yes|true|pos|positive|fraud|spam|sick|malignant)(\b|_)")
_NEGATIVE = re.compile(r"[-−–]|(no|not|non|false|neg|negative|normal|healthy|well)(\b|_)")


def obvious_positive(pair: Sequence[object]) -> int:
    """Which of two classes is the positive one: as their names say, or else the second."""
    first, second = (name.casefold() if isinstance(name, str) else "" for name in pair)
    return int(_sign(second, first) >= _sign(first, second))


def _sign(name: str, other: str) -> int:
    is_negative = bool(_NEGATIVE.match(name)) or name in (f"not{other}", f"non{other}")
    return bool(_POSITIVE.match(name)) - is_negative


@dataclass(eq=False, kw_only=True)
class SignClassifier(DiscriminantClassifier):
    """Beside the options of `Classifier`, it takes:

    positive: of two classes, the label with y = +1. By default it is the obvious one.
    """

    positive: object = None

    def _decide(self, X: Floats) -> Decision:
        scores = self._scores(X)
        if len(self.classes_) != 2 or self.class_at_zero() == 0:
            return highest_score(scores)  # where a tie goes to the first
        labels = (scores[:, 1] >= scores[:, 0]).astype(np.intp)
        return replace(from_labels(labels, 2), scores=scores)

    def class_at_zero(self) -> int:
        return 1 - self.positive_

    def scores_of_two(self, score: Floats) -> Floats:
        """The score for the positive class, and 0 for the other."""
        scores = np.zeros((len(score), 2), order="F")
        scores[:, self.positive_] = score
        return scores

    def prices(self) -> Floats:
        """What deciding j costs at a point of class i: P(ωᵢ) / (nᵢ / n) × (λᵢⱼ − λᵢᵢ).

        The losses are divided by their mean, so that their unit does not matter. By default every
        mistake costs 1.
        """
        extra = np.maximum(self.loss_ - self.loss_.diagonal()[:, None], 0)
        mean = np.average(extra.sum(axis=1) / max(len(extra) - 1, 1), weights=self.priors_)
        return self.prior_ratios_[:, None] * extra / (mean or 1)

    def _start_fit(self, X: Rows, y: ArrayLike, weights: ArrayLike | None) -> tuple[Floats, Ints]:
        checked, classes = super()._start_fit(X, y, weights), self.classes_.tolist()
        if self.positive is not None and self.positive not in classes:
            raise OptionError("positive", f"{self.positive!r} is not one of the classes")
        # A position in `classes_`. It matters only if there are two.
        self.positive_ = 1
        if len(classes) == 2:
            chosen = self.positive
            self.positive_ = obvious_positive(classes) if chosen is None else classes.index(chosen)
        return checked
