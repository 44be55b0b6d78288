"""POST /disagreement: where classifiers of the same points part ways."""

import numpy as np
import shapely
from pydantic import Field

from app.maps.disagreement import disputed_area, disputed_intervals
from app.maps.geojson import rounded_coordinates
from app.web.computing import Json, computing_router
from app.web.routes.regions import MultiPolygon
from app.web.schemas.classifiers import ClassifierOptions
from app.web.schemas.scene import EXAMPLE_DATA, Answer, Data, example
from app.web.schemas.view import View, Viewed

router = computing_router()

DIGITS = 9


class DisagreementRequest(Viewed, Data):
    model_config = example(EXAMPLE_DATA, classifiers=[{"k": 1}, {"type": "gaussian"}])

    classifiers: list[ClassifierOptions] = Field(min_length=2, max_length=4, fail_fast=True)


class DisagreementAnswer(Answer):
    view: View
    share: float = Field(description="Of the view, from 0 to 1.")
    region: MultiPolygon | None = Field(None, description="With two axes.")
    intervals: list[tuple[float, float]] | None = Field(None, description="With one axis.")


@router.post("/disagreement", response_model=DisagreementAnswer)
def disagreement(request: DisagreementRequest) -> Json:
    """Find the part of the view where the classifiers do not all give the same label."""
    problem = request.problem()
    classifiers = [options.fit(problem) for options in request.classifiers]
    window, view = request.window(problem, (1, 2))
    notes = list(dict.fromkeys(note for classifier in classifiers for note in classifier.notes))
    answer = {"classes": problem.classes, "notes": notes, "view": view}

    if len(window.axes) == 1:
        found = disputed_intervals(classifiers, window)
        ends = rounded_coordinates(window, found.ends[:, None], DIGITS)
        intervals = np.hstack([ends[:-1], ends[1:]])[found.labels == 1]
        return answer | {"share": np.diff(found.ends) @ found.labels, "intervals": intervals}

    area = shapely.MultiPolygon(disputed_area(classifiers, window))
    placed = shapely.transform(area, lambda unit: rounded_coordinates(window, unit, DIGITS))
    return answer | {"share": area.area, "region": placed.__geo_interface__}
