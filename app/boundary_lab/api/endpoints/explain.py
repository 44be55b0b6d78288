"""explain: why one point gets its label."""

from pydantic import Field

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.schemas.planes import Axes, chosen_axes
from boundary_lab.api.schemas.rows import Row, read_row
from boundary_lab.api.schemas.scene import EXAMPLE_SCENE, FitAnswer, Scene, example
from boundary_lab.explanations.base import Question
from boundary_lab.explanations.decision import Verdict, explain_decision
from boundary_lab.explanations.preparation import Prepared, prepared
from boundary_lab.planes.slice import Slice


class ExplainRequest(Scene):
    model_config = example(EXAMPLE_SCENE, query=[3, 4])

    query: Row = Field(description="One row.")
    axes: Axes | None = Field(
        None, description="The one or two features in which to draw a `neighbourhood` or a `cell`."
    )
    neighbour: int = Field(
        0,
        ge=0,
        description="Which to look at closely: a neighbour or a forest's tree, from 0; or an SVM's"
        " machine, from 1, where 0 is the winner's closest contest.",
    )
    clamp: bool = Field(
        False, description="Take the last for a `neighbour` past it, and do not refuse."
    )


class ExplainAnswer(FitAnswer, Verdict):
    preparation: Prepared | None  #: Null if the model gets the features as they are


def explain(request: ExplainRequest, context: Context) -> Json:
    """Show the working for one query, down to the numbers of a hand calculation."""
    fitted = request.fitted(request.classifier, context)
    problem, preparation = fitted.fit.problem, fitted.fit.preparation
    query = read_row("query", request.query, problem.columns, context.limits)
    plane = Slice.through(query, chosen_axes(request.axes, problem.features, (1, 2)), problem.table)
    question = Question(query, plane, request.neighbour, request.clamp)
    return {
        **fitted.answer(),
        **explain_decision(fitted.fit, query),
        "preparation": preparation and prepared(preparation, query[None]),
        **fitted.explanation.working(question),
    }
