"""disagreement: where classifiers of the same points part ways."""

from typing import NotRequired

import numpy as np
from pydantic import Field

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.endpoints.regions import MultiPolygon
from boundary_lab.api.schemas.classifiers import ClassifierOptions
from boundary_lab.api.schemas.scene import EXAMPLE_DATA, Answer, Data, example
from boundary_lab.api.schemas.view import View, Viewed
from boundary_lab.maps.disagreement import DISPUTED, disputed_area, disputed_intervals
from boundary_lab.maps.geojson import multipolygon, rounded_coordinates, vertices_of

DIGITS = 9


class DisagreementRequest(Viewed, Data):
    model_config = example(EXAMPLE_DATA, classifiers=[{"k": 1}, {"type": "gaussian"}])

    classifiers: list[ClassifierOptions] = Field(
        min_length=2, max_length=4, fail_fast=True, description="Each as a scene's `classifier`."
    )


class DisagreementAnswer(Answer):
    view: View  #: The one that was used
    share: float  #: Of the view, from 0 to 1. To reject is to give one more label.
    region: NotRequired[MultiPolygon]  #: With two axes
    intervals: NotRequired[list[tuple[float, float]]]  #: With one axis


def disagreement(request: DisagreementRequest, context: Context) -> Json:
    """Find the part of the view where the classifiers do not all give the same label."""
    each = [request.fitted(options, context) for options in request.classifiers]
    fits, problem = [one.fit for one in each], each[0].fit.problem
    window, view = request.window(fits[0], (1, 2), context.limits)
    notes = list(dict.fromkeys(note for one in each for note in one.notes))
    answer = {"classes": problem.classes, "notes": notes, "view": view}

    if window.dimensions == 1:
        found = disputed_intervals(fits, window)
        ends = rounded_coordinates(window, found.ends[:, None], DIGITS)
        intervals = np.hstack([ends[:-1], ends[1:]])[found.labels == 1]
        return answer | {"share": np.diff(found.ends) @ found.labels, "intervals": intervals}

    tiling, share = disputed_area(fits, window)
    region = multipolygon(tiling, vertices_of(tiling, window), DISPUTED)
    return answer | {"share": share, "region": region}
