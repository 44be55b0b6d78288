"""k nearest neighbours: the nearest points vote, and a class's posterior is its share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.features.moments import mean_and_scatter
from boundary_lab.models.base import ProbabilisticClassifier
from boundary_lab.models.decision import Decision
from boundary_lab.models.densities import ridge
from boundary_lab.models.distances import Metric, distance_function
from boundary_lab.numerics.covariance import invert_scatter
from boundary_lab.numerics.neighbours.embedding import Embedding
from boundary_lab.numerics.neighbours.voters import NeighbourSearch, Voters
from boundary_lab.numerics.rounding import at_most
from boundary_lab.numerics.weights import as_counts, copies
from boundary_lab.refusal import OptionError

USUAL_K = 5


@dataclass(eq=False)
class KNeighborsClassifier(ProbabilisticClassifier):
    """The k nearest points vote, and so does any that is as near as the k-th. Beside the options of
    `Classifier`, it takes:

    k: by default 5, or the number of points if that is less. With "auto" it is also no more than
        the size of the smallest class.
    metric: "euclidean", "manhattan", "chebyshev", "minkowski", "cosine" or "mahalanobis".
    p: the power of the Minkowski distance, which needs it.
    weights: "uniform" counts each vote as 1, and "distance" as 1/d.
    standardize: gives each number mean 0 and standard deviation 1 first. By default that is done
        only for numbers that stand beside categories.
    algorithm: "plain" measures every distance, and "quick" finds the same voters from fewer.
    """

    k: Annotated[int, Field(ge=1)] | Literal["auto"] | None = None
    metric: Metric = "euclidean"
    p: Annotated[float, Field(ge=1, le=20)] | None = None
    weights: Literal["uniform", "distance"] = "uniform"
    standardize: bool | None = None
    algorithm: Literal["quick", "plain"] = "quick"

    def _fit(self, X: Floats, y: Ints) -> None:
        """There is nothing to learn: the model is the points."""
        self.X_, self.y_, n = X, y, int(self.class_counts_.sum())
        if self.k is None:
            self.k_ = min(USUAL_K, n)
        elif self.k == "auto":
            self.k_ = min(USUAL_K, int(self.class_counts_.min()))
        else:
            self.k_ = int(self.k)
        if self.k_ > n:
            raise OptionError("k", f"{self.k} is more than the number of points, {n}")

        # Only the Mahalanobis distance needs Σ, the covariance of all the points.
        mean, whitening, self.widened_ = np.zeros(X.shape[1]), np.empty((0, 0)), False
        if self.metric == "mahalanobis":
            counts = as_counts(self.sample_weight_)
            mean, scatter = mean_and_scatter(X, counts)
            added = ridge(X, self.preparation_, counts)
            whitening, self.widened_ = invert_scatter(scatter, n, added)
        self.distance_ = distance_function(self.metric, self.p or 2, whitening.T @ whitening)
        # A quicker search finds the same voters as `voters` below, from fewer distances.
        embedding = Embedding(self.metric, self.p or 2, mean, whitening)
        self.search_ = NeighbourSearch(self.X_, self.y_, embedding, self.sample_weight_)

    def voters(self, X: Floats) -> Iterator[Voters]:
        """Measure the distance to every point, and sort. The k nearest vote, and so does any
        point that is as near as the k-th."""
        # A row of weight 2 is two points, but no more than k of its copies can matter.
        times = np.minimum(copies(self.sample_weight_), self.k_).astype(np.intp)
        for batch in batches(len(X), int(times.sum()) * X.shape[1]):
            distances = self.distance_(X[batch, None], self.X_)  # (queries, points)
            kth_distance = np.sort(distances.repeat(times, axis=1), axis=1)[:, [self.k_ - 1]]
            is_voter = at_most(distances, kth_distance)
            yield Voters(batch, self.y_[None], distances, is_voter * self.sample_weight_)

    def vote(self, all_voters: Iterable[Voters], queries: int) -> Decision:
        """Add up each class's votes, for one batch of queries after another."""
        classes = len(self.classes_)
        votes = np.empty((queries, classes), order="F")
        nearest_voter = np.empty_like(votes)
        for voters in all_voters:
            tally = voters.by_class(self.vote_weights(voters), classes)
            votes[voters.queries], nearest_voter[voters.queries] = tally
        # P(ωᵢ|x) = kᵢ / k. A tie goes to the class with the nearest voter.
        return self.decide_by_shares(votes, tie_break=nearest_voter)

    def vote_weights(self, voters: Voters) -> Floats:
        """1 for each voter, or 1/d. If any voters are at distance 0, only they count."""
        if self.weights == "uniform":
            return voters.counts
        distances = np.where(voters.counts > 0, voters.distances, np.inf)
        nearest = distances.min(axis=1, keepdims=True)
        # Only the shares matter, so d_nearest / d serves for 1/d, and is defined at d = 0.
        weights = np.divide(nearest, distances, out=np.ones_like(distances), where=distances > 0)
        return voters.counts * weights

    def _decide(self, X: Floats) -> Decision:
        quick = self.algorithm == "quick"
        return self.vote(self.search_.voters(X, self.k_) if quick else self.voters(X), len(X))

    def check_options(self) -> None:
        super().check_options()
        if self.metric == "minkowski" and self.p is None:
            raise ValueError("the minkowski metric needs p, from 1 to 20")
        if self.metric != "minkowski" and self.p is not None:
            raise ValueError("only the minkowski metric takes p")
