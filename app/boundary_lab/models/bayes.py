"""Bayes' rule: P(ωᵢ|x) = p(x|ωᵢ) P(ωᵢ) / p(x).

The evidence p(x) is the same for every class, so the posteriors are the softmax of the
discriminants gᵢ(x) = ln p(x|ωᵢ) + ln P(ωᵢ).
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from boundary_lab.arrays import Floats
from boundary_lab.features.preparation import Preparation, Recipe
from boundary_lab.features.table import Table, number_columns
from boundary_lab.models.base import DiscriminantClassifier, ProbabilisticClassifier, Rows
from boundary_lab.models.densities import Densities, Mixture
from boundary_lab.numerics.logarithms import log
from boundary_lab.refusal import OptionError


def with_priors(log_likelihoods: Floats, priors: Floats) -> Floats:
    """gᵢ(x). Where every p(x|ωᵢ) P(ωᵢ) is 0, nothing is known but the priors."""
    scores = np.add(log_likelihoods, log(priors), order="F")
    scores[scores.max(axis=1) == -np.inf] = log(priors)
    return scores


class BayesRule(DiscriminantClassifier, ProbabilisticClassifier):
    """A subclass supplies the densities, or else its own likelihoods."""

    densities_: Densities | None

    def _scores(self, X: Floats) -> Floats:
        return with_priors(self._log_likelihoods(X), self.priors_)

    def _log_likelihoods(self, X: Floats) -> Floats:
        densities = self.densities_
        assert densities
        # Under one Σ, all that is quadratic in x is the same for every class, and is left out.
        if densities.linear:
            return densities.mix(densities.linear(X))
        return densities.log_likelihoods(X)

    def _values_per_query(self) -> int:
        count = len(self.densities_.means if self.densities_ else self.classes_)
        return count * self.preparation_.width


@dataclass(eq=False)
class BayesClassifier(BayesRule):
    """Bayes' rule on the true distributions. No classifier has a lower risk. Of the options of
    `Classifier` it uses `priors`, `loss` and `reject`.

    truth: for each class, its prior and its density, which is a `Mixture`.
    """

    truth: Mapping[Any, tuple[float, Mixture]] = field(kw_only=True)

    def fit(
        self,
        X: Rows | None = None,
        y: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """The points play no part."""
        classes = sorted(self.truth)
        priors, mixtures = zip(*(self.truth[name] for name in classes), strict=True)
        if min(priors) < 0 or not sum(priors) > 0:
            raise OptionError("truth", "its priors must be from 0 up, and not all 0")
        for mixture in mixtures:
            mixture.check()
        densities = Densities.of(mixtures)
        features = densities.means.shape[1]
        self._set_classes(np.array(classes), np.array(priors) / sum(priors), features)
        self.densities_ = densities
        means = Table(densities.means, number_columns(features))
        self.preparation_ = Preparation(means, densities.component_class, Recipe())
        return self
