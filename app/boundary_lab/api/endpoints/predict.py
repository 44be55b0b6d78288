"""predict: the label and the posteriors of each query."""

from pydantic import Field

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.schemas.rows import Queries, read_rows
from boundary_lab.api.schemas.scene import EXAMPLE_SCENE, FitAnswer, Scene, example
from boundary_lab.budget import checkpoint, reserving
from boundary_lab.refusal import Refusal

# So few are not worth an estimate.
_FEW_QUERIES = 10_000


class PredictRequest(Scene):
    model_config = example(EXAMPLE_SCENE, queries=[[2, 2], [4, 4]])

    queries: Queries = Field(description="Rows as wide as the points.")


class PredictAnswer(FitAnswer):
    labels: list[str | None]  #: Null for a query that is rejected
    posteriors: list[list[float]] | None  #: A row for each query. The perceptron and SVM have none.
    scores: list[list[float | None]] | None  #: In place of posteriors


def predict(request: PredictRequest, context: Context) -> Json:
    """Classify rows of your own."""
    options, spec, later = request.classifier, context.specs[request.classifier.type], 0.0
    advice = f"send fewer queries, or {spec.advice}"
    if spec.query_seconds and len(request.queries) > _FEW_QUERIES:
        model = spec.unfitted(options)
        later = spec.query_seconds(model, request.problem(), len(request.queries))
    with reserving(later, advice):
        fitted = request.fitted(options, context)
    problem = fitted.fit.problem
    if len(request.queries) * len(problem.classes) > (cells := context.limits.max_cells):
        cause = f"a value for each of them and each class is more than the limit of {cells:,} cells"
        raise Refusal("queries", cause)
    checkpoint(advice)
    decision = fitted.fit.decide(
        read_rows("queries", request.queries, problem.columns, context.limits)
    )
    names = problem.decisions
    return fitted.answer() | {
        "labels": [names[code] for code in decision.labels.tolist()],
        "posteriors": decision.posteriors,
        "scores": decision.scores if decision.posteriors is None else None,
    }
