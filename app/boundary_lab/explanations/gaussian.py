"""How the Gaussian classifier estimated each covariance."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.explanations.base import Question
from boundary_lab.explanations.bayes import BayesExplanation, BayesWorking
from boundary_lab.explanations.columns import has_matrices, is_short_vector
from boundary_lab.explanations.naive_bayes import Bell, Counted, Product, estimates, product
from boundary_lab.features.moments import mean_and_scatter
from boundary_lab.models import GaussianClassifier
from boundary_lab.numerics.covariance import outer, with_exact_zeros
from boundary_lab.numerics.rounding import zero_if_cancelled
from boundary_lab.wording import counted

# A hand calculation has few features and few points.
MOST_FEATURES = 4
MOST_PRODUCTS = 6


class Estimate(TypedDict):
    """A covariance is the scatter, or the sum of all, divided by `points` − `means`."""

    products: Floats | None  #: (x − μ)(x − μ)ᵀ for its first six points, with up to four inputs
    scatter: Floats | None  #: The sum of all those; null with many inputs
    pooled: bool  #: Whether the classes' scatters are summed
    points: int
    means: int
    quotient: Floats | None  #: With up to four inputs
    widened: bool  #: Whether the covariance had to be


class Working(BayesWorking):
    naive: Product | None  #: For naive Bayes, where the others have `by_column`


class Parameters(TypedDict):
    estimates: list[Estimate | None] | None  #: Per class; null for one that has no points
    naive: list[Counted | Bell] | None  #: For naive Bayes, as in `explain`: one for each input
    ridge: Floats | None  #: What `smoothing` added to the diagonal of each covariance
    no_equations: NotRequired[str | None]  #: Naive Bayes has its own reason


class GaussianExplanation(BayesExplanation[GaussianClassifier]):
    def notes(self) -> list[str]:
        model, naive = self.model, self.model.naive_
        if not model.widened_.any():
            return []
        names = ", ".join(f"“{self.problem.classes[at]}”" for at in model.classes_[model.widened_])
        if naive and not naive.is_number.all():
            inputs = np.flatnonzero(naive.is_number)[naive.widened.any(axis=0)]
            first, others = self.preparation.inputs[inputs[0]].name, len(inputs) - 1
            more = f" So it is with {counted(others, 'more column')}." if others else ""
            return [f"Where “{first}” never varies in a class, it borrows a little spread.{more}"]
        cause = "the points have no spread in some direction"
        return [f"The covariance of {names} was widened, because {cause}."]

    def working(self, question: Question) -> Working:
        naive = self.model.naive_
        if not naive:
            return {**super().working(question), "naive": None}
        is_whole = (
            self.model.densities_ and not np.isnan(self.preparation(question.query[None])).any()
        )
        is_short = is_short_vector(self.preparation, question.query)
        return {
            "gaussians": super().working(question)["gaussians"] if is_whole else None,
            "by_column": None,
            "naive": None if is_whole and is_short else product(self.fit, naive, question.query),
        }

    def parameters(self) -> Parameters:
        model, naive, inputs = self.model, self.model.naive_, self.preparation.inputs
        is_short = model.densities_ and is_short_vector(self.preparation, self.problem.points)
        each = (
            estimates(self.fit, naive, list(range(len(inputs)))) if naive and not is_short else None
        )
        added = model.ridge_ if not naive and model.ridge_.any() else None
        found = Parameters(estimates=self._estimates(), naive=each, ridge=added)
        reason = "No equation is written out: naive Bayes compares the products of its factors."
        return found if model.densities_ else {**found, "no_equations": reason}

    def _marginals(self, inputs: list[int]) -> Iterable[tuple[int, Floats, Floats]]:
        if not (naive := self.model.naive_):
            return super()._marginals(inputs)
        own = np.cumsum(naive.is_number)[inputs] - 1
        return [
            (i, mean[own], np.diag(variances[own]))
            for i, (mean, variances) in enumerate(zip(naive.means, naive.variances, strict=True))
            if not np.isnan(mean[own]).any()
        ]

    def _estimates(self) -> list[Estimate | None] | None:
        """None if they are no scatters of whole rows."""
        model, problem = self.model, self.problem
        X = self.preparation(problem.points)
        if not model.densities_ or np.isnan(X).any():
            return None
        found: list[Estimate | None] = [None] * len(problem.classes)
        scatters = None
        if has_matrices(self.preparation):
            scatters = np.array([mean_and_scatter(X[problem.y == at])[1] for at in model.classes_])
        for i, code in enumerate(model.classes_):
            members = np.flatnonzero(problem.y == code)
            first = X[members[np.argsort(problem.rows[members])[:MOST_PRODUCTS]]]
            offsets = zero_if_cancelled(first - model.densities_.means[i], np.abs(first))
            found[code] = self._estimate(i, offsets, scatters)
        return found

    def _estimate(self, i: int, offsets: Floats, scatters: Floats | None) -> Estimate:
        model = self.model
        pooled = model.covariance in ("shared", "spherical")
        used = slice(None) if pooled else slice(i, i + 1)
        counts = model.class_counts_[used]
        points, means = int(counts.sum()), model.lost_ * len(counts)
        small = offsets.shape[1] <= MOST_FEATURES
        return Estimate(
            products=outer(offsets) + 0.0 if small else None,
            scatter=None if scatters is None else scatters[i],
            pooled=pooled,
            points=points,
            means=means,
            quotient=with_exact_zeros(scatters[used].sum(axis=0)) / (points - means)
            if scatters is not None and small and points > means
            else None,
            widened=bool(model.widened_[i]),
        )
