"""Where an explorer is shown, and for how long: in marimo, in Jupyter, or from a script."""

import sys
import time
import webbrowser
from typing import Any

from boundary_lab.library.explorer import Explorer
from boundary_lab.library.read_back import Given
from boundary_lab.library.screen import Screen

_WATCH_SECONDS = 0.2

# For each Jupyter cell, its latest run and the explorers that that opened.
_by_cell: dict[str, tuple[str, list[Explorer]]] = {}


def start(screen: Screen, given: Given, port: int, show: bool) -> Explorer:
    explorer = Explorer(screen, given)
    explorer.serve(port)
    close_with_cell(explorer)
    if show:
        show_page(explorer)
    return explorer


def show_page(explorer: Explorer) -> None:
    if marimo := _marimo():
        marimo.output.append(explorer)
    elif _jupyter():
        sys.modules["IPython"].display.display_html(explorer.frame(), raw=True)
    else:
        print(f"Boundary Lab is at {explorer.url}\nPress Ctrl+C to stop it.", flush=True)
        webbrowser.open(explorer.url)
        explorer.wait()


def close_with_cell(explorer: Explorer) -> None:
    """A cell that is run again loses its page, so nothing could reach the server any more."""
    if marimo := _marimo():

        def watch() -> None:
            while explorer.is_open and not marimo.current_thread().should_exit:
                time.sleep(_WATCH_SECONDS)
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
