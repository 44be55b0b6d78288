"""POST /predict: the label and the posteriors of each query."""

from pydantic import Field

from app.web.computing import Json, computing_router
from app.web.schemas.fields import Queries, with_features
from app.web.schemas.scene import EXAMPLE_SCENE, Answer, Scene, example

router = computing_router()


class PredictRequest(Scene):
    model_config = example(EXAMPLE_SCENE, queries=[[2, 2], [4, 4]])

    queries: Queries


class PredictAnswer(Answer):
    labels: list[str]
    posteriors: list[list[float]] = Field(description="A row per query, in class order.")


@router.post("/predict", response_model=PredictAnswer)
def predict(request: PredictRequest) -> Json:
    """Classify rows of your own."""
    classifier = request.fit()
    classes = classifier.problem.classes
    queries = with_features("queries", request.queries, classifier.problem.features)
    decision = classifier.decide(queries)
    return {
        "classes": classes,
        "notes": classifier.notes,
        "labels": [classes[code] for code in decision.labels.tolist()],
        "posteriors": decision.posteriors.T,
    }
