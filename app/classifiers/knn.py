"""k nearest neighbours: the nearest points vote, and the posterior is the share of the votes."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from app.arrays import Floats, Ints
from app.budget import checkpoint
from app.classifiers.base import Classifier, Facts, Question
from app.classifiers.decision import Belief
from app.classifiers.distance_working import compare_metrics, neighbourhood
from app.classifiers.distances import MetricName, fit_metric
from app.classifiers.neighbours import Neighbours, NeighbourSearch
from app.classifiers.problem import Problem
from app.refusal import Refusal

Weights = Literal["uniform", "distance"]

DEFAULT_K = 5
MOST_LISTED = 200


class NearestNeighbours(Classifier):
    smooth = False

    def __init__(
        self,
        problem: Problem,
        k: int | None = None,
        metric: MetricName = "euclidean",
        p: float | None = None,
        weights: Weights = "uniform",
        standardize: bool = False,
    ) -> None:
        super().__init__(problem, problem.fitted_priors())
        points = problem.points
        self.k = k or min(DEFAULT_K, len(points))
        if self.k > len(points):
            raise Refusal("classifier.k", f"{k} is more than the number of points, {len(points)}")
        self.weights = weights
        self.p = p
        self.prior_ratios = problem.prior_ratios()
        self.metric = fit_metric(metric, points, standardize, p)
        self.notes += self.metric.notes
        self.search = NeighbourSearch(
            self.metric.embed(points, are_queries=False),
            problem.codes,
            self.metric.p,
            self.metric.slack,
        )
        if metric == "cosine":
            self.apex = self.metric.centre

    def believe(self, queries: Floats) -> Belief:
        return self._gather(len(queries), self._around(queries, self.k), self.k)

    def vote(self, neighbours: Neighbours, k: int) -> Belief:
        """Count the votes of the k nearest among `neighbours`."""
        ballots = self._ballots(neighbours, k)
        # Each ballot goes into the box for its class and its query.
        shape = (len(self.priors), len(neighbours.queries))
        boxes = (self.search.codes.take(neighbours.sites) * shape[1] + np.arange(shape[1])).ravel()
        votes = np.bincount(boxes, ballots.ravel(), shape[0] * shape[1]).reshape(shape)
        nearest_voter = np.full(votes.size, np.inf)
        distances = np.where(ballots > 0, neighbours.distances, np.inf)
        np.minimum.at(nearest_voter, boxes, distances.ravel())

        weighed = votes * self.prior_ratios[:, None]
        weighed[:, ~weighed.any(axis=0)] = self.priors[:, None]
        return Belief(weighed / weighed.sum(axis=0), nearest_voter.reshape(shape), neighbours.slack)

    def _ballots(self, neighbours: Neighbours, k: int) -> Floats:
        """The weight of each site's vote."""
        voters = neighbours.voters(k)
        if self.weights == "uniform":
            return voters
        distances = np.where(voters > 0, self.metric.reported(neighbours.distances), np.inf)
        # 1/d in units of the nearest voter's weight. If that one is at distance 0, this leaves
        # a weight of 1 for all at distance 0, and none for the rest.
        nearest = distances.min(axis=0)
        ballots: Floats = voters * np.divide(
            nearest, distances, out=np.ones_like(distances), where=distances > 0
        )
        return ballots

    def leave_one_out(self) -> Belief:
        points = self.problem.points
        k = min(self.k, len(points) - 1)
        if k < self.k:
            self.notes.append(f"Leave-one-out used k = {k}, since only that many points remain.")
        others = (found.without(self.search.site_of_point) for found in self._around(points, k + 1))
        return self._gather(len(points), others, k)

    def beliefs_by_k(self, ks: Sequence[int]) -> Iterator[tuple[int, Ints, Belief, Belief]]:
        """For each k and each batch of training points: k, the points, the belief at them, and
        the belief with each left out. One search serves every k, which must be below n."""
        for found in self._around(self.problem.points, max(ks) + 1):
            others = found.without(self.search.site_of_point)
            for k in ks:
                checkpoint()
                nearest = self.vote(found.enough_for(k), k)
                yield k, found.queries, nearest, self.vote(others.enough_for(k), k)

    def working(self, question: Question) -> Facts:
        problem = self.problem
        found = next(self._around(question.query[None], self.k))
        site_weights, site_distances = np.zeros((2, len(self.search.counts)))
        site_weights[found.sites] = self._ballots(found, self.k) / found.counts
        site_distances[found.sites] = self.metric.reported(found.distances)
        weights = site_weights[self.search.site_of_point]
        distances = site_distances[self.search.site_of_point]

        voters = np.flatnonzero(weights)
        voters = voters[np.lexsort((problem.rows[voters], distances[voters]))]
        if self.weights == "distance" and distances[voters[0]] > 0:
            with np.errstate(over="ignore"):
                weights[voters] = 1 / distances[voters]
        chosen = voters[min(question.neighbour, len(voters) - 1)]
        radius = float(distances[voters[-1]])
        return {
            "k": self.k,
            "voters": len(voters),
            "neighbours": [
                {
                    "index": problem.rows[voter],
                    "label": problem.classes[problem.codes[voter]],
                    "distance": distances[voter],
                    "weight": weights[voter],
                }
                for voter in voters[:MOST_LISTED]
            ],
            "votes": np.bincount(problem.codes, weights, len(problem.classes)),
            "prior_ratios": self.prior_ratios,
            "neighbourhood": neighbourhood(self.metric, question, radius),
            "comparison": {"index": problem.rows[chosen]}
            | compare_metrics(problem.points, self.metric, self.p, question.query, chosen),
        }

    def _around(self, queries: Floats, k: int) -> Iterator[Neighbours]:
        return self.search.around(self.metric.embed(queries, are_queries=True), k)

    def _gather(self, queries: int, batches: Iterator[Neighbours], k: int) -> Belief:
        posteriors, nearest_voter = np.empty((2, len(self.priors), queries))
        for neighbours in batches:
            if len(neighbours.queries) == queries:
                return self.vote(neighbours, k)
            belief = self.vote(neighbours, k)
            posteriors[:, neighbours.queries] = belief.posteriors
            nearest_voter[:, neighbours.queries] = belief.nearest_voter
        return Belief(posteriors, nearest_voter, self.metric.slack)
