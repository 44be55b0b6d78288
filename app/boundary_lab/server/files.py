"""Serves the page's files and the engine's, ahead of FastAPI's routes.

A class that arrives together asks for thousands, and routing one would cost more than sending it.
"""

import asyncio
import io
import re
from pathlib import Path, PurePosixPath
from typing import IO

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from boundary_lab.server.assets import MEDIA_TYPES, Assets
from boundary_lab.server.computing import accepts_gzip
from boundary_lab.server.downloads import send_piecewise

_FOR_GOOD = "public, max-age=31536000, immutable"
_ENGINE_TYPES = {
    ".bin": "application/octet-stream",
    ".html": "text/html",
    ".js": "text/javascript",
    ".txt": "text/plain",
}
_ENGINE_FILE = re.compile(r"/engine/([a-z0-9-]{1,40}\.(?:bin|html|js|txt))")


class Files:
    def __init__(self, app: ASGIApp, assets: Assets, engine: Path | None) -> None:
        self.app, self.assets, self.engine = app, assets, engine

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wanted = scope["path"] if scope.get("method") == "GET" else ""
        address = wanted.removeprefix(scope.get("root_path", ""))
        path = address.removeprefix("/static/").partition("/")[2]
        # The engine's files come and go as it is built.
        name = _ENGINE_FILE.fullmatch(address)
        if name and self.engine and (self.engine / name[1]).exists():
            await self._send_engine_file(self.engine / name[1], scope, send)
        elif address.startswith("/static/") and path in self.assets:
            await self._send_asset(address, path, scope, send)
        else:
            await self.app(scope, receive, send)

    async def _send_asset(self, address: str, path: str, scope: Scope, send: Send) -> None:
        assets, is_packed = self.assets, accepts_gzip(Headers(scope=scope))
        content = assets.ready(path, is_packed)
        if content is None:
            content = await asyncio.to_thread(assets.prepare, path, is_packed)
        # A tab that was opened before an upgrade still gets its file, but must not keep it.
        is_current = address in (f"{assets.root}/{path}", assets.plotly)
        media_type = MEDIA_TYPES[PurePosixPath(path).suffix]
        await _send(io.BytesIO(content), media_type, is_packed, is_current, send)

    async def _send_engine_file(self, path: Path, scope: Scope, send: Send) -> None:
        """From the disk, so that the engine takes none of the server's memory."""
        is_packed = path.suffix == ".js" and accepts_gzip(Headers(scope=scope))
        with Path(f"{path}.gz" if is_packed else path).open("rb") as file:
            await _send(file, _ENGINE_TYPES[path.suffix], is_packed, path.suffix != ".txt", send)


async def _send(file: IO[bytes], media_type: str, is_packed: bool, lasts: bool, send: Send) -> None:
    headers = {
        "content-type": media_type + ("; charset=utf-8" if media_type.startswith("text/") else ""),
        "content-length": str(file.seek(0, io.SEEK_END)),
        "cache-control": _FOR_GOOD if lasts else "no-store",
        "vary": "Accept-Encoding",
    } | ({"content-encoding": "gzip"} if is_packed else {})
    await send_piecewise(file, Headers(headers).raw, send)
