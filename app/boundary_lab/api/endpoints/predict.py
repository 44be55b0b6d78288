"""predict: the label and the posteriors of each query."""

from pydantic import Field

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.schemas.fields import Queries, with_features
from boundary_lab.api.schemas.scene import EXAMPLE_SCENE, FitAnswer, Scene, example
from boundary_lab.budget import checkpoint


class PredictRequest(Scene):
    model_config = example(EXAMPLE_SCENE, queries=[[2, 2], [4, 4]])

    queries: Queries


class PredictAnswer(FitAnswer):
    labels: list[str | None] = Field(description="Null for a query that is rejected.")
    posteriors: list[list[float]] | None = Field(description="A row per query, in class order.")
    scores: list[list[float | None]] | None = Field(None, description="In place of posteriors.")


def predict(request: PredictRequest, context: Context) -> Json:
    """Classify rows of your own."""
    fitted = request.fitted(request.classifier, context)
    problem = fitted.fit.problem
    checkpoint(f"send fewer queries, or {fitted.kind.advice}")
    decision = fitted.fit.decide(with_features("queries", request.queries, problem.features))
    names = problem.decisions
    return fitted.answer() | {
        "labels": [names[code] for code in decision.labels.tolist()],
        "posteriors": decision.posteriors,
        "scores": decision.scores if decision.posteriors is None else None,
    }
