"""A user's text as a classifier, and its exceptions as refusals with their lines."""

import linecache
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import isfunction
from traceback import clear_frames, walk_tb
from types import ModuleType

import numpy as np

from boundary_lab.refusal import Refusal

FILE = "<your code>"
_MODULE = "your_code"
_LONGEST_MESSAGE = 500
_USUAL_NAMES = ("predict", "classify")


class CodeFault(Refusal):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__("classifier.source", message[:_LONGEST_MESSAGE])
        self.more["line"] = line


class Interrupted(BaseException):
    """Carries a checkpoint's exception, as its cause, past the user's `except Exception`."""


@contextmanager
def as_fault() -> Iterator[None]:
    try:
        yield
    except (Refusal, Interrupted):
        raise
    except BaseException as error:
        # The code's arrays may fill the memory, and would stay until a collection.
        clear_frames(error.__traceback__)
        raise _fault_of(error) from error


def _fault_of(error: BaseException) -> CodeFault:
    name = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return CodeFault(f"{name}: {error.msg}", error.lineno)
    steps = walk_tb(error.__traceback__)
    line = [None, *(line for frame, line in steps if frame.f_code.co_filename == FILE)][-1]
    if isinstance(error, MemoryError):
        return CodeFault(f"MemoryError: the code needs more memory than it may have. {error}", line)
    if isinstance(error, ModuleNotFoundError):
        return CodeFault(f"There is no {error.name} here, only numpy and Python's own", line)
    # With no line of the user's, it is about what the code gave or how it is called.
    return CodeFault(f"{name}: {error}" if line else str(error) or name, line)


def seed() -> None:
    """The same points must give the same fit, or the map and the errors would be of two models."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002


def classifier_in(source: str) -> object:
    """Runs it. Gives its last class with `predict`, or else its function `predict` or `classify`,
    or else its last function."""
    linecache.cache[FILE] = len(source), None, source.splitlines(keepends=True), FILE
    # A dataclass looks its module up.
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    seed()
    with as_fault():
        exec(compile(source, FILE, "exec"), vars(module))
    own = {
        name: thing
        for name, thing in vars(module).items()
        if getattr(thing, "__module__", None) == _MODULE
    }
    functions = [thing for thing in own.values() if isfunction(thing)]
    named = [own[name] for name in _USUAL_NAMES if name in own]
    # Or an object of such a class, which has the options that the user gave it.
    models = [thing for thing in own.values() if hasattr(thing, "predict")]
    if found := models or named or functions:
        return found[-1]
    raise CodeFault("Define a class with fit and predict, or a function predict(X, y, queries)")
