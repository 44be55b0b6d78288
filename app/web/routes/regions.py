"""POST /regions: where each class wins."""

from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from app.evaluation.profiles import profiles
from app.maps.geojson import multipolygons, rounded_coordinates
from app.maps.shading import confidence
from app.maps.survey import Survey
from app.refusal import Refusal
from app.web.computing import Json, computing_router
from app.web.schemas.scene import EXAMPLE_SCENE, Answer, Scene, example
from app.web.schemas.view import View, Viewed

router = computing_router()

THRESHOLD_DIGITS = 11


class RegionsRequest(Viewed, Scene):
    model_config = example(EXAMPLE_SCENE, view={"x": [0, 7], "y": [0, 7]})

    shading: int | None = Field(
        None, ge=2, le=256, description="Also give `confidence`, with so many cells a side."
    )
    misclassified: bool = Field(False, description="Also list the points that get another label.")
    profiles: bool = Field(False, description="With one axis: also give the curves along it.")


class MultiPolygon(BaseModel):
    type: Literal["MultiPolygon"]
    coordinates: list[list[list[tuple[float, float]]]]


class Interval(BaseModel):
    label: str
    low: float
    high: float


class Profiles(BaseModel):
    """Curves at the positions `x`, with a row per class."""

    x: list[float]
    posteriors: list[list[float]]
    truth: list[list[float]] | None = Field(description="P(ωᵢ) p(x|ωᵢ), from `truth`.")
    fitted: list[list[float]] | None = Field(description="The same, from fitted Gaussians.")


class RegionsAnswer(Answer):
    view: View
    regions: dict[str, MultiPolygon] | None = Field(None, description="With two axes.")
    intervals: list[Interval] | None = Field(None, description="With one axis, left to right.")
    confidence: list[list[float]] | None = Field(
        None, description="The decided class's posterior at each cell's centre, bottom row first."
    )
    misclassified: list[int] | None = None
    profiles: Profiles | None = None


@router.post("/regions", response_model=RegionsAnswer)
def regions(request: RegionsRequest) -> Json:
    """Trace the decision regions: polygons that tile the view, or intervals for one feature."""
    classifier = request.fit()
    problem, classes = classifier.problem, classifier.problem.classes
    window, view = request.window(problem, (1, 2))
    survey = Survey(classifier, window)
    answer: Json = {"classes": classes, "view": view}

    if len(window.axes) == 1:
        intervals = survey.intervals()
        ends = rounded_coordinates(window, intervals.ends[:, None], THRESHOLD_DIGITS)[:, 0]
        winners = intervals.labels.tolist()
        answer["intervals"] = [
            {"label": classes[code], "low": low, "high": high}
            for code, low, high in zip(winners, ends[:-1], ends[1:], strict=True)
        ]
        if request.profiles:
            answer["profiles"] = profiles(classifier, window, intervals)
    elif request.profiles:
        raise Refusal("profiles", "they are drawn along one axis, and this view has two")
    else:
        tiling = survey.tiling()
        winners = list(tiling.polygons)
        shapes = multipolygons(tiling, window, len(classes))
        answer["regions"] = dict(zip(classes, shapes, strict=True))

    if request.shading:
        answer["confidence"] = confidence(classifier, window, request.shading)
    if request.misclassified:
        wrong = classifier.classify(problem.points) != problem.codes
        answer["misclassified"] = np.sort(problem.rows[wrong])
    return answer | {"notes": classifier.notes + survey.notes(winners)}
