"""regions: where each class wins."""

from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.schemas.planes import PlaneChoice
from boundary_lab.api.schemas.scene import EXAMPLE_SCENE, FitAnswer, Scene, example
from boundary_lab.api.schemas.view import View, Viewed
from boundary_lab.api.swept_options import slider_ends
from boundary_lab.evaluation.profiles import profiles
from boundary_lab.explanations.base import Shape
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
    faithfulness: bool = Field(True, description="False leaves out all that `plane` adds.")
    draft: bool = Field(False, description="With two axes: sooner, without the smallest details.")


class MultiPolygon(BaseModel):
    type: Literal["MultiPolygon"]
    coordinates: list[list[list[tuple[float, float]]]]


class Border(BaseModel):
    between: tuple[str | None, str | None] = Field(description="The labels to the left and right.")
    path: list[tuple[float, float]]


class Overlay(BaseModel):
    shape: Shape
    name: str
    label: str | None
    path: list[list[float]]
    points: list[int] | None = Field(None, description="Those that `rings` circle.")


class Interval(BaseModel):
    label: str | None = Field(description="Null where it rejects.")
    low: float
    high: float


class Profiles(BaseModel):
    """Curves at the positions `x`, with a row per class."""

    x: list[float]
    posteriors: list[list[float]] | None
    scores: list[list[float | None]] | None = Field(description="In place of posteriors.")
    truth: list[list[float]] | None = Field(description="P(ωᵢ) p(x|ωᵢ), from `truth`.")
    fitted: list[list[float]] | None = Field(description="The same, from the model's densities.")


class RegionsAnswer(FitAnswer):
    view: View
    ranges: dict[str, tuple[float, float]] = Field(
        description="Useful values of the options whose range depends on the points."
    )
    regions: dict[str, MultiPolygon] | None = Field(None, description="With two axes.")
    rejected: MultiPolygon | None = Field(None, description="With two axes and `reject`.")
    intervals: list[Interval] | None = Field(None, description="With one axis, left to right.")
    confidence: list[list[float]] | None = Field(
        None, description="The decided class's posterior at each cell's centre, bottom row first."
    )
    plane: PlaneChoice | None = Field(None, description="With `plane`: send it back for the same.")
    places: list[list[float]] | None = Field(None, description="With `plane`: each point's.")
    faithful: float | None = Field(None, description="With `plane`: the picture's faithfulness.")
    unfaithful: list[int] | None = Field(
        None, description="With `plane`: the points whose colour is not the model's label for them."
    )
    misclassified: list[int] | None = None
    borders: list[Border] | None = None
    overlays: list[Overlay] | None = None
    profiles: Profiles | None = None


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
