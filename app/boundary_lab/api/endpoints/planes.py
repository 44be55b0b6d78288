"""planes: the pictures that there are of many features, and how faithful each is."""

from operator import itemgetter
from typing import Annotated, NotRequired, TypedDict

import numpy as np
from pydantic import Field

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.schemas.planes import PlaneChoice, PlaneOrKind, planes_of
from boundary_lab.api.schemas.rows import Points, read_rows
from boundary_lab.api.schemas.scene import FitAnswer, Scene, example
from boundary_lab.maps.landmarks import colours_of_points
from boundary_lab.planes.choosing import Plane, colours_under, faithfulness
from boundary_lab.planes.describing import describe


class PlanesRequest(Scene):
    model_config = example(
        {},
        points=[[0, 1, 0], [1, 2, 0], [1, 0, 1], [4, 4, 2], [5, 3, 4], [3, 5, 3]],
        labels=["A", "A", "A", "B", "B", "B"],
        classifier={"k": 1},
    )

    planes: Annotated[list[PlaneOrKind], Field(fail_fast=True, max_length=6)] = Field(
        ["best"],
        validate_default=True,
        description="Each as `plane` in `regions`, but `columns` may have three `axes`.",
    )
    pairs: int = Field(0, ge=0, le=15, description="Also so many pairs of features, best first.")
    unfaithful: bool = Field(False, description="Judge on every point, and list where it fails.")
    queries: Points | None = Field(None, description="With `unfaithful`: more rows to judge on.")


class Judged(TypedDict):
    plane: PlaneChoice  #: Send it as a request's `plane`, for its map
    faithful: float  #: On at most 3,000 of the points, or with `unfaithful` on all
    unfaithful: NotRequired[list[int]]  #: Where it misleads. `queries` count on from the points.
    decided: NotRequired[list[str | None]]  #: The model's label for each of those


class PlanesAnswer(FitAnswer):
    planes: list[Judged]  #: In the order of the request
    pairs: list[Judged]  #: The best first


def planes(request: PlanesRequest, context: Context) -> Json:
    """Make planes through many features, without their maps, and say how faithful each is."""
    fitted = request.fitted(request.classifier, context)
    fit, maker = fitted.fit, planes_of(fitted.fit)
    asked = [one.plane(fit, context.limits, maker) for one in request.planes]
    pairs = maker.pairs(request.pairs) if request.pairs else []
    problem = fit.problem
    order = np.argsort(problem.rows)
    labels, more = fit.labels[order], None
    if request.unfaithful and request.queries is not None and len(request.queries):
        more = read_rows("queries", request.queries, problem.columns, context.limits)
        labels = np.append(labels, fit.classify(more))

    def judge(plane: Plane) -> Json:
        if not request.unfaithful:
            return {"faithful": maker.faithfulness(plane)}
        colours = colours_of_points(fit, plane)[order]
        if more is not None:
            colours = np.append(colours, colours_under(plane, more, fit.classify))
        wrong = np.flatnonzero(colours != labels)
        decided = [problem.decisions[code] for code in labels[wrong].tolist()]
        return {"faithful": faithfulness(colours, labels), "unfaithful": wrong, "decided": decided}

    judged = [{"plane": describe(one, problem.columns)} | judge(one) for one in (*asked, *pairs)]
    best_first = sorted(judged[len(asked) :], key=itemgetter("faithful"), reverse=True)
    return fitted.answer() | {"planes": judged[: len(asked)], "pairs": best_first[: request.pairs]}
