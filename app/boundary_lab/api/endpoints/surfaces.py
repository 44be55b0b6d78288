"""surfaces: the boundaries among three features."""

from typing import TypedDict

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.schemas.scene import FitAnswer, Scene, example
from boundary_lab.api.schemas.view import View, Viewed
from boundary_lab.api.swept_options import slider_ends
from boundary_lab.maps.geojson import rounded_coordinates
from boundary_lab.maps.tracer import RegionTracer

GRID_SIZE = 28
DIGITS = 4


class SurfacesRequest(Viewed, Scene):
    model_config = example(
        {}, points=[[0, 0, 0], [1, 2, 3]], labels=["A", "B"], classifier={"k": 1}
    )


class Surface(TypedDict):
    between: tuple[str, str | None]  #: Two classes. The second is null for the rejected space.
    vertices: list[tuple[float, float, float]]  #: From a coarse grid
    triangles: list[tuple[int, int, int]]  #: Indices into `vertices`


class SurfacesAnswer(FitAnswer):
    view: View  #: The one that was used
    ranges: dict[str, tuple[float, float]]  #: As in `regions`
    surfaces: list[Surface]  #: A mesh for each pair of classes that meet


def surfaces(request: SurfacesRequest, context: Context) -> Json:
    """Trace the boundary between each pair of classes as a triangle mesh."""
    fitted = request.fitted(request.classifier, context)
    names = fitted.fit.problem.decisions
    window, view = request.window(fitted.fit, (3,), context.limits)
    meshes = [
        {
            "between": [names[code] for code in surface.between],
            "vertices": rounded_coordinates(window, surface.vertices, DIGITS),
            "triangles": surface.triangles,
        }
        for surface in RegionTracer(fitted.fit, window).surfaces(GRID_SIZE)
    ]
    return fitted.answer() | {"view": view, "ranges": slider_ends(fitted), "surfaces": meshes}
