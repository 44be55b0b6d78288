"""`explore`: the whole page, on a user's own data and with their own model."""

import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Any, Self

import uvicorn
from fastapi import FastAPI

from boundary_lab.api.kind import Kind
from boundary_lab.api.registry import KINDS
from boundary_lab.library.labels import Classes
from boundary_lab.library.own_model import own_kind
from boundary_lab.library.predictor import MOST_CLASSES, Predictor
from boundary_lab.library.refitting import Refitter
from boundary_lab.library.regions import trace_map
from boundary_lab.library.scenes import Points, complete_points, make_scene
from boundary_lab.library.table import read_table
from boundary_lab.library.views import choose_window
from boundary_lab.server.application import Private, create_app
from boundary_lab.server.settings import Settings

_LOOPBACK = "127.0.0.1"
_FRAME_HEIGHT = 720
_CPU_SECONDS = 600
# A number in JSON, with all its digits.
_BYTES_PER_VALUE = 26
_MEMORY_PER_BODY_BYTE = 30


class Explorer:
    """The server behind one page. It runs until it is closed, or Python ends."""

    def __init__(self, app: FastAPI, token: str, port: int) -> None:
        # It listens from here on, so a browser may connect before the thread is ready.
        listener = socket.create_server((_LOOPBACK, port))
        self.url = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/{token}/"
        # The user's own logging and event loop are left as they are.
        config = uvicorn.Config(
            app, log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=1
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join()

    def wait(self) -> None:
        """Until Ctrl+C, and then close."""
        with suppress(KeyboardInterrupt):
            # In short waits, since Windows does not interrupt a long one.
            while self._thread.is_alive():
                self._thread.join(0.2)
        self.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Boundary Lab at {self.url}>"


def explore(
    X: Any,
    y: Any,
    model: Any = None,
    *,
    features: Any = None,
    at: Any = None,
    view: Any = None,
    refit: bool = True,
    port: int = 0,
    show: bool = True,
) -> Explorer:
    """Open the page on this data, with `model` among its classifiers.

    In a notebook it shows the page and returns. Elsewhere it opens the browser and waits for
    Ctrl+C. Only this machine can reach the page, and only at its own random address.

    Args:
        X: an array, a list of rows or a data frame.
        y: a label for each row.
        model: anything with `predict`, or a function from rows to labels. It is never changed.
        features, at, view: as for `plot`.
        refit: whether an edit fits a copy of the model again, if it has `fit` and `get_params`.
        port: by default any that is free.
        show: if false, only start the server and return.
    """
    table = read_table(X)
    predictor = None if model is None else Predictor(model, table)
    table = predictor.table if predictor else table
    points, window = complete_points(table, y), choose_window(table, features, at, view)
    kinds: list[Kind] = list(KINDS)
    classes = Classes(points.labels).in_order()
    if predictor:
        refitter = Refitter(predictor, points, refit)
        first = refitter.first
        # A model that cannot draw its first map fails here, with its own traceback.
        classes = Classes([*classes.labels, *first.labels, *trace_map(first, window).labels])
        first.predict(points.rows, classes)
        classes = classes.in_order()
        kinds.insert(0, own_kind(refitter, classes))

    settings, token = _settings(points, classes), secrets.token_urlsafe(24)
    scene = make_scene(table, points, classes, window, [{"type": kinds[0].type}], settings)
    explorer = Explorer(create_app(settings, kinds, Private(token, scene)), token, port)
    if show:
        _show(explorer)
    return explorer


def _settings(points: Points, classes: Classes) -> Settings:
    """For one user, whose data must fit and whose model may be slow."""
    usual, (rows, features) = Settings(engine=None), points.rows.shape
    most_points = max(usual.max_points, 2 * rows)
    size = usual.max_body_bytes + _BYTES_PER_VALUE * most_points * (features + 2)
    return Settings(
        engine=None,
        max_points=most_points,
        max_features=max(usual.max_features, features),
        max_classes=min(max(usual.max_classes, len(classes)), MOST_CLASSES),
        max_body_bytes=size,
        max_queued_bytes=16 * size,
        max_memory_bytes=max(usual.max_memory_bytes, _MEMORY_PER_BODY_BYTE * size),
        max_kept_bytes=2 * size,
        max_cpu_seconds=_CPU_SECONDS,
        # All jobs then share one lane, so the model is never called from two threads at once.
        quick_cpu_seconds=_CPU_SECONDS,
        quick_body_bytes=size,
    )


def _show(explorer: Explorer) -> None:
    ipython: Any = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        ipython.display.display(ipython.display.IFrame(explorer.url, "100%", _FRAME_HEIGHT))
        return
    print(f"Boundary Lab is at {explorer.url}\nPress Ctrl+C to stop it.", flush=True)
    webbrowser.open(explorer.url)
    explorer.wait()
