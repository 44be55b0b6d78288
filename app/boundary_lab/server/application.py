"""Puts the FastAPI application together."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib import metadata

from fastapi import FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from boundary_lab.api.cache import KEPT_SECONDS
from boundary_lab.api.catalogue import catalogue
from boundary_lab.api.classifier_spec import ClassifierSpec
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.api.registry import SPECS
from boundary_lab.server import page, routes
from boundary_lab.server.admission import Admission
from boundary_lab.server.assets import Assets
from boundary_lab.server.child import read_in_child
from boundary_lab.server.downloads import Downloads
from boundary_lab.server.engine_files import EngineBuild, describe_engine
from boundary_lab.server.files import Files
from boundary_lab.server.reference import DESCRIPTION, describe_answers
from boundary_lab.server.refusals import handle_refusals
from boundary_lab.server.security import OwnerOnly, SecurityHeaders
from boundary_lab.server.settings import Settings
from boundary_lab.server.slashes import IgnoreTrailingSlash
from boundary_lab.server.uploads import Uploads


@dataclass(frozen=True)
class Private:
    """Makes the server one user's own: it is under /token/, and opens on their scene."""

    token: str
    opening: dict[str, object]  # further fields of the catalogue
    take_report: Callable[[bytes], None]  # of what the page shows now
    threads: Executor


def create_app(
    settings: Settings | None = None,
    specs: Sequence[ClassifierSpec] = SPECS,
    private: Private | None = None,
) -> FastAPI:
    app = FastAPIOffline(
        title="Boundary Lab",
        version=metadata.version("boundary-lab"),
        description=DESCRIPTION,
        redirect_slashes=False,
        swagger_ui_parameters={
            "tryItOutEnabled": True,
            "validatorUrl": None,
            "defaultModelsExpandDepth": -1,
        },
        lifespan=_forgetting,
    )
    settings = settings or Settings()
    app.state.context = context = Context(settings, specs, read_in_child)
    app.state.admission = Admission(settings, private.threads if private else None)
    app.state.uploads = Uploads(settings)
    app.state.downloads = Downloads(settings)
    offered = catalogue(context) | (private.opening if private else {})
    # The engine has the registry's classifiers and no others, such as a user's own model.
    engine = settings.engine if specs is SPECS else None
    has_engine = bool(engine)
    if engine:
        offered["engine"] = describe_engine(engine, settings)
    elif settings.engine_builds:
        build = EngineBuild(settings.engine_builds, settings)
        app.add_api_route("/engine/build.json", build.describe, include_in_schema=False)
        engine, offered["buildsEngine"] = build.folder, True
    assets = Assets({"catalogue.json": encode(offered)})
    app.state.page = page.render_page(assets)

    describe_answers(app)
    app.include_router(routes.router)
    app.include_router(page.router)
    handle_refusals(app)
    app.add_middleware(Files, assets=assets, engine=engine)
    app.add_middleware(SecurityHeaders, has_engine=has_engine)
    if private:

        @app.post("/api/v1/screen", include_in_schema=False)
        async def screen(request: Request) -> dict[str, bool]:
            async with app.state.uploads.body(request) as body:
                private.take_report(body)
            return {"taken": True}

        app.add_middleware(OwnerOnly, token=private.token)
        return app
    app.add_middleware(IgnoreTrailingSlash)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=["*"],
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=["Retry-After"],
    )
    return app


@asynccontextmanager
async def _forgetting(app: FastAPI) -> AsyncIterator[None]:
    """A user's rows, and fits to them, must not stay just because nobody else has come."""

    async def forget() -> None:
        while True:
            await asyncio.sleep(KEPT_SECONDS / 4)
            app.state.context.forget_old()

    task = asyncio.create_task(forget())
    yield
    task.cancel()
