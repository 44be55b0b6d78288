"""The page, and the health check."""

import gzip
from functools import lru_cache

from fastapi import APIRouter, Request, Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from boundary_lab.server.assets import Assets
from boundary_lab.server.computing import accepts_gzip
from boundary_lab.server.security import ENGINE_POLICY

router = APIRouter()

_gzipped = lru_cache(1)(gzip.compress)


def render_page(assets: Assets, *, is_static: bool = False, is_widget: bool = False) -> bytes:
    loader = PackageLoader("boundary_lab.templates", ".")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    template = templates.get_template("index.html")
    kind = {"is_static": is_static, "is_widget": is_widget}
    return template.render(assets=assets, policy=ENGINE_POLICY, **kind).encode()


@router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
async def page(request: Request) -> Response:
    html, headers = request.app.state.page, {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if accepts_gzip(request.headers):
        html, headers["Content-Encoding"] = _gzipped(html), "gzip"
    return Response(html, headers=headers, media_type="text/html")


@router.get("/healthz", tags=["Server"])
async def healthz() -> dict[str, str]:
    """Answer at once, however much is being computed."""
    return {"status": "ok"}
