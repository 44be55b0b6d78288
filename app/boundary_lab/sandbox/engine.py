"""The engine that static/js/pyodide/sandbox.js starts. It runs one piece of code in its life."""

import json
import signal
import sys
from collections.abc import Callable

from boundary_lab.api.encoding import Json
from boundary_lab.api.routes import Parameters
from boundary_lab.budget import checkpoint
from boundary_lab.checking import check
from boundary_lab.engine import Engine
from boundary_lab.foreign import adapt
from boundary_lab.refusal import Refusal
from boundary_lab.sandbox.model import code_spec
from boundary_lab.sandbox.program import Interrupted, as_fault, classifier_in
from boundary_lab.sandbox.watching import Printer, Watch

_SLOW_TO_CHECK = "let numpy do the work of your loops"


class Sandbox(Engine):
    """Beside the API's paths it has `run`, which must come first, and `check`."""

    def _answer(self, path: str, parameters: Parameters, body: bytes) -> object:
        try:
            if path == "run":
                return self._run(json.loads(body)["source"])
            if path == "check":
                return self._check(json.loads(body)["like"])
            return super()._answer(path, parameters, body)
        except Interrupted as interrupted:
            raise interrupted.__cause__ or interrupted from None

    def _run(self, source: str) -> object:
        self._thing = classifier_in(source)
        with as_fault():
            spec = code_spec(adapt(self._thing))
        self._context.specs[spec.type] = spec
        return {}

    def _check(self, like: Json) -> Json:
        checkpoint(_SLOW_TO_CHECK)
        try:
            return check(self._thing, like).to_json()
        except (TypeError, ValueError) as error:
            raise Refusal("like", str(error)) from error


def start(limits: str, post: Callable[[str], None]) -> Engine:
    def tell(message: dict[str, object]) -> None:
        post(json.dumps(message))

    sys.stdout = sys.stderr = Printer(tell)
    signal.signal(signal.SIGINT, Watch(tell))
    return Sandbox(limits)
