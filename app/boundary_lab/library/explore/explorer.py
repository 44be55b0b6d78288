"""What `explore` returns."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

from boundary_lab.library.explore.read_back import Given, labels_on, model_on, rows_on
from boundary_lab.library.explore.screen_state import ScreenState
from boundary_lab.library.explore.server import Served

if TYPE_CHECKING:
    from boundary_lab.library.explore.widget import Widget

WATCH_SECONDS = 0.2


class Explorer:
    """One page. It answers until it is closed or replaced, or Python ends."""

    def __init__(self, screen: ScreenState, given: Given) -> None:
        self._screen, self._given = screen, given
        self._served: Served | None = None
        self._widget: Widget | None = None
        self.is_open = True

    @property
    def X(self) -> Any:
        """The points on screen, held-out ones too, with the columns that the classifier takes.

        They have the form of the X that was given, and a drawn or imported table is an array.
        A pandas row keeps its index, and an added one gets a new one.
        """
        return rows_on(self._screen, self._given)

    @property
    def y(self) -> Any:
        """Their labels, of your own type. With a new or renamed class they are all text, unless
        all are whole numbers."""
        return labels_on(self._screen, self._given)

    @property
    def model(self) -> Any:
        """The chosen plot's classifier, fitted to the points that are not held out.

        One of ours has the page's options, priors and loss. Yours is itself or its refitted copy,
        which priors and loss do not change. If it needs other labels than y's, or arrays for a data
        frame, you get a wrapper that translates, with the model itself as its `model`.
        """
        return model_on(self._screen, self._given)

    @property
    def url(self) -> str:
        """Where a browser on this machine finds the page. In a notebook, asking opens a port."""
        return self.serve().url

    @property
    def widget(self) -> "Widget":
        if not self._widget:
            # Only here, since it loads all of IPython.
            from boundary_lab.library.explore.widget import Widget

            self._widget = Widget(self._screen)
        return self._widget

    def serve(self, port: int = 0) -> Served:
        if not self._served:
            if not self.is_open:
                raise ValueError("this explorer is closed, so it has no address")
            self._served = Served(self._screen, port, self.close)
        return self._served

    def close(self) -> None:
        """`X`, `y` and `model` stay as they last were."""
        self.is_open = False
        if self._served:
            self._served.close()
        if self._widget:
            self._widget.close()

    def wait(self) -> None:
        """Until Ctrl+C, and then close."""
        with suppress(KeyboardInterrupt):
            while self.is_open:
                time.sleep(WATCH_SECONDS)
        self.close()

    def _display_(self) -> "Widget | str":
        """For marimo, where a cell's last value takes the place of all that it has shown."""
        return self.widget if self.is_open else repr(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Boundary Lab at {self._served.url}>" if self._served else "<Boundary Lab>"
