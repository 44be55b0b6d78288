"""The API in a visitor's browser. static/js/pyodide/worker/ runs this in Pyodide."""

import gc
import json
from collections.abc import Callable
from contextvars import copy_context
from typing import Protocol

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.api.limits import Limits
from boundary_lab.api.refusals import refused, too_large
from boundary_lab.api.routes import Parameters, respond
from boundary_lab.budget import FEWER_TO_FIT, TooCostly, cpu_seconds, enforce, out_of_time
from boundary_lab.refusal import Refusal

# Nobody else waits for this machine, and a slow one must still do what the server does in 5 s.
MAX_SECONDS = 30
# Asking whether to stop takes a millisecond or more.
_SECONDS_BETWEEN_ASKING = 0.04
# The user is waiting for a map, and most are done by then.
_SECONDS_BEFORE_A_MAP_ASKS = 0.12


class JsBytes(Protocol):
    """A Uint8Array."""

    def to_bytes(self) -> bytes: ...


class _Stopped(Exception):
    """The page has other work for the engine."""


class _Job:
    """The `Budget` of one request."""

    def __init__(self, path: str, should_stop: Callable[[], bool]) -> None:
        self._should_stop = should_stop
        self._started = cpu_seconds()
        wait = _SECONDS_BEFORE_A_MAP_ASKS if path == "regions" else _SECONDS_BETWEEN_ASKING
        self._ask_at = self._started + wait
        self._advice: str | None = None

    def charge(self, seconds: float) -> None:
        self._started -= seconds

    def expect(self, seconds: float, advice: str | None) -> None:
        now = cpu_seconds()
        self._advice = advice or self._advice
        if now - self._started + seconds > MAX_SECONDS:
            raise out_of_time(MAX_SECONDS, self._advice)
        if now > self._ask_at:
            if self._should_stop():
                raise _Stopped
            self._ask_at = cpu_seconds() + _SECONDS_BETWEEN_ASKING


class Engine:
    def __init__(self, limits: str) -> None:
        # All that is loaded by now stays for good, so no collection needs to look through it.
        gc.freeze()
        gc.enable()
        self._context = Context(Limits.model_validate_json(limits))

    def reply(self, address: str, body: JsBytes, should_stop: Callable[[], bool]) -> str:
        """JSON with one of `answer`, `refusal` and `stopped`.

        `address` is JSON too: the path, and the parameters.
        """
        path, parameters = json.loads(address)
        reply: dict[str, object]
        try:
            with enforce(_Job(path, should_stop)):
                # Whatever the work keeps in context variables ends with it.
                reply = {
                    "answer": copy_context().run(self._answer, path, parameters, body.to_bytes())
                }
        except Refusal as refusal:
            reply = {"refusal": refused(refusal)}
        except _Stopped:
            reply = {"stopped": True}
        return encode(reply).decode()

    def _answer(self, path: str, parameters: Parameters, body: bytes) -> object:
        if len(body) > (limit := self._context.limits.max_body_bytes):
            raise too_large(limit)
        try:
            return respond(path, parameters, body, self._context)
        except MemoryError:
            cause = f"it needs more memory than this browser gives; {FEWER_TO_FIT}"
            raise TooCostly("request", cause) from None
