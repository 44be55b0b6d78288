"""Sends large answers piece by piece, so that callers who stop reading cannot fill the memory."""

import io
from dataclasses import dataclass
from typing import IO

from fastapi import Response
from starlette.types import Receive, Scope, Send

from boundary_lab.server.admission import busy
from boundary_lab.server.settings import Settings

# An answer of one piece goes to the network at once, and counts against no allowance.
_PIECE_BYTES = 256_000


@dataclass
class Downloads:
    settings: Settings
    held: int = 0  # the bytes of all the large answers that are on their way


async def send_piecewise(file: IO[bytes], headers: list[tuple[bytes, bytes]], send: Send) -> None:
    """The connection holds a copy of only one piece of the file."""
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    for start in range(0, size or 1, _PIECE_BYTES):
        piece = {"body": file.read(_PIECE_BYTES), "more_body": start + _PIECE_BYTES < size}
        await send({"type": "http.response.body"} | piece)


class Download(Response):
    """An answer that was made for one caller, and takes up memory until it has been read."""

    media_type = "application/json"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        downloads: Downloads = scope["app"].state.downloads
        size = len(self.body) if len(self.body) > _PIECE_BYTES else 0
        if size and downloads.held + size > max(downloads.settings.max_queued_bytes, size):
            raise busy(5)
        downloads.held += size
        try:
            await send_piecewise(io.BytesIO(self.body), self.raw_headers, send)
        finally:
            downloads.held -= size
