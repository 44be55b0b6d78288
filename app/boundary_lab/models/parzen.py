"""Parzen windows: each class's density is the mean of a small window put on each of its points.

    p(x|ωᵢ) = (1 / nᵢ) Σ (1 / V) φ((x − xₖ) / h)

Gaussian:  φ(u) = exp(−½ ‖u‖²),                        V = (√(2π) h)ᴸ
Box:       φ(u) = 1 if every |uⱼ| < ½, and else 0,     V = hᴸ

Bayes' rule then gives the posteriors.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.features.preparation import Preparation, Recipe
from boundary_lab.models.base import DiscriminantClassifier, ProbabilisticClassifier
from boundary_lab.models.bayes import with_priors
from boundary_lab.numerics.parzen import quick_sums
from boundary_lab.numerics.parzen.spacing import typical_radius
from boundary_lab.numerics.repeats import without_repeats

# A narrower window could make a far query's u² overflow.
_NARROWEST = 1e-130


@dataclass(eq=False)
class ParzenClassifier(DiscriminantClassifier, ProbabilisticClassifier):
    """Bayes' rule on densities that are made of a window on each point. Beside the options of
    `Classifier`, it takes:

    kernel: the window's shape, "gaussian" or "box".
    width: h, which is the Gaussian's σ or the box's side. By default it suits the points' spacing.
    standardize: multiplies h by each number's standard deviation. By default that is done only
        for numbers that stand beside categories.
    algorithm: "plain" works out every window, and "quick" gives the same sums sooner.
    """

    kernel: Literal["gaussian", "box"] = "gaussian"
    width: Annotated[float, Field(gt=0, le=1e30)] | None = None
    standardize: bool | None = None
    algorithm: Literal["quick", "plain"] = "quick"

    def _recipe(self) -> Recipe:
        return Recipe(self.standardize, keeps_units=True)

    def _fit(self, X: Floats, y: Ints) -> None:
        """Only the width is chosen: the model is the points."""
        self.X_, self.y_ = X, y
        # Standardising comes to giving the window a width of its own along each feature.
        scale = self.preparation_.scale
        self.width_, self.held_ = self.width or 0.0, 0
        if self.width is None:
            self.width_, self.held_ = usual_width(X, self.preparation_, self.kernel)
        self.widths_: Floats = np.maximum(self.width_ * scale, _NARROWEST)
        stretch = np.sqrt(2 * np.pi) if self.kernel == "gaussian" else 1
        self.log_volume_ = float(np.log(stretch * self.widths_).sum())
        # This gives what `log_window_sums` does, without working out every term.
        self.sums_ = quick_sums(self.kernel, X, y, self.widths_, self.sample_weight_)

    def log_window(self, u: Floats) -> Floats:
        """ln φ(u), with the features along the last axis."""
        if self.kernel == "gaussian":
            return -0.5 * np.sum(u**2, axis=-1)
        return np.where((np.abs(u) < 0.5).all(axis=-1), 0, -np.inf)

    def log_window_sums(self, X: Floats) -> Floats:
        """ln Σ φ((x − xₖ) / h) over each class's points, shaped (queries, classes)."""
        logs = self.log_window((X[:, None] - self.X_) / self.widths_)  # (queries, points)
        logs += np.log(self.sample_weight_)
        own_logs = (logs[:, self.y_ == i] for i in range(len(self.classes_)))
        return np.column_stack([np.logaddexp.reduce(own, axis=1) for own in own_logs])

    def log_densities(self, X: Floats) -> Floats:
        """ln p(x|ωᵢ) = ln Σφ − ln nᵢ − ln V. As logarithms, far queries still get an answer."""
        log_sums, common = self._log_sums(X)
        return log_sums + common[:, None] - np.log(self.class_weights_) - self.log_volume_

    def _scores(self, X: Floats) -> Floats:
        """gᵢ(x) = ln p(x|ωᵢ) + ln P(ωᵢ), less what is the same for every class."""
        log_sums, _ = self._log_sums(X)
        return with_priors(log_sums - np.log(self.class_weights_), self.priors_)

    def _log_sums(self, X: Floats) -> tuple[Floats, Floats]:
        """ln Σφ in two parts: each class's own, and one that is common to all."""
        if self.algorithm == "plain" or self.sums_ is None:
            parts = [self.log_window_sums(X[batch]) for batch in batches(len(X), self.X_.size)]
            return np.concatenate(parts), np.zeros(len(X))
        return self.sums_.logarithms(X)


def usual_width(X: Floats, preparation: Preparation, kernel: str) -> tuple[float, int]:
    """A box about a typical point holds √n of the n distinct points, or n^0.8 with one feature. A
    Gaussian has the variance of the ball that does. Gives h, and that number of points."""
    points = without_repeats(X)
    # Few combinations of categories occur, so m columns of them count as only √m features.
    categorical = [one.feature for one in preparation.inputs if one.is_category]
    count, features = len(points), X.shape[1] - len(categorical) + len(set(categorical)) ** 0.5
    if count == 1:
        return 1.0, 1
    held = int(count ** (0.8 if features == 1 else 0.5) + 1e-9)
    radius = typical_radius(points, preparation.scale, held, np.inf if kernel == "box" else 2)
    return max(2 * radius if kernel == "box" else radius / (features + 2) ** 0.5, _NARROWEST), held
