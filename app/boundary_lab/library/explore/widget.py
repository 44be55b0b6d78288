"""The page in a notebook. It asks the kernel for its files and its answers, and needs no port.

static/js/notebook/host.js is the other end. Only that script is in the widget's state, which a
notebook may save; the page and the table travel in messages.
"""

import gzip
import time
from base64 import b64encode
from concurrent.futures import Future
from contextvars import copy_context
from functools import cache
from importlib import resources
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from boundary_lab.api.catalogue import catalogue
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json, encode
from boundary_lab.api.refusals import refused
from boundary_lab.api.routes import respond
from boundary_lab.budget import Job, Unwanted, checkpoint
from boundary_lab.library.explore.screen_state import ScreenState
from boundary_lab.refusal import Refusal
from boundary_lab.server.assets import Assets
from boundary_lab.server.child import read_in_child
from boundary_lab.server.page import render_page

_WORTH_COMPRESSING = 50_000
_NOT_RUNNING = "Boundary Lab is not running here. Run the cell in a notebook that has widgets."
# Of a widget whose kernel is gone, JupyterLab shows only an error, just above the stand-in.
_HIDING_ERROR = (
    "<style>.jp-OutputArea-child:has(+ * .{}) .jupyter-widgets:not(:has(*))"
    " {{ display: none }}</style>"
)


@cache
def _assets() -> Assets:
    return Assets({})


class Widget(anywidget.AnyWidget):
    _esm = resources.files("boundary_lab.static").joinpath("js/notebook/host.js").read_text("utf-8")
    # Under which a browser keeps the files for other widgets.
    version = traitlets.Unicode().tag(sync=True)
    # The class of the output that stands in for it, which it hides while it runs.
    stand_in = traitlets.Unicode().tag(sync=True)
    # Where there is no such output, it shows this itself. A data address.
    picture = traitlets.Unicode().tag(sync=True)
    last_jpeg = traitlets.Bytes()
    height = traitlets.Int(680).tag(sync=True)
    needs_nudges = traitlets.Bool(True).tag(sync=True)
    # The browser counts these, since marimo runs cells only for a change that comes from there.
    edits = traitlets.Int().tag(sync=True)

    def __init__(self, screen: ScreenState) -> None:
        self._screen = screen
        self._context = Context(screen.settings, screen.specs, read_in_child)
        self._parts: dict[str, dict[int, bytes]] = {}
        self._jobs: dict[str, _KernelJob] = {}
        version = _assets().root + _assets().plotly
        super().__init__(version=version, stand_in=f"boundary-lab-{uuid4().hex}")
        self.on_msg(self._receive)

    def close(self) -> None:
        for job in list(self._jobs.values()):
            job.is_wanted = False
        super().close()

    @property
    def picture_address(self) -> str:
        return f"data:image/jpeg;base64,{b64encode(self.last_jpeg).decode()}"

    def stand_in_output(self) -> dict[str, str]:
        """What a saved or exported notebook shows."""
        name, jpeg = self.stand_in, self.last_jpeg
        image = f'<img src="{self.picture_address}" width="640" alt="The last picture">'
        content = f'<div class="{name}">{image if jpeg else ""}<p>{_NOT_RUNNING}</p></div>'
        output = {"text/html": _HIDING_ERROR.format(name) + content, "text/plain": _NOT_RUNNING}
        # An export to PDF takes no HTML.
        return output | ({"image/jpeg": b64encode(jpeg).decode()} if jpeg else {})

    def _receive(self, _: object, message: Json, buffers: list[memoryview]) -> None:
        """On the kernel's own thread, so a report is taken before the next cell runs."""
        call, kind = message["call"], message["kind"]
        if kind == "ping":
            self.send(message | {"held": [*self._jobs]})
        elif kind == "cancel":
            self._parts.pop(call, None)
            if job := self._jobs.get(call):
                job.is_wanted = False
        elif kind == "nudge" or (body := self._whole_body(message, buffers)) is None:
            pass
        elif kind == "api":
            self._start(call, message["path"], message.get("params") or [], body)
        elif kind == "file":
            self._reply(call, *self._file(message["path"]))
        elif kind == "screen":
            before = self._screen.now.content
            self._screen.take(body)
            self._reply(call, encode({"isNew": self._screen.now.content != before}))
        elif kind == "picture":
            self.last_jpeg = body
            self._reply(call, encode(self.stand_in_output()))

    def _whole_body(self, message: Json, buffers: list[memoryview]) -> bytes | None:
        parts = self._parts.setdefault(message["call"], {})
        parts[message["part"]] = b"".join(buffers)
        if len(parts) < message["parts"]:
            return None
        del self._parts[message["call"]]
        return b"".join(parts[at] for at in sorted(parts))

    def _file(self, path: str) -> tuple[bytes, bool]:
        """With whether it is gzipped."""
        if path == "catalogue.json":
            return encode(catalogue(self._context) | self._screen.opening()), False
        if path == "index.html":
            return render_page(_assets(), is_widget=True), False
        return _assets().prepare(path, is_packed=True), True

    def _start(self, call: str, path: str, parameters: list[list[str]], body: bytes) -> None:
        job = self._jobs[call] = _KernelJob(self._screen.settings.max_cpu_seconds)

        def work() -> bytes:
            checkpoint()
            return encode({"answer": respond(path, parameters, body, self._context)})

        def finish(outcome: Future[bytes]) -> None:
            error = outcome.exception()
            if isinstance(error, Refusal):
                self._reply(call, encode({"refusal": refused(error)}))
            elif job.is_wanted:
                self._reply(call, encode({"failure": repr(error)}) if error else outcome.result())
            self._jobs.pop(call, None)

        # The work starts from the context variables of the kernel's own thread.
        self._screen.worker.submit(copy_context().run, job.run, work).add_done_callback(finish)

    def _reply(self, call: str, content: bytes, is_packed: bool = False) -> None:
        if not is_packed and len(content) > _WORTH_COMPRESSING:
            content, is_packed = gzip.compress(content, 1), True
        job = self._jobs.get(call)
        work_ms = 1000 * (time.monotonic() - job.received) if job else 0
        self.send({"call": call, "isPacked": is_packed, "workMs": work_ms}, [content])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Where it cannot run, its stand-in has all the words."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | {"text/plain": ""}, metadata


class _KernelJob(Job):
    def __init__(self, most_seconds: float) -> None:
        super().__init__(most_seconds)
        self.is_wanted, self.received = True, time.monotonic()

    def at_checkpoint(self, total: float) -> None:
        if not self.is_wanted:
            raise Unwanted
