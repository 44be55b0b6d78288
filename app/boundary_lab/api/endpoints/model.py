"""model: what the classifier learnt."""

from typing import TypedDict

from pydantic import Field

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.schemas.scene import EXAMPLE_SCENE, FitAnswer, Scene, example
from boundary_lab.api.schemas.view import Viewed
from boundary_lab.evaluation.history import History, history
from boundary_lab.explanations.columns import has_matrices
from boundary_lab.explanations.equations import Equation, boundary_equations
from boundary_lab.explanations.preparation import Prepared, prepared
from boundary_lab.explanations.rejection import reject_edges


class ModelRequest(Viewed, Scene):
    model_config = example(EXAMPLE_SCENE, classifier={"type": "gaussian"})

    history: bool = Field(True, description="False leaves out the `history` of `steps`.")
    pictures: bool = Field(
        False, description="Also give small maps of a network's units, over `view`."
    )


class Gaussian(TypedDict):
    label: str  #: Its class
    weight: float  #: Within that class
    mean: list[float]  #: μ
    covariance: list[list[float]] | None  #: Σ; null with many inputs


class ModelAnswer(FitAnswer):
    counts: list[int]  #: The points of each class
    preparation: Prepared | None  #: Null if the model gets the features as they are
    gaussians: list[Gaussian] | None  #: For `gaussian` and `bayes`
    equations: list[Equation] | None  #: For each pair of classes that can win
    no_equations: str | None  #: Why there are none
    #: With `reject` and two classes, the edges of the rejected region. Above 0, deciding the first
    #: class risks less than rejecting. Empty if everything is rejected, and null if nothing is.
    reject_edges: list[Equation] | None
    history: History | None  #: If the classifier's `steps` is set
    #: For a network's inputs, if they are at most 64, and for each layer: every unit's output on a
    #: grid, bottom row first
    pictures: list[list[list[list[float]]]] | None


def model(request: ModelRequest, context: Context) -> Json:
    """Give what the classifier learnt, and the equation of each pair's boundary."""
    fitted = request.fitted(request.classifier, context)
    problem, densities = fitted.fit.problem, fitted.fit.densities_of_inputs
    preparation = fitted.fit.preparation
    is_small = preparation is None or has_matrices(preparation)
    gaussians = densities and [
        {"label": problem.classes[code], "weight": weight, "mean": mean, "covariance": covariance}
        for code, weight, mean, covariance in zip(
            densities.component_class,
            densities.weights,
            densities.means,
            densities.covariances if is_small else [None] * len(densities.means),
            strict=True,
        )
    ]
    equations, reason = boundary_equations(fitted.explanation)
    in_steps = getattr(request.classifier, "steps", None) is not None
    window = request.window(fitted.fit, (1, 2), context.limits)[0] if request.pictures else None
    return {
        **fitted.answer(),
        "counts": problem.counts,
        "preparation": preparation and prepared(preparation, problem.points),
        "gaussians": gaussians,
        "equations": equations,
        "no_equations": reason,
        "reject_edges": reject_edges(fitted.explanation) if equations else None,
        "history": history(fitted.fit) if in_steps and request.history else None,
        "pictures": fitted.explanation.pictures(window) if window else None,
        **fitted.explanation.parameters(),
    }
