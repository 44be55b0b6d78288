"""`check`: whether someone's classifier is the textbook's, with a picture of where it is not."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from boundary_lab import checking
from boundary_lab.arrays import Floats
from boundary_lab.checking import report
from boundary_lab.checking.running import Fault
from boundary_lab.library.figures.plot import plot


def check(thing: Any, like: Mapping[str, Any]) -> "Report":
    """Compare a classifier with the textbook's. The report is true if they agree.

    Args:
        thing: a class with `fit(X, y)` and `predict(queries)`, one of its objects, or a function
            f(X, y, queries). Either may take one query at a time.
        like: the textbook's classifier as in the API, such as {"type": "knn", "k": 3}.
    """
    return Report(**vars(checking.check(thing, like)))


class Report(report.Report):
    def plot(self, ax: Any = None) -> Any:
        """The example under both classifiers. Gives a Plotly figure, or draws into `ax`."""
        example = self.example
        if not example or not example.by_code or not example.by_textbook:
            raise ValueError(f"there is no difference to draw. {self.fault or self}")
        both = {
            f"The code gives {example.got:g}": _as_text(example.by_code),
            f"The textbook decides {example.expected}": _as_text(example.by_textbook),
        }
        return plot(
            both,
            example.X,
            list(map(_name, example.y)),
            test=example.query[None],
            features=[0, 1],
            at=example.query if len(example.query) > 2 else None,
            view=example.view,
            caption=False,
            ax=ax,
        )

    def _figures(self) -> list[Any]:
        # Code that goes wrong only with several queries at once has no one picture.
        if self.example and self.example.by_code and len(self.example.queries) == 1:
            with suppress(Fault):  # it may fail where the textbook is silent
                return [self.plot()]
        return []

    def _ipython_display_(self) -> None:
        print(self)
        sys.modules["IPython"].display.display(*self._figures())

    def _display_(self) -> Any:
        """marimo calls this."""
        marimo = sys.modules["marimo"]
        return marimo.vstack([marimo.plain_text(str(self)), *self._figures()])


def _as_text(decide: Callable[[Floats], Any]) -> Callable[[Floats], list[str]]:
    """Numbers would be taken for codes, and matched to the classes, which can hide the mistake."""
    return lambda rows: list(map(_name, decide(rows)))


def _name(label: float) -> str:
    return f"Class {label:g}"
