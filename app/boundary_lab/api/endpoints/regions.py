"""regions: where each class wins."""

from typing import Literal, NotRequired, TypedDict

import numpy as np
from pydantic import Field

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.schemas.planes import PlaneChoice
from boundary_lab.api.schemas.scene import EXAMPLE_SCENE, FitAnswer, Scene, example
from boundary_lab.api.schemas.view import View, Viewed
from boundary_lab.api.swept_options import slider_ends
from boundary_lab.evaluation.profiles import Profiles, profiles
from boundary_lab.explanations.base import Overlay
from boundary_lab.maps.geojson import multipolygon, rounded_coordinates, vertices_of
from boundary_lab.maps.landmarks import colours_of_points
from boundary_lab.maps.shading import confidence
from boundary_lab.maps.tracer import RegionTracer
from boundary_lab.planes.choosing import faithfulness
from boundary_lab.planes.describing import describe
from boundary_lab.planes.slice import Slice
from boundary_lab.refusal import Refusal

THRESHOLD_DIGITS = 11


class RegionsRequest(Viewed, Scene):
    model_config = example(EXAMPLE_SCENE, view={"x": [0, 7], "y": [0, 7]})

    shading: int | None = Field(
        None, ge=2, le=256, description="Also give `confidence`, with so many cells a side."
    )
    misclassified: bool = Field(False, description="Also list the points that get another label.")
    profiles: bool = Field(False, description="With one axis: also give the curves along it.")
    borders: bool = Field(False, description="With two axes: also give the lines between regions.")
    overlays: bool = Field(False, description="Also give the model's own shapes.")
    faithfulness: bool = Field(
        True, description="False is quicker, and leaves out the four fields that `plane` adds."
    )
    draft: bool = Field(
        False,
        description="With two axes: a quicker map. It may lack small details, and a point may lie"
        " just outside the region of its label.",
    )


class MultiPolygon(TypedDict):
    type: Literal["MultiPolygon"]  #: As in GeoJSON
    #: Each polygon's outer ring, counter-clockwise, and then its holes, clockwise
    coordinates: list[list[list[tuple[float, float]]]]


class Border(TypedDict):
    between: tuple[str | None, str | None]  #: The labels to its left and right; null if rejected
    path: list[tuple[float, float]]  #: Its places


class Interval(TypedDict):
    """From `low` to `high`."""

    label: str | None  #: Null where it rejects
    low: float
    high: float


class RegionsAnswer(FitAnswer):
    view: View  #: The one that was used
    #: A useful lowest and highest value for each option whose range depends on the points
    ranges: dict[str, tuple[float, float]]
    regions: NotRequired[dict[str, MultiPolygon]]  #: With two axes; empty if a class wins nowhere
    rejected: NotRequired[MultiPolygon]  #: With two axes and `reject`
    intervals: NotRequired[list[Interval]]  #: With one axis, from left to right
    #: With `shading`: the decided class's posterior at each cell's centre, bottom row first. Where
    #: it rejects, that of the class that would have won.
    confidence: NotRequired[list[list[float]] | None]
    plane: NotRequired[PlaneChoice]  #: With `plane`: the one that was used
    places: NotRequired[list[list[float]]]  #: With `plane`: each point's place on it
    faithful: NotRequired[float]  #: With `plane`: the picture's faithfulness, from 0 to 1
    unfaithful: NotRequired[list[int]]  #: With `plane`: the points whose colour misleads
    misclassified: NotRequired[list[int]]  #: If asked for. Rejected points are not in it.
    borders: NotRequired[list[Border]]  #: If asked for: each line once
    overlays: NotRequired[list[Overlay]]  #: If asked for. A tilted plane has none.
    profiles: NotRequired[Profiles]  #: If asked for


def regions(request: RegionsRequest, context: Context) -> Json:
    """Trace the decision regions: polygons that tile the view, or intervals for one feature."""
    fitted = request.fitted(request.classifier, context)
    fit, problem, classes = fitted.fit, fitted.fit.problem, fitted.fit.problem.classes
    window, view = request.window(fit, (1, 2), context.limits)
    tracer = RegionTracer(fit, window)
    answer: Json = {"view": view, "ranges": slider_ends(fitted)}
    # Before the map, which can tell early whether the time that is left will do.
    if request.misclassified:
        wrong = problem.is_wrong(fit.labels)
        answer["misclassified"] = np.sort(problem.rows[wrong])
    colours = None
    if request.plane and request.faithfulness:
        colours = colours_of_points(fit, window.plane)
        answer |= {
            "plane": describe(window.plane, problem.columns),
            "places": window.plane.places(problem.points)[np.argsort(problem.rows)],
            "faithful": faithfulness(colours, fit.labels),
            "unfaithful": np.sort(problem.rows[colours != fit.labels]),
        }

    if window.dimensions == 1:
        intervals = tracer.intervals_to_draw(THRESHOLD_DIGITS)
        ends = rounded_coordinates(window, intervals.ends[:, None], THRESHOLD_DIGITS)[:, 0]
        winners = intervals.labels.tolist()
        answer["intervals"] = [
            {"label": problem.decisions[code], "low": low, "high": high}
            for code, low, high in zip(winners, ends[:-1], ends[1:], strict=True)
        ]
        if request.profiles:
            answer["profiles"] = profiles(fit, window, intervals)
    elif request.profiles:
        raise Refusal("profiles", "they are drawn along one axis, and this view has two")
    else:
        tiling = tracer.draft() if request.draft else tracer.tiling_to_draw(colours)
        winners, places = list(tiling.polygons), vertices_of(tiling, window)
        names = problem.decisions
        answer["regions"] = {
            name: multipolygon(tiling, places, code) for code, name in enumerate(classes)
        }
        if problem.reject is not None:
            answer["rejected"] = multipolygon(tiling, places, len(classes))
        if request.borders:
            answer["borders"] = [
                {
                    "between": (names[border.left], names[border.right]),
                    "path": [places[vertex] for vertex in border.path],
                }
                for border in tiling.borders
            ]

    if request.overlays:
        explanation = fitted.explanation
        title = explanation.overlay_titles[window.dimensions - 1]
        has_any = title and isinstance(window.plane, Slice)
        answer["overlays"] = explanation.overlays(window) if has_any else []
    if request.shading:
        answer["confidence"] = confidence(fit, window, request.shading)
    return fitted.answer(*tracer.notes(winners)) | answer
