"""k-NN and its wrong versions. Equal distances at the k-th place settle nothing."""

from typing import Any, ClassVar

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.checking.textbook import CLOSE, Decide, Textbook, Unsettled, Version, Working
from boundary_lab.models.distances import Distance, distance_function
from boundary_lab.models.knn import USUAL_K
from boundary_lab.numerics.covariance import correlation_eigenvalues

_METRICS = ("euclidean", "manhattan", "chebyshev", "cosine", "mahalanobis")
_TIE = "They should go to the nearest voter."


class Neighbours(Textbook):
    own_mistakes: ClassVar = {
        "first class": f"Tied votes go to the first class. {_TIE}",
        "last class": f"Tied votes go to the last class. {_TIE}",
        "farthest voter": f"Tied votes go to the farthest voter. {_TIE}",
        "first to reach": f"Tied votes go to the class that reached its count first. {_TIE}",
        "least total": f"Tied votes go to the class with the least total distance. {_TIE}",
        "nearest alone": "Only the nearest point counts. The k nearest should vote.",
        "one too few": "There is one neighbour too few.",
        "one too many": "There is one neighbour too many.",
        "no nearest": "The nearest point is skipped. It should be among the voters.",
        "farthest": "The farthest points vote. The nearest should.",
        "weighted": "Each vote counts 1/d. All should count the same.",
        "unweighted": "All votes count the same. Each should count 1/d.",
        "inverse square": "Each vote counts 1/d².",
        "signed": "The differences are added with their signs, so they can cancel.",
    }
    common = ("first class", "last class")

    @property
    def k(self) -> int:
        return self.model.k if isinstance(self.model.k, int) else USUAL_K

    def mistakes(self) -> dict[str, str]:
        own = self.model.metric
        return super().mistakes() | {
            other: f"The distance is {other.title()}. It should be {own.title()}."
            for other in _METRICS
            if other != own
        }

    def options(self, reading: Version, classes: int) -> dict[str, Any]:
        return {"k": self.k}

    def fewest_points(self) -> int:
        # With only k points all of them vote, and `np.argpartition(d, k)` fails.
        return self.k + 1

    def _fit(self, X: Floats, y: Ints, version: Version, working: Working) -> Decide:
        k = self.k - ("one too few" in version) + ("one too many" in version)
        k, skipped = 1 if "nearest alone" in version else k, int("no nearest" in version)
        if not k or not np.isfinite(X).all():
            raise Unsettled
        distance = self._distance(X, version)

        def decide(queries: Floats) -> tuple[Ints, Bools]:
            working["distances"] = distances = distance(queries[:, None], X)
            order = np.argsort(-distances if "farthest" in version else distances, axis=1)
            ranked = np.take_along_axis(distances, order, axis=1)
            # Whether each point is clearly apart from the one before it. So are the two ends.
            is_apart = np.ones((len(queries), len(X) + 1), bool)
            is_apart[:, 1:-1] = ~_are_close(ranked[:, 1:], ranked[:, :-1])
            voters = slice(skipped, skipped + k)
            labels, is_settled = self._vote(ranked[:, voters], y[order[:, voters]], version)
            is_settled &= is_apart[:, skipped] & is_apart[:, min(skipped + k, len(X))]
            return labels, is_settled & np.isfinite(distances).all(axis=1)

        return decide

    def _distance(self, X: Floats, version: Version) -> Distance:
        if "signed" in version:
            return lambda x, y: np.abs(np.sum(x - y, axis=-1))
        metric = next((one for one in _METRICS if one in version), self.model.metric)
        inverse: Floats = np.eye(X.shape[1])
        if metric == "mahalanobis":
            covariance = np.atleast_2d(np.cov(X.T))
            if correlation_eigenvalues(covariance).min() < 0.01:
                raise Unsettled
            inverse = np.linalg.inv(covariance).astype(float)
        distance = distance_function(metric, self.model.p or 2, inverse)  # type: ignore[arg-type]
        if metric != "cosine":
            return distance
        # The origin has no direction.
        return lambda x, y: np.where(x.any(axis=-1) & y.any(axis=-1), distance(x, y), np.nan)

    def _vote(self, distances: Floats, voters: Ints, version: Version) -> tuple[Ints, Bools]:
        """Both have a row for each query, and a column for each voter."""
        is_weighted = self.model.weights == "distance" and "unweighted" not in version
        power = 2 if "inverse square" in version else int(is_weighted or "weighted" in version)
        classes = np.arange(voters.max(initial=0) + 1)
        is_own, d = voters[:, :, None] == classes, distances[:, :, None]
        votes = np.sum(is_own / np.maximum(d, 1e-100) ** power, axis=1)
        is_tied = _are_close(votes, votes.max(axis=1, keepdims=True))

        # Of the tied classes, the one with the least of this wins.
        tie_break = np.where(is_own, d, np.inf).min(axis=1)
        if "first class" in version or "last class" in version:
            tie_break = classes if "first class" in version else -classes
        elif "farthest voter" in version or "first to reach" in version:
            tie_break = np.max(is_own * d, axis=1) * (-1 if "farthest voter" in version else 1)
        elif "least total" in version:
            tie_break = np.sum(is_own * d, axis=1)
        tie_break = np.where(is_tied, tie_break, np.inf)
        finalists = is_tied & _are_close(tie_break, tie_break.min(axis=1, keepdims=True))
        are_ties_open = power or "ties" in self.stated or "farthest" in version
        is_settled = (is_tied if are_ties_open else finalists).sum(axis=1) == 1
        # Books do not say what 1/0 counts.
        return finalists.argmax(axis=1), is_settled & (distances.all(axis=1) | (not power))


def _are_close(one: Floats, other: Floats) -> Bools:
    return np.asarray(np.abs(one - other) <= CLOSE * np.abs(other) + 1e-9)
