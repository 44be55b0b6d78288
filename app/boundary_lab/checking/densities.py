"""The Gaussian classifier, Parzen windows and their wrong versions. Both apply Bayes' rule."""

from typing import ClassVar

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.checking.textbook import (
    CLOSE,
    Decide,
    Textbook,
    Unsettled,
    Version,
    Working,
    highest,
)
from boundary_lab.features.moments import mean_and_scatter
from boundary_lab.numerics.covariance import correlation_eigenvalues

# Below the exponential of this, a density may round to 0.
_FAINTEST = -80
_SHAPES = {
    "full": "each class's own",
    "shared": "pooled over the classes",
    "diagonal": "diagonal, with each class's own variances",
    "spherical": "σ²I",
}
_PRIORS = {
    "no priors": "The priors are left out. Each density should be multiplied by P(ωᵢ) = nᵢ / n.",
    "frequencies": "The priors are the classes' frequencies. Here they should be equal.",
    "priors twice": "The priors count twice.",
    "lowest": "The class with the lowest score wins. The highest should.",
}


class _BayesRule(Textbook):
    def log_priors(self, y: Ints, version: Version) -> Floats:
        priors = np.bincount(y) / len(y) if "frequencies" in version else self.priors(y)
        if "no logarithm" in version:
            return priors
        return np.log(priors) * (0 if "no priors" in version else 1 + ("priors twice" in version))


class Gaussians(_BayesRule):
    own_mistakes: ClassVar = _PRIORS | {
        "no logarithm": "P(ωᵢ) is added to the score. It should be ln P(ωᵢ).",
        "no determinant": "The term −½ ln|Σ| is left out.",
        "whole determinant": "The score has −ln|Σ|. It should have −½ ln|Σ|.",
        "plus determinant": "The score has +½ ln|Σ|. It should have −½ ln|Σ|.",
        "bare determinant": "The score has −½ |Σ|. It should have −½ ln|Σ|.",
        "no inverse": "The distance is worked out with Σ. It should be with Σ⁻¹.",
        "no half": "The squared distance lacks its factor ½.",
        "root": "The score has the Mahalanobis distance. It should have its square.",
        "mle": "The scatter is divided by n. It should be by n − 1, or if pooled by n less the"
        " number of classes.",
        "unbiased": "The scatter is divided by n − 1, or by n less the number of classes. Here it"
        " should be by n.",
        "scatter": "Σ is the scatter itself, which should be divided by its degrees of freedom.",
        "pooled n − 1": "The pooled scatter is divided by n − 1, whatever the number of classes.",
        "plain mean": "Σ is the plain mean of the classes' covariances. A larger class should"
        " count for more.",
        "all points": "Σ is the covariance of all the points about their one mean. Each point"
        " should be measured from its own class's mean.",
        "identity": "Σ is left out, so the distance is Euclidean.",
        "deviations": "Σ holds standard deviations. It should hold variances.",
    }
    common = ("mle", "no priors")

    def mistakes(self) -> dict[str, str]:
        own = self.model.covariance
        return super().mistakes() | {
            shape: f"Σ is {words}. It should be {_SHAPES[own]}."
            for shape, words in _SHAPES.items()
            if shape != own
        }

    def _fit(self, X: Floats, y: Ints, version: Version, working: Working) -> Decide:
        if np.bincount(y).min() < 2 or not np.isfinite(X).all():
            raise Unsettled
        moments = [mean_and_scatter(X[y == i]) for i in range(y.max() + 1)]
        means, scatters = map(np.array, zip(*moments, strict=True))
        covariances = self._covariances(X, y, scatters, version)
        # Where Σ is nearly singular, the little that many add to its diagonal would decide.
        if (
            min(correlation_eigenvalues(covariances).min(), *np.linalg.eigvalsh(covariances).flat)
            < 0.01
        ):
            raise Unsettled
        inverses = covariances if "no inverse" in version else np.linalg.inv(covariances)
        determinants = np.linalg.det(covariances)
        spread = determinants if "bare determinant" in version else np.log(determinants)
        factors = {"no determinant": 0, "whole determinant": 2, "plus determinant": -1}
        spread *= next((factors[one] for one in factors if one in version), 1)
        working.update(means=means, covariances=covariances, priors=self.priors(y))
        constants = self.log_priors(y, version) - spread / 2

        def decide(queries: Floats) -> tuple[Ints, Bools]:
            offsets = queries - means[:, None]
            squares = np.sum(offsets @ inverses * offsets, axis=2).T
            squares = np.sqrt(squares) if "root" in version else squares
            scores = constants - squares / (1 if "no half" in version else 2)
            working["scores"] = scores
            nearest = squares.min(axis=1)
            scores *= -1 if "lowest" in version else 1
            labels, is_settled = highest(scores, 10 * CLOSE * (1 + nearest))
            return labels, is_settled & ((-nearest / 2 > _FAINTEST) | ("no inverse" in version))

        return decide

    def _covariances(self, X: Floats, y: Ints, scatters: Floats, version: Version) -> Floats:
        shape = next((one for one in _SHAPES if one in version), self.model.covariance)
        lost = "unbiased" in version or "mle" not in {self.model.estimator, *version}
        divisors, identity = np.bincount(y) - lost, np.eye(X.shape[1])
        own = scatters if "scatter" in version else scatters / divisors[:, None, None]
        if shape in ("shared", "spherical"):
            divisor = len(y) - 1 if "pooled n − 1" in version else divisors.sum()
            pooled = scatters.sum(axis=0) / (1 if "scatter" in version else divisor)
            own = own.mean(axis=0) if "plain mean" in version else pooled
        if "all points" in version:
            own = mean_and_scatter(X)[1] / (len(y) - lost)
        if shape == "diagonal":
            own = (own * identity) ** (0.5 if "deviations" in version else 1)
        if shape == "spherical":
            own = np.diag(own).mean() * identity
        return np.broadcast_to(identity if "identity" in version else own, scatters.shape)


class Windows(_BayesRule):
    own_mistakes: ClassVar = _PRIORS | {
        "priors twice": "The class's size counts twice. Its sum of windows should be divided by nᵢ"
        " before the prior multiplies it.",
        "too wide": "The window is twice as wide as it should be.",
        "too narrow": "The window is half as wide as it should be.",
        "no half": "The exponent lacks its factor ½.",
        "variance": "h is taken for the window's variance. It should be its standard deviation.",
        "root": "The exponent has the distance. It should have its square.",
        "ball": "The window is a ball. It should be a box.",
        "other kernel": "The window has the wrong shape: a box for a Gaussian, or the reverse.",
        "largest window": "Only a class's nearest window counts. All should be added.",
    }
    common = ("no priors",)

    def unit(self) -> float:
        """A round length, of which a window spans a few."""
        wanted = self.model.width / (2 if self.model.kernel == "gaussian" else 6)
        power = int(np.floor(np.log10(wanted)))
        lengths = [float(f"{digit}e{power}") for digit in (1, 2, 5, 10)]
        return 1 if self.model.standardize else min(lengths, key=lambda one: abs(one - wanted))

    def _fit(self, X: Floats, y: Ints, version: Version, working: Working) -> Decide:
        h = self.model.width ** (0.5 if "variance" in version else 1)
        h *= 2 if "too wide" in version else 0.5 if "too narrow" in version else 1
        is_box = (self.model.kernel == "box") != ("other kernel" in version)
        is_own = y[:, None] == np.arange(y.max() + 1)
        weights = np.exp(self.log_priors(y, version)) / np.bincount(y)

        def decide(queries: Floats) -> tuple[Ints, Bools]:
            u = (queries[:, None] - X) / h
            length = np.sqrt(np.sum(u**2, axis=2))
            if is_box:
                reach = length if "ball" in version else np.abs(u).max(axis=2)
                windows, is_clear = reach < 0.5, (np.abs(reach - 0.5) > CLOSE).all(axis=1)
            else:
                exponents = length ** (1 if "root" in version else 2)
                windows = np.exp(-exponents / (1 if "no half" in version else 2))
                is_clear = windows.max(axis=1) > np.exp(_FAINTEST)
            if "largest window" in version:
                scores = weights * np.max(windows[:, :, None] * is_own, axis=1)
            else:
                scores = weights * (windows @ is_own.astype(float))
            working["mean windows times priors"] = scores
            margin = 10 * CLOSE * scores.max(axis=1)
            labels, is_settled = highest(-scores if "lowest" in version else scores, margin)
            return labels, is_settled & is_clear

        return decide
