"""The working of Bayes' rule on Gaussians, whether they are fitted or known."""

from collections.abc import Iterable
from typing import Literal, TypedDict, TypeVar

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.explanations.base import Explanation, Overlay, Question
from boundary_lab.explanations.columns import (
    ByColumn,
    by_column,
    has_matrices,
    inputs_along,
    is_short_vector,
)
from boundary_lab.explanations.polynomial import Quadratic
from boundary_lab.maps.window import Window
from boundary_lab.models.bayes import BayesRule
from boundary_lab.models.densities import LARGEST_MATRIX, Densities, log_gaussian
from boundary_lab.numerics.covariance import variances
from boundary_lab.numerics.logarithms import log
from boundary_lab.numerics.rounding import zero_if_cancelled
from boundary_lab.numerics.shared_covariance import LinearDensities

Model = TypeVar("Model", bound=BayesRule)

_ANGLES = np.linspace(0, 2 * np.pi, 97)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]).round(5)
_ELLIPSES: dict[int, Literal["line", "faint line"]] = {1: "line", 2: "faint line"}


class Terms(TypedDict):
    """One class at the query. In a mixture, μ and Σ are those of the nearest component."""

    components: int  #: How many it has
    mean: Floats | None  #: μ, with up to 64 inputs
    euclidean: float  #: The distance to μ
    mahalanobis: float  #: The same under Σ
    log_determinant: float  #: ln |Σ|
    log_likelihood: float  #: ln p(x|ωᵢ)
    likelihood: float  #: p(x|ωᵢ)
    prior: float  #: P(ωᵢ)
    discriminant: float  #: gᵢ(x)


class BayesWorking(TypedDict):
    gaussians: list[Terms | None] | None  #: Per class; null for one that has no density
    by_column: ByColumn | None  #: For the squared Mahalanobis distance


class BayesExplanation(Explanation[Model]):
    overlay_titles = (None, "The means, the 1σ and 2σ ellipses, and w")

    def working(self, question: Question) -> BayesWorking:
        model, densities = self.model, self.model.densities_
        assert densities
        query = self.preparation(question.query[None])[0]
        log_likelihoods = densities.log_likelihoods(query[None])[0]
        with np.errstate(over="ignore"):
            likelihoods = np.exp(log_likelihoods)
        squares = densities.squared_distances(query[None])[0]
        terms: list[Terms | None] = [None] * len(self.problem.classes)
        parts = np.empty((len(query), densities.classes))
        for i, code in enumerate(model.classes_):
            own = np.flatnonzero(densities.component_class == i)
            nearest = own[squares[own].argmin()]
            offset = zero_if_cancelled(query - densities.means[nearest], np.abs(query))
            whitened = densities.whitening[nearest] @ offset
            parts[:, i] = offset * (whitened @ densities.whitening[nearest])
            terms[code] = Terms(
                components=len(own),
                mean=densities.means[nearest] if len(query) <= LARGEST_MATRIX else None,
                euclidean=float(np.linalg.norm(offset)),
                mahalanobis=float(np.linalg.norm(whitened)),
                log_determinant=densities.log_determinants[nearest],
                log_likelihood=log_likelihoods[i],
                likelihood=likelihoods[i],
                prior=model.priors_[i],
                discriminant=log_likelihoods[i] + log(model.priors_)[i],
            )
        if is_short_vector(self.preparation, question.query):
            return {"gaussians": terms, "by_column": None}
        columns = by_column(self.preparation, parts)
        for one in columns["listed"]:
            one["term"] = self.fit.per_class(np.asarray(one["term"]), np.nan)
        columns["rest"] = self.fit.per_class(np.asarray(columns["rest"]), np.nan)
        return {"gaussians": terms, "by_column": columns}

    def polynomials(self) -> dict[int, Quadratic] | None:
        """gᵢ(x) = −½ (x − μᵢ)ᵀ Σᵢ⁻¹ (x − μᵢ) + gᵢ(μᵢ). A mixture's is no polynomial."""
        model, densities, features = self.model, self.model.densities_, len(self.preparation.inputs)
        if not densities or len(densities.means) > densities.classes:
            return None
        if densities.linear and not has_matrices(self.preparation):
            return self._lines(densities, densities.linear)
        peaks = log_gaussian(np.zeros(1), densities.log_determinants, features) + log(model.priors_)
        return {
            code: Quadratic(mean, -0.5 * white.T @ white, np.zeros(features), peak)
            for code, mean, white, peak in zip(
                model.classes_.tolist(), densities.means, densities.whitening, peaks, strict=True
            )
            if np.isfinite(peak)
        }

    def _lines(self, densities: Densities, linear: LinearDensities) -> dict[int, Quadratic]:
        """Under one Σ, the gᵢ(x) without the quadratic terms that they share."""
        origin, unit = densities.means[0], np.sqrt(variances(densities.covariances[0]))
        biases = linear.biases[0] + log(self.model.priors_)
        return {
            code: Quadratic(origin, None, weights, bias, unit)
            for code, weights, bias in zip(
                self.model.classes_.tolist(), linear.weights[0], biases, strict=True
            )
            if np.isfinite(bias)
        }

    def overlays(self, window: Window) -> list[Overlay]:
        """Each mean, with its 1σ and 2σ ellipses: μ + Lu for u on a circle, where LLᵀ = Σ."""
        inputs, overlays = inputs_along(self.preparation, window.slice), []
        for i, mean, covariance in self._marginals(inputs) if inputs else ():
            label = self.fit.name_of(i)
            circle = _CIRCLE @ np.linalg.cholesky(covariance).T
            for size, shape in _ELLIPSES.items():
                path = mean + size * circle
                overlays.append(Overlay(shape=shape, name=f"{size}σ", label=label, path=path))
            overlays.append(Overlay(shape="cross", name="mean", label=label, path=mean[None]))
        return overlays

    def _marginals(self, inputs: list[int]) -> Iterable[tuple[int, Floats, Floats]]:
        """The class, μ and Σ of each Gaussian, in these inputs alone."""
        densities = self.model.densities_
        assert densities
        covariances = densities.covariances[:, np.array(inputs)[:, None], inputs]
        return zip(densities.component_class, densities.means[:, inputs], covariances, strict=True)
