"""The working of k-NN: the voters, the shape of their neighbourhood, and one distance in full."""

from typing import TypedDict, get_args

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.explanations.base import Explanation, Question
from boundary_lab.explanations.columns import (
    ByColumn,
    by_column,
    has_matrices,
    inputs_along,
    is_short_vector,
)
from boundary_lab.features.moments import mean_and_scatter
from boundary_lab.models import KNeighborsClassifier
from boundary_lab.models.densities import ridge
from boundary_lab.models.distances import Metric, cosine_similarity, distance_function
from boundary_lab.numerics.covariance import invert_scatter, with_exact_zeros
from boundary_lab.numerics.neighbours.embedding import norm
from boundary_lab.numerics.rounding import at_most, zero_if_cancelled

MOST_LISTED = 200
# The order of the Minkowski distance that is shown when another metric is in use.
SHOWN_P = 3.0


class Voter(TypedDict):
    """A point's `index` and `label`, its `distance`, and the `weight` of its vote."""

    index: int
    label: str
    distance: float
    weight: float


class Neighbourhood(TypedDict, total=False):
    """It has a shape only where the axes are numbers that the model gets as they are."""

    radius: float  #: The last voter's distance
    outline: Floats  #: The places at that distance
    apex: Floats  #: For cosine distance on two features, in place of an outline
    rays: Floats  #: The directions from it that are within the radius


class Comparison(TypedDict):
    index: int  #: The voter's
    query: Floats  #: Its inputs, standardised if the model is
    point: Floats  #: The voter's, likewise
    means: Floats | None  #: By which they were standardised
    deviations: Floats | None  #: Likewise
    #: Under each metric. With many inputs, Mahalanobis is null unless it is the one in use.
    distances: dict[Metric, float | None]
    p: float  #: That of the Minkowski distance
    dot_product: float  #: Of `query` and `point`
    lengths: Floats  #: Of those two
    similarity: float  #: The cosine between them
    inverse_covariance: Floats | None  #: Null with many inputs
    by_column: ByColumn | None  #: For the metric's sum; x·y for cosine, differences for Chebyshev


class Working(TypedDict):
    k: int  #: The one in use
    voters: int  #: How many points voted
    neighbours: list[Voter]  #: Up to 200 of them, nearest first
    votes: Floats  #: Each class's summed weights
    prior_ratios: Floats  #: The factor that the priors put on those
    neighbourhood: Neighbourhood  #: In the plane of `axes`
    comparison: Comparison  #: The distance to the voter `neighbour`, worked out


def apex(model: KNeighborsClassifier) -> Floats | None:
    """Under cosine distance, only the direction from this point matters."""
    if model.metric != "cosine":
        return None
    return own.mean if (own := model.preparation_.scaling) else np.zeros(model.X_.shape[1])


class KnnExplanation(Explanation[KNeighborsClassifier]):
    def notes(self) -> list[str]:
        widened = (
            "The covariance behind the Mahalanobis distance was widened, because the points"
            " have no spread in some direction."
        )
        return [widened] if self.model.widened_ else []

    def working(self, question: Question) -> Working:
        model, problem = self.model, self.problem
        query = self.preparation(question.query[None])[0]
        weights, distances = self._weights_and_distances(query)
        voters = np.flatnonzero(weights)
        radius = float(distances[voters].max())
        # Voters that are equally near are listed in the user's order, whatever rounding says.
        voters = voters[np.argsort(distances[voters])]
        further = ~at_most(distances[voters[1:]], distances[voters[:-1]])
        voters = voters[np.lexsort((problem.rows[voters], np.r_[0, further.cumsum()]))]
        if model.weights == "distance" and distances[voters].all():
            with np.errstate(over="ignore"):
                weights[voters] = 1 / distances[voters]
        chosen = voters[question.chosen(len(voters) - 1, "neighbour")]
        return Working(
            k=model.k_,
            voters=len(voters),
            neighbours=[
                Voter(
                    index=problem.rows[voter],
                    label=problem.classes[problem.y[voter]],
                    distance=distances[voter],
                    weight=weights[voter],
                )
                for voter in voters[:MOST_LISTED]
            ],
            votes=np.bincount(problem.y, weights, len(problem.classes)).astype(float),
            prior_ratios=self.fit.prior_ratios,
            neighbourhood=self._neighbourhood(question, radius),
            comparison=self._comparison(question, chosen, distances[chosen]),
        )

    def _weights_and_distances(self, query: Floats) -> tuple[Floats, Floats]:
        """For each training point. They are 0 for those that are not near."""
        model, search = self.model, self.model.search_
        found = next(search.around(query[None], model.k_))
        voters = search.as_voters(found, model.k_)
        weights, distances = np.zeros((2, len(search.counts)))
        weights[found.points] = model.vote_weights(voters) / found.counts
        distances[found.points] = voters.distances
        return weights[search.unique_point_of], distances[search.unique_point_of]

    def _neighbourhood(self, question: Question, radius: float) -> Neighbourhood:
        model, axes = self.model, inputs_along(self.preparation, question.plane)
        if axes is None:
            return Neighbourhood(radius=radius)
        query, scale = self.preparation.inputs_of(question.query[None])[0], self.preparation.scale
        if (centre := apex(model)) is not None:
            x, y = self.preparation.scaled(query) if len(query) == len(axes) == 2 else (0, 0)
            if not (x or y):
                return Neighbourhood(radius=radius)
            spread = 2 * np.arcsin(min(np.sqrt(radius / 2), 1))
            rays = _unit_vectors(np.arctan2(y, x) + np.linspace(-spread, spread, 33)) * scale
            return Neighbourhood(radius=radius, apex=centre[axes], rays=rays[:, axes])

        # What one step along each axis becomes, in the coordinates where the metric is Lp.
        embedding = model.search_.embedding
        is_whitened = model.metric == "mahalanobis"
        steps = (embedding.whitening[:, axes] if is_whitened else np.eye(len(axes))) / scale[axes]
        # Directions that are evenly spread there reach every corner, and a thin ellipse's tips.
        around = _unit_vectors(np.radians(np.arange(0, 360, 3.0)))
        even = around if len(axes) == 2 else np.array([[-1.0], [1]])
        directions = even @ np.linalg.inv(np.linalg.qr(steps, mode="r")).T
        lengths = norm(directions @ steps.T, embedding.p)
        outline = query[axes] + radius * directions / lengths[:, None]
        return Neighbourhood(radius=radius, outline=outline)

    def _comparison(self, question: Question, chosen: int, listed_distance: float) -> Comparison:
        model, point, p = self.model, self.model.X_[chosen], self.model.p or SHOWN_P
        query, inverse = self.preparation(question.query[None])[0], self._inverse_covariance()
        distances: dict[Metric, float | None] = {
            metric: float(distance_function(metric, p, inverse)(query, point))
            if len(inverse) or metric != "mahalanobis"
            else None
            for metric in get_args(Metric)
        }
        rows = np.stack([question.query, self.problem.points[chosen]])
        scaling = self.preparation.scaling
        return Comparison(
            index=self.problem.rows[chosen],
            query=query,
            point=point,
            means=scaling.mean if scaling else None,
            deviations=scaling.scale if scaling else None,
            distances=distances | {model.metric: listed_distance},
            p=p,
            dot_product=float(zero_if_cancelled(query @ point, np.abs(query) @ np.abs(point))),
            lengths=norm(np.stack([query, point]), 2),
            similarity=float(cosine_similarity(query, point)),
            inverse_covariance=inverse if has_matrices(self.preparation) else None,
            by_column=None
            if is_short_vector(self.preparation, rows)
            else self._by_column(query, point, inverse),
        )

    def _inverse_covariance(self) -> Floats:
        """Empty if it is large, and not in use."""
        X, whitening = self.model.X_, self.model.search_.embedding.whitening
        if not len(whitening) and has_matrices(self.preparation):
            added = ridge(X, self.preparation)
            whitening, _ = invert_scatter(mean_and_scatter(X)[1], len(X), added)
        return with_exact_zeros(whitening.T @ whitening)

    def _by_column(self, x: Floats, y: Floats, inverse: Floats) -> ByColumn:
        offsets = zero_if_cancelled(x - y, np.abs(x) / 100)
        match self.model.metric:
            case "chebyshev":
                return by_column(self.preparation, np.abs(offsets), np.maximum)
            case "cosine":
                terms = x * y
            case "mahalanobis":
                terms = offsets * (inverse @ offsets)
            case _:
                with np.errstate(over="ignore"):
                    terms = np.abs(offsets) ** self.model.search_.embedding.p
        return by_column(self.preparation, terms + 0.0)


def _unit_vectors(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])
