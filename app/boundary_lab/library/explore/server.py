"""The server behind one page of `explore`, on a thread of its own."""

import asyncio
import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from boundary_lab.library.explore.screen_state import ScreenState
from boundary_lab.server.application import Private, create_app

_LOOPBACK = "127.0.0.1"

# For each port that is in use, what closes its explorer.
_closers: dict[int, Callable[[], None]] = {}


class Served:
    def __init__(self, screen: ScreenState, port: int, close_owner: Callable[[], None]) -> None:
        token = secrets.token_urlsafe(24)
        private = Private(token, screen.opening(), screen.take, screen.worker)
        self._server = _Server(create_app(screen.settings, screen.specs, private))
        if close_earlier := _closers.get(port):
            close_earlier()
        # It listens from here on, so a browser may connect before the thread is ready.
        listener = socket.create_server((_LOOPBACK, port))
        # asyncio does not set this on such a socket, and each answer would then wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._port: int = listener.getsockname()[1]
        self.url = f"http://{_LOOPBACK}:{self._port}/{token}/"
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        _closers[self._port] = close_owner

    def close(self) -> None:
        if not self._server.should_exit:
            self._server.should_exit = True
            del _closers[self._port]
        self._thread.join()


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
