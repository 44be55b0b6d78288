"""The API's routes, under /api/v1."""

from collections.abc import Callable, Coroutine, Iterator
from inspect import Parameter, Signature
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.routing import APIRoute

from boundary_lab.api.routes import ROUTES, Route, respond
from boundary_lab.server.computing import compute

PREFIX = "/api/v1"

router = APIRouter(prefix=PREFIX)

_FILE_AS_BODY = {
    "requestBody": {
        "required": True,
        "content": {
            "text/plain": {
                "schema": {"type": "string"},
                "example": "height,weight,kind\n25,4.1,cat\n24,3.6,cat\n55,24,dog\n48,19,dog\n",
            },
            "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
        },
    }
}


class _ComputedRoute(APIRoute):
    """FastAPI would parse and encode on the event loop, where a large scene holds up every
    other caller. So it only finds and documents the route."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        async def handle(request: Request) -> Response:
            path = self.path.removeprefix(f"{PREFIX}/").format(**request.path_params)
            parameters = request.query_params.multi_items()
            return await compute(
                request, lambda body, context: respond(path, parameters, body, context)
            )

        return handle


def _inputs(route: Route) -> Iterator[tuple[str, object]]:
    if names := list(route.names):
        schema: dict[str, Any] = {"enum": names}
        yield "name", Annotated[str, Path(examples=[names[0]], json_schema_extra=schema)]
    if route.options:
        yield "options", Annotated[route.options, Query()]
    if isinstance(route.body, type):
        yield "request", route.body


def _add_route(path: str, route: Route) -> None:
    def documented() -> None: ...

    documented.__signature__ = Signature(  # type: ignore[attr-defined]
        [Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind) for name, kind in _inputs(route)]
    )
    router.add_api_route(
        f"/{path}",
        documented,
        methods=["POST" if route.body else "GET"],
        name=route.name,
        description=route.description,
        tags=[route.topic],
        openapi_extra=_FILE_AS_BODY if route.body == "file" else None,
        route_class_override=_ComputedRoute,
    )


for _path, _route in ROUTES.items():
    _add_route(_path, _route)
