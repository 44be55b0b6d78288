"""Runs the code on a scene, and puts into words whatever keeps it from giving labels.

The adapter's own `fit` is not used: it makes up for the very faults that are looked for here.
"""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from linecache import getline
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats
from boundary_lab.budget import checkpoint, cpu_seconds
from boundary_lab.checking.scenes import Scene
from boundary_lab.foreign import adapt
from boundary_lab.foreign.calling import AnyForm, ShapeError, required

Answers = NDArray[Any]
LONGEST_SECONDS = 10.0
# The folders of this package, of installed ones, and of Python's own modules.
_NOT_OWN = (
    str(Path(__file__).parents[1]),
    str(Path(np.__file__).parents[1]),
    str(Path(warnings.__file__).parent),
)


class Fault(Exception):
    """Faults of one `kind` are the same fault, in whatever scene they arise."""

    def __init__(self, kind: str, words: str, scene: Scene, line: int | None = None) -> None:
        super().__init__(words)
        self.kind, self.scene, self.line = kind, scene, line


class _Endless(BaseException):
    """Passes the code's own `except Exception`."""


class Code:
    def __init__(self, thing: Any) -> None:
        self._template = adapt(thing)
        model = self._template.model
        if not self._template.can_fit or not hasattr(model, "predict"):
            raise TypeError(
                f"{self._template.name} cannot be given points to learn from; pass a class with"
                " fit(X, y) and predict(queries), or a function f(X, y, queries)"
            )
        self._parameter = "".join(required(getattr(model, "function", model.predict))[-1:])
        self._ask = AnyForm(self._predict, self._parameter)
        self.takes_one_row = False
        self.slowest = 0.0  # of its runs, in seconds

    def run(
        self, scene: Scene, earlier: Scene | None = None, seconds: float = LONGEST_SECONDS
    ) -> Answers:
        """The answers of a fresh copy, or of one that has been used on an `earlier` scene."""
        checkpoint()
        self._model, began = self._template.fresh().model, cpu_seconds()
        if earlier:
            self._fit_and_ask(earlier, seconds)
        answers = self._fit_and_ask(scene, seconds)
        self.slowest = max(self.slowest, cpu_seconds() - began)
        return answers

    def ask_again(self, scene: Scene) -> Answers:
        """The copy that was run last, with no new fit."""
        with _as_fault(scene, LONGEST_SECONDS):
            return self._ask(scene.queries)

    def _predict(self, queries: Floats) -> Any:
        self.takes_one_row, before = queries.ndim == 1, queries.copy()
        answers = self._model.predict(queries)
        self._kept_queries &= np.array_equal(queries, before)
        return answers

    def _fit_and_ask(self, scene: Scene, seconds: float) -> Answers:
        X, y, self._kept_queries = scene.given_X, scene.y.copy(), True
        with _as_fault(scene, seconds):
            self._model.fit(X, y)
            answers = self._ask(scene.queries)
        kept = np.array_equal(X, scene.X), np.array_equal(y, scene.y), self._kept_queries
        if not all(kept):
            name = ("X", "y", "queries")[kept.index(False)]
            raise Fault(
                "changes", f"It changes the {name} that it is given. Work on a copy.", scene
            )
        if answers.ndim > 1:
            raise Fault("shape", _wrong_shape(f"the shape {answers.shape}", scene), scene)
        if answers.dtype.kind not in "biuf":
            kinds = (int, float, np.number, np.bool_)
            if others := [one for one in answers.tolist() if not isinstance(one, kinds)]:
                advice = "Is a return missing?" if others[0] is None else "It should be one of y's."
                raise Fault("type", f"It gives {others[0]!r:.40} for a label. {advice}", scene)
        return answers.astype(float)


@contextmanager
def _as_fault(scene: Scene, seconds: float) -> Iterator[None]:
    try:
        # It is run hundreds of times, so what it prints or warns of would bury the report.
        with redirect_stdout(StringIO()), warnings.catch_warnings(action="ignore"), _timed(seconds):
            yield
    except ShapeError as error:
        raise Fault("shape", _wrong_shape(error.gave, scene), scene) from None
    except (Exception, SystemExit, _Endless) as error:
        steps = walk_tb(error.__traceback__)
        own = [(frame.f_code.co_filename, line) for frame, line in steps if _is_own(frame)]
        line, text = (own[-1][1], getline(*own[-1]).strip()) if own else (None, "")
        where = f" at line {line}" if line else ""
        if isinstance(error, _Endless):
            words = f"It was still running{where} after {seconds:g} s. Does that loop ever end?"
            raise Fault("endless", words, scene, line) from None
        where += f", `{text}`" if text else ""
        name = type(error).__name__
        raise Fault(name, f"It raises {name}{where}: {error!s:.300}", scene, line) from error


def _wrong_shape(gave: str, scene: Scene) -> str:
    count = len(scene.queries)
    advice = " Is a return missing?" if gave == "None" else ""
    asked = f"{count} queries" if count > 1 else "1 query"
    return (
        f"For {asked} it gives {gave}. It should give a label for each, shaped ({count},).{advice}"
    )


def _is_own(frame: FrameType) -> bool:
    return not (frame.f_globals.get("__file__") or "").startswith(_NOT_OWN)


@contextmanager
def _timed(seconds: float) -> Iterator[None]:
    """Ends a loop of the code's that goes on too long. A debugger keeps its own trace."""
    lines, end = 0, cpu_seconds() + seconds

    def on_line(*_: object) -> Any:
        nonlocal lines
        lines += 1
        if not lines % 1024 and cpu_seconds() > end:
            raise _Endless
        return on_line

    def on_call(frame: FrameType, *_: object) -> Any:
        return on_line if _is_own(frame) else None

    before = sys.gettrace()
    sys.settrace(before or on_call)
    try:
        yield
    finally:
        sys.settrace(before)
