"""The API in a visitor's browser. static/js/pyodide/worker/ runs this in Pyodide."""

import gc
import json
from collections.abc import Callable
from typing import Protocol

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.api.limits import Limits
from boundary_lab.api.refusals import refused
from boundary_lab.api.routes import Parameters, respond
from boundary_lab.budget import FEWER_TO_FIT, Job, TooCostly, Unwanted, cpu_seconds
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


class _PageJob(Job):
    """Asks now and then whether the page has other work for the engine."""

    def __init__(self, path: str, should_stop: Callable[[], bool]) -> None:
        super().__init__(MAX_SECONDS)
        self._should_stop = should_stop
        wait = _SECONDS_BEFORE_A_MAP_ASKS if path == "regions" else _SECONDS_BETWEEN_ASKING
        self._ask_at = cpu_seconds() + wait

    def at_checkpoint(self, total: float) -> None:
        if cpu_seconds() > self._ask_at:
            if self._should_stop():
                raise Unwanted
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
        job = _PageJob(path, should_stop)
        try:
            reply = {"answer": job.run(lambda: self._answer(path, parameters, body.to_bytes()))}
        except Refusal as refusal:
            reply = {"refusal": refused(refusal)}
        except Unwanted:
            reply = {"stopped": True}
        return encode(reply).decode()

    def _answer(self, path: str, parameters: Parameters, body: bytes) -> object:
        try:
            return respond(path, parameters, body, self._context)
        except MemoryError:
            cause = f"it needs more memory than this browser gives; {FEWER_TO_FIT}"
            raise TooCostly("request", cause) from None
