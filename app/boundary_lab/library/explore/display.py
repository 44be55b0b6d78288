"""Where an explorer is shown, and for how long: in marimo, in Jupyter, or from a script."""

import sys
import time
import webbrowser
from contextlib import suppress
from io import BytesIO
from typing import Any

from boundary_lab.library.explore.explorer import WATCH_SECONDS, Explorer
from boundary_lab.library.explore.read_back import Given
from boundary_lab.library.explore.screen_state import ScreenState
from boundary_lab.library.figures.plot import plot

# marimo scrolls an output that is much higher.
_HEIGHT_IN_MARIMO = 570

# For each Jupyter cell, its latest run and the explorers that that opened.
_by_cell: dict[str, tuple[str, list[Explorer]]] = {}


def start(screen: ScreenState, given: Given, port: int, show: bool) -> Explorer:
    explorer = Explorer(screen, given)
    if port or not show:
        explorer.serve(port)
    _close_with_cell(explorer)
    if not show:
        return explorer
    if marimo := _marimo():
        widget = explorer.widget
        widget.height, widget.needs_nudges = _HEIGHT_IN_MARIMO, False
        widget.observe(lambda _: setattr(widget, "picture", widget.picture_address), "last_jpeg")
        marimo.output.append(explorer)
    elif shell := _jupyter():
        # Only a notebook that is run with no browser, as for an export, takes no input.
        is_watched = shell.get_parent().get("content", {}).get("allow_stdin", True)
        _show_in_jupyter(explorer.widget, b"" if is_watched else _drawn_here(explorer, given))
    else:
        print(f"Boundary Lab is at {explorer.url}\nPress Ctrl+C to stop it.", flush=True)
        webbrowser.open(explorer.url)
        explorer.wait()
    return explorer


def _show_in_jupyter(widget: Any, jpeg: bytes) -> None:
    """The picture is an output of its own, since changing the widget's would start it afresh."""
    display, widget.last_jpeg = sys.modules["IPython"].display.display, jpeg
    display(widget)
    output = display(widget.stand_in_output(), raw=True, display_id=True)
    widget.observe(lambda _: output.update(widget.stand_in_output(), raw=True), "last_jpeg")


def _drawn_here(explorer: Explorer, given: Given) -> bytes:
    """A JPEG in place of the page's. A blank canvas has none, and nor has a notebook without
    Matplotlib, and the cell must run all the same."""
    file = BytesIO()
    with suppress(Exception):
        from matplotlib.figure import Figure

        figure = Figure(dpi=150, layout="constrained")
        framing = given.framing._asdict()
        plot(explorer.model, explorer.X, explorer.y, ax=figure.subplots(), **framing)
        figure.savefig(file, format="jpeg")
    return file.getvalue()


def _close_with_cell(explorer: Explorer) -> None:
    """A cell that is run again loses its page, so nothing could reach the explorer any more."""
    if marimo := _marimo():

        def watch() -> None:
            while explorer.is_open and not marimo.current_thread().should_exit:
                time.sleep(WATCH_SECONDS)
            explorer.close()

        marimo.Thread(target=watch, daemon=True).start()
    elif request := (shell := _jupyter()) and shell.get_parent():
        # Not every front end names its cells, and a widget's callback has none.
        content = request["content"]
        cell = request["metadata"].get("cellId") or content.get("code") or content.get("comm_id")
        run = request["header"]["msg_id"]
        earlier_run, explorers = _by_cell.get(cell, (run, []))
        while explorers and earlier_run != run:
            explorers.pop().close()
        _by_cell[cell] = run, [*explorers, explorer]


def _marimo() -> Any:
    """The module, if this is one of its notebooks."""
    marimo: Any = sys.modules.get("marimo")
    return marimo if marimo and marimo.running_in_notebook() else None


def _jupyter() -> Any:
    """IPython's shell, if this is a notebook's kernel."""
    ipython: Any = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return shell if hasattr(shell, "kernel") else None
