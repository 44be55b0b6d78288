"""POST /surfaces: the boundaries among three features."""

from pydantic import BaseModel

from app.maps.geojson import rounded_coordinates
from app.maps.survey import Survey
from app.regions.surfaces import trace_surfaces
from app.web.computing import Json, computing_router
from app.web.schemas.scene import Answer, Scene, example
from app.web.schemas.view import View, Viewed

router = computing_router()

GRID_SIZE = 28
DIGITS = 4


class SurfacesRequest(Viewed, Scene):
    model_config = example(
        {}, points=[[0, 0, 0], [1, 2, 3]], labels=["A", "B"], classifier={"k": 1}
    )


class Surface(BaseModel):
    between: tuple[str, str]
    vertices: list[tuple[float, float, float]]
    triangles: list[tuple[int, int, int]]


class SurfacesAnswer(Answer):
    view: View
    surfaces: list[Surface]


@router.post("/surfaces", response_model=SurfacesAnswer)
def surfaces(request: SurfacesRequest) -> Json:
    """Trace the boundary between each pair of classes as a triangle mesh."""
    classifier = request.fit()
    classes = classifier.problem.classes
    window, view = request.window(classifier.problem, (3,))
    meshes = [
        {
            "between": [classes[code] for code in surface.between],
            "vertices": rounded_coordinates(window, surface.vertices, DIGITS),
            "triangles": surface.triangles,
        }
        for surface in trace_surfaces(Survey(classifier, window).classify, GRID_SIZE)
    ]
    return {"classes": classes, "notes": classifier.notes, "view": view, "surfaces": meshes}
