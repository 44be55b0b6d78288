"""Keeps the page to its own scripts, and a private server to its owner.

Any site may frame the page, for embedded lessons and notebooks.
"""

import re
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Plotly writes inline styles, and exports pictures through data and blob addresses.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
# The engine is WebAssembly, and it learns from a blob's address whether to stop.
ENGINE_POLICY = f"{_POLICY}; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:"
# The frame in which a user's code runs. Its own scripts are inline, and no address is allowed.
SANDBOX_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:; "
    "connect-src blob:; base-uri 'none'; form-action 'none'"
)
_SANDBOX_PAGE = re.compile(r"/engine/sandbox-\w+\.html")
# Swagger UI starts from an inline script, and ReDoc searches in a worker. Their pages hold nothing
# of any user's.
_DOCS_POLICY = f"{_POLICY}; script-src 'self' 'unsafe-inline'; worker-src blob:"

# With any port, since a tunnel may change it.
_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")
_PRIVATE_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


class SecurityHeaders:
    def __init__(self, app: ASGIApp, has_engine: bool) -> None:
        self.app, self.policy = app, ENGINE_POLICY if has_engine else _POLICY

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = self._policy_at(scope["path"].removeprefix(scope.get("root_path", "")))
                message["headers"] = [
                    *message["headers"],
                    (b"content-security-policy", policy.encode()),
                    (b"x-content-type-options", b"nosniff"),
                ]
            await send(message)

        await self.app(scope, receive, send_with_headers)

    def _policy_at(self, path: str) -> str:
        if _SANDBOX_PAGE.fullmatch(path):
            return f"{SANDBOX_POLICY}; sandbox allow-scripts"
        return _DOCS_POLICY if path in ("/docs", "/redoc") else self.policy


class OwnerOnly:
    """Serves the application under /token/, and to no page but its own.

    The token is in the path and not a cookie, which a notebook's frame may not get, and which
    servers on other ports would.
    """

    def __init__(self, app: ASGIApp, token: str) -> None:
        self.app, self.token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_PRIVATE_HEADERS)
            await send(message)

        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        else:
            app = self._turn_away(scope) or self.app
            await app({**scope, "root_path": f"/{self.token}"}, receive, send_with_headers)

    def _turn_away(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        # A site can point its own name at this machine, and its pages then count as same-origin.
        if not _LOOPBACK_HOST.fullmatch(host):
            return PlainTextResponse("This server answers only at 127.0.0.1 or localhost.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("This server answers only its own page.", 403)
        token, slash, _ = scope["path"].removeprefix("/").partition("/")
        if not compare_digest(token.encode(), self.token.encode()):
            return PlainTextResponse("Use the whole address that explore gave.", 404)
        return None if slash else RedirectResponse(f"/{self.token}/")
