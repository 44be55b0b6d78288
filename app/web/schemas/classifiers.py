"""Each classifier's options. A new classifier adds its class here, and to `ClassifierOptions`."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from app.classifiers.base import Classifier
from app.classifiers.bayes import known_distributions
from app.classifiers.distances import MetricName
from app.classifiers.gaussian import CovarianceModel, Estimator, GaussianClassifier
from app.classifiers.knn import NearestNeighbours, Weights
from app.classifiers.logistic import LogisticRegression
from app.classifiers.problem import Problem
from app.web.schemas.fields import Strict


class KnnOptions(Strict):
    """The k nearest points vote, and so does every point as near as the k-th."""

    type: Literal["knn"] = "knn"
    k: int | None = Field(None, ge=1, description="By default 5, or all the points if fewer.")
    metric: MetricName = "euclidean"
    p: float | None = Field(None, ge=1, le=20, description="For `minkowski` only, which needs it.")
    weights: Weights = "uniform"
    standardize: bool = False

    @model_validator(mode="after")
    def _p_goes_with_minkowski(self) -> Self:
        if self.metric == "minkowski" and self.p is None:
            raise ValueError("the minkowski metric needs p, from 1 to 20")
        if self.metric != "minkowski" and self.p is not None:
            raise ValueError("only the minkowski metric takes p")
        return self

    def fit(self, problem: Problem) -> Classifier:
        return NearestNeighbours(
            problem, self.k, self.metric, self.p, self.weights, self.standardize
        )


class GaussianOptions(Strict):
    """Bayes' rule on a Gaussian fitted to each class."""

    type: Literal["gaussian"]
    covariance: CovarianceModel = "full"
    estimator: Estimator = "unbiased"

    def fit(self, problem: Problem) -> Classifier:
        return GaussianClassifier(problem, self.covariance, self.estimator)


class LogisticOptions(Strict):
    """The softmax of one linear score per class, fitted on standardised features."""

    type: Literal["logistic"]
    penalty: float = Field(1, gt=0, le=1e15, description="On the squared length of each wᵢ.")

    def fit(self, problem: Problem) -> Classifier:
        return LogisticRegression(problem, self.penalty)


class BayesOptions(Strict):
    """Bayes' rule on the scene's `truth`."""

    type: Literal["bayes"]

    def fit(self, problem: Problem) -> Classifier:
        return known_distributions(problem)


def _knn_by_default(options: object) -> object:
    return {"type": "knn"} | options if isinstance(options, dict) else options


ClassifierOptions = Annotated[
    KnnOptions | GaussianOptions | LogisticOptions | BayesOptions,
    Field(discriminator="type"),
    BeforeValidator(_knn_by_default),
]
