"""Sends large answers piece by piece, so that callers who stop reading cannot fill the memory."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from fastapi import Response
from starlette.types import Receive, Scope, Send

from app.web.admission import busy
from app.web.settings import Settings

# An answer of one piece goes to the network at once, and counts against no allowance.
_PIECE_BYTES = 256_000


@dataclass
class Downloads:
    settings: Settings
    held: int = 0  # the bytes of all the large answers that are on their way


class Download(Response):
    media_type = "application/json"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        downloads: Downloads = scope["app"].state.downloads
        size = len(self.body)
        if size <= _PIECE_BYTES:
            return await super().__call__(scope, receive, send)
        if downloads.held + size > max(downloads.settings.max_queued_bytes, size):
            raise busy(5)
        downloads.held += size
        try:
            # The server closes the connection of an answer that is left unfinished.
            with suppress(TimeoutError):
                await self._send_pieces(send, downloads.settings.transfer_seconds)
        finally:
            downloads.held -= size

    async def _send_pieces(self, send: Send, patience: float) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        for start in range(0, len(self.body), _PIECE_BYTES):
            end = start + _PIECE_BYTES
            piece = {"body": self.body[start:end], "more_body": end < len(self.body)}
            async with asyncio.timeout(patience):
                await send({"type": "http.response.body"} | piece)
