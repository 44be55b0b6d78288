"""Receives request bodies within limits on size, time and the memory that they hold together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Request

from boundary_lab.api.refusals import too_large
from boundary_lab.server.admission import busy
from boundary_lab.server.refusals import Declined
from boundary_lab.server.settings import Settings

# A caller who ignores `Retry-After` could otherwise keep the event loop busy with its uploads.
_PAUSE_BEFORE_BUSY_SECONDS = 0.5


class Uploads:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        # Small bodies are counted apart, so that large ones cannot crowd them out.
        self._held = {"small": 0, "large": 0}

    @asynccontextmanager
    async def body(self, request: Request) -> AsyncIterator[bytes]:
        """The body, which counts against the shared allowance until the block ends."""
        settings = self.settings
        self._check_size(int(request.headers.get("content-length", 0)))
        chunks: list[bytes] = []
        kind, size = "small", 0
        try:
            try:
                async with asyncio.timeout(settings.transfer_seconds):
                    async for chunk in request.stream():
                        chunks.append(chunk)
                        self._held[kind] -= size
                        size += len(chunk)
                        kind = "large" if size > settings.quick_body_bytes else "small"
                        self._held[kind] += size
                        self._check_size(size)
                        if self._held[kind] > max(settings.max_queued_bytes, size):
                            # Its room goes at once to the others that are arriving.
                            self._held[kind] -= size
                            chunks, size = [], 0
                            raise busy(5)
            except TimeoutError:
                cause = f"it did not arrive within {settings.transfer_seconds:g} s"
                raise Declined(408, "body", cause, {"Connection": "close"}) from None
            chunks[:] = [b"".join(chunks)]
            yield chunks[0]
        except Declined as refusal:
            if refusal.status_code == 503:
                await asyncio.sleep(_PAUSE_BEFORE_BUSY_SECONDS)
            raise
        finally:
            self._held[kind] -= size

    def _check_size(self, size: int) -> None:
        if size > (limit := self.settings.max_body_bytes):
            raise Declined(413, "body", too_large(limit).cause)
