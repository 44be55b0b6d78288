"""change: what would give one point another label."""

from typing import Any, TypedDict

from pydantic import Field

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.schemas.rows import Row, read_row
from boundary_lab.api.schemas.scene import EXAMPLE_SCENE, FitAnswer, Scene, example
from boundary_lab.arrays import Floats
from boundary_lab.budget import checkpoint
from boundary_lab.data.sampling import draw
from boundary_lab.explanations.changes import Change, Judge
from boundary_lab.explanations.nearest_change import nearest_change
from boundary_lab.features.reading import Cell
from boundary_lab.fit import Fit
from boundary_lab.models.decision import conditional_risks, is_zero_one, regrets
from boundary_lab.numerics.logarithms import log

# So many points from `truth` give the spreads and the ranges, where the scene has none.
_DRAWN = 500
_SECONDS_PER_PRODUCT = 1e-10


class ChangeRequest(Scene):
    model_config = example(EXAMPLE_SCENE, query=[3, 4])

    query: Row = Field(description="One row.")
    digits: int | None = Field(
        None,
        ge=1,
        le=8,
        description="Rounds each step up to so many digits, or to more if it would not work.",
    )
    in_range: bool = Field(
        False,
        description="Keep within the points' range, unless it is exact. With `digits`, `single`"
        " also takes whole steps in a column of whole numbers.",
    )


class Step(TypedDict):
    feature: int  #: One that differs
    by: float | None  #: How much more it is; null for a category, or a gap that is filled


class OtherRow(TypedDict):
    row: list[Cell]  #: The query, changed
    label: str | None  #: Null if it is rejected
    distance: float  #: In standard deviations. A changed category counts 1.
    steps: list[Step]  #: The largest change first


class ChangeAnswer(FitAnswer):
    label: str | None  #: That of the query
    nearest: OtherRow | None  #: Null if no row with another label was found
    single: OtherRow | None  #: The least change of one feature, within its range
    exact: bool  #: Whether `nearest`, before any rounding, is known to be the nearest there is


def change(request: ChangeRequest, context: Context) -> Json:
    """Find the nearest row that is decided otherwise, and the least change of one feature alone."""
    fitted = request.fitted(request.classifier, context)
    fit, spec, problem = fitted.fit, fitted.spec, fitted.fit.problem
    query = read_row("query", request.query, problem.columns, context.limits)
    points = problem.points
    if problem.truth and not len(points):
        points, _ = draw(problem.truth, _DRAWN, seed=0)
    checkpoint(spec.advice)
    seconds = spec.query_seconds(fit.model, problem, 1) if spec.query_seconds else 0
    if densities := fit.densities_of_inputs:
        seconds += _SECONDS_PER_PRODUCT * densities.covariances.size
    found = nearest_change(
        _judge(fit, query), fit.as_table(points), query, request.digits, seconds, request.in_range
    )

    def described(one: Change) -> OtherRow:
        cells = list(request.query)
        for at in one.features:
            cells[at] = problem.columns[at].cell(one.row[at])
        steps = [Step(feature=at, by=by) for at, by in zip(one.features, one.steps, strict=True)]
        label = problem.decisions[one.label]
        return {"row": cells, "label": label, "distance": one.distance, "steps": steps}

    return fitted.answer() | {
        "label": problem.decisions[found.label],
        "nearest": found.nearest and described(found.nearest),
        "single": found.single and described(found.single),
        "exact": found.is_exact,
    }


def _judge(fit: Fit[Any], query: Floats) -> Judge:
    loss = fit.problem.loss
    # Between two classes a loss only moves the threshold. Among more, it bends the boundaries.
    by_risk = len(fit.model.classes_) > 2 and not is_zero_one(loss)

    def scores(rows: Floats) -> Floats:
        decision = fit.decide(rows)
        if decision.posteriors is not None and by_risk:
            return -log(conditional_risks(decision.posteriors, regrets(loss)))
        if decision.scores is not None:
            return decision.scores
        assert decision.posteriors is not None
        return log(decision.posteriors)

    own = fit.decide(query[None])
    return Judge(fit.classify, None if own.scores is None and own.posteriors is None else scores)
