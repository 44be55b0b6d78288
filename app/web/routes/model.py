"""POST /model: what the classifier learnt."""

from pydantic import BaseModel, ConfigDict, Field

from app.evaluation.equations import boundary_equations
from app.web.computing import Json, computing_router
from app.web.schemas.scene import EXAMPLE_SCENE, Answer, Scene, example

router = computing_router()


class ModelRequest(Scene):
    model_config = example(EXAMPLE_SCENE, classifier={"type": "gaussian"})


class Gaussian(BaseModel):
    label: str
    weight: float
    mean: list[float]
    covariance: list[list[float]]


class Equation(BaseModel):
    """xᵀ square x + linear · x + constant = 0. Above 0, the first class is preferred."""

    between: tuple[str, str]
    shape: str
    square: list[list[float]]
    linear: list[float]
    constant: float
    solved: list[float] | None = Field(
        description="With two features, if it can be: a, b and c in x₂ = a + b x₁ + c x₁²."
    )


class ModelAnswer(Answer):
    """A classifier may add parameters of its own; docs/api.md lists them."""

    model_config = ConfigDict(extra="allow")

    counts: list[int]
    priors: list[float]
    gaussians: list[Gaussian] | None
    equations: list[Equation] | None
    no_equations: str | None = Field(description="Why there are no `equations`.")


@router.post("/model", response_model=ModelAnswer)
def model(request: ModelRequest) -> Json:
    """Give the fitted means and covariances, and the equation of each pair's boundary."""
    classifier = request.fit()
    classes, densities = classifier.problem.classes, classifier.densities
    gaussians = densities and [
        {"label": classes[owner], "weight": weight, "mean": mean, "covariance": covariance}
        for owner, weight, mean, covariance in zip(
            densities.owners, densities.weights, densities.means, densities.covariances, strict=True
        )
    ]
    equations, reason = boundary_equations(classifier)
    return {
        "classes": classes,
        "notes": classifier.notes,
        "counts": classifier.problem.counts,
        "priors": classifier.priors,
        "gaussians": gaussians,
        "equations": equations,
        "no_equations": reason,
    } | classifier.parameters()
