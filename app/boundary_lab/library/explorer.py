"""The server behind one page of `explore`, on a thread of its own."""

import asyncio
import socket
import threading
from contextlib import suppress
from html import escape
from typing import Self

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

_LOOPBACK = "127.0.0.1"
# marimo scrolls an output that is much higher.
_FRAME_HEIGHT, _FRAME_HEIGHT_IN_MARIMO = 720, 570

# The explorers that are open, by their ports.
_open: dict[int, "Explorer"] = {}


class Explorer:
    """The server behind one page. It runs until it is closed or replaced, or Python ends."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        if earlier := _open.get(port):
            earlier.close()
        # It listens from here on, so a browser may connect before the thread is ready.
        listener = socket.create_server((_LOOPBACK, port))
        self._port: int = listener.getsockname()[1]
        self.url = f"http://{_LOOPBACK}:{self._port}/{token}/"
        self._server = _Server(app)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        _open[self._port] = self

    @property
    def is_open(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        if self.is_open:
            self._server.should_exit = True
            self._thread.join()
        if _open.get(self._port) is self:
            _open.pop(self._port, None)

    def wait(self) -> None:
        """Until Ctrl+C, and then close."""
        with suppress(KeyboardInterrupt):
            # In short waits, since Windows does not interrupt a long one.
            while self.is_open:
                self._thread.join(0.2)
        self.close()

    def frame(self, height: int = _FRAME_HEIGHT) -> str:
        """The HTML that shows the page in a notebook."""
        size = f'width="100%" height="{height}"'
        return f'<iframe src="{escape(self.url)}" {size} frameborder="0" allowfullscreen></iframe>'

    def _mime_(self) -> tuple[str, str]:
        """For marimo, where a cell's last value takes the place of all that it has shown."""
        return "text/html", self.frame(_FRAME_HEIGHT_IN_MARIMO)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Boundary Lab at {self.url}>"


class _Server(uvicorn.Server):
    """Stops at once and in silence. uvicorn would wait for each request, or log its traceback."""

    def __init__(self, app: ASGIApp) -> None:
        async def until_cancelled(scope: Scope, receive: Receive, send: Send) -> None:
            with suppress(asyncio.CancelledError):
                await app(scope, receive, send)

        # The user's own logging and event loop are left as they are.
        super().__init__(
            uvicorn.Config(until_cancelled, log_config=None, access_log=False, ws="none")
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        # Once a request has learnt that its caller is gone, it owes no answer.
        await asyncio.sleep(0)
        for request in self.server_state.tasks:
            request.cancel()
        await super().shutdown(sockets)
