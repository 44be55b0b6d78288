"""Lets long computations be refused or interrupted without knowing who is asking.

The mathematics calls `expect` before costly work and `checkpoint` between its steps. Both do
nothing unless the caller has put a `Budget` in force.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

from app.refusal import Refusal

# Arrays of about this many numbers stay near the cache, and bound the memory of one step.
BATCH_ELEMENTS = 2**18


class TooCostly(Refusal):
    """The work is within every size limit, but would take too much time or memory."""


class Budget(Protocol):
    def expect(self, seconds: float, advice: str) -> None: ...


_in_force: ContextVar[Budget | None] = ContextVar("budget", default=None)


@contextmanager
def enforce(budget: Budget) -> Iterator[None]:
    token = _in_force.set(budget)
    try:
        yield
    finally:
        _in_force.reset(token)


def expect(seconds: float, advice: str) -> None:
    """Announce about `seconds` of CPU. Raises `TooCostly`, with `advice`, if they are not left."""
    if budget := _in_force.get():
        budget.expect(seconds, advice)


def checkpoint(advice: str = "use fewer points, queries or features, or a smaller k") -> None:
    """Raise `TooCostly` if the time is up. The caller may also be paused or dropped here."""
    expect(0, advice)


def batches(rows: int, elements_per_row: int) -> Iterator[slice]:
    """Cut `rows` into slices of bounded size, with a checkpoint before each."""
    size = max(1, BATCH_ELEMENTS // max(1, elements_per_row))
    for start in range(0, max(rows, 1), size):
        checkpoint()
        yield slice(start, start + size)
