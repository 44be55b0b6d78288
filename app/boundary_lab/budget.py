"""Lets long computations be refused or interrupted without knowing who is asking.

The mathematics calls `expect` before costly work and `checkpoint` between its steps. Both do
nothing unless the caller has put a `Budget` in force. Either may pause the job, so neither may
be called with a lock held.
"""

import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from typing import Protocol, TypeVar

from boundary_lab.refusal import Refusal

# Arrays of about this many numbers stay near the cache, and bound the memory of one step.
BATCH_ELEMENTS = 2**18
# A pace is trusted once it has been measured over this much CPU.
_SECONDS_TO_JUDGE_PACE = 0.05
FEWER_TO_FIT = "use fewer points, features or classes"
_LONGEST_STEP_SECONDS = 2

Step = TypeVar("Step")
Result = TypeVar("Result")


class AwakeClock:
    """Stands in for a CPU clock in a browser, which has none, and runs nothing else on the thread.

    A long gap between two readings counts little, since a phone freezes a tab that is not in view.
    """

    def __init__(self) -> None:
        self._seconds, self._read_at = 0.0, time.monotonic()

    def __call__(self) -> float:
        before, self._read_at = self._read_at, time.monotonic()
        self._seconds += min(self._read_at - before, _LONGEST_STEP_SECONDS)
        return self._seconds


cpu_seconds = AwakeClock() if sys.platform == "emscripten" else time.thread_time


class TooCostly(Refusal):
    """The work is within every size limit, but would take too much time or memory."""


class Unwanted(Exception):
    """Nobody is waiting for this answer any more."""


def out_of_time(limit: float, advice: str | None) -> TooCostly:
    cause = f"it needs more than the {limit:g} s of CPU allowed"
    return TooCostly("request", f"{cause}; {advice or 'use fewer points, queries or features'}")


class Budget(Protocol):
    def expect(self, seconds: float, advice: str | None) -> None: ...

    def charge(self, seconds: float) -> None: ...


_in_force: ContextVar[Budget | None] = ContextVar("budget", default=None)


@contextmanager
def enforce(budget: Budget) -> Iterator[None]:
    token = _in_force.set(budget)
    try:
        yield
    finally:
        _in_force.reset(token)


class Job(ABC):
    """The `Budget` of one request, on the server, in the engine or in a notebook's kernel."""

    def __init__(self, most_seconds: float) -> None:
        self._most_seconds, self._started = most_seconds, 0.0
        self._advice: str | None = None

    def run(self, work: Callable[[], Result]) -> Result:
        self._started = cpu_seconds()
        with enforce(self):
            # Whatever the work keeps in context variables ends with it.
            return copy_context().run(work)

    def charge(self, seconds: float) -> None:
        self._started -= seconds

    def expect(self, seconds: float, advice: str | None) -> None:
        self._advice = advice or self._advice
        total = cpu_seconds() - self._started + seconds
        if total > self._most_seconds:
            raise out_of_time(self._most_seconds, self._advice)
        self.at_checkpoint(total)

    @abstractmethod
    def at_checkpoint(self, total: float) -> None:
        """May pause the work, or raise `Unwanted`. `total` is the time used and announced."""


@dataclass(frozen=True)
class _Reserving:
    budget: Budget
    seconds: float
    advice: str | None = None

    def expect(self, seconds: float, advice: str | None) -> None:
        self.budget.expect(seconds + self.seconds, self.advice or advice)

    def charge(self, seconds: float) -> None:
        self.budget.charge(seconds)


def reserving(seconds: float, advice: str) -> AbstractContextManager[None]:
    """The work within is refused, with `advice`, unless so many seconds will be left after it."""
    budget = _in_force.get()
    return enforce(_Reserving(budget, seconds, advice)) if budget and seconds else nullcontext()


class _GivenUp(BaseException):
    """Passes the `except Exception` of a user's code."""


class _Optional(_Reserving):
    def expect(self, seconds: float, advice: str | None) -> None:
        try:
            super().expect(seconds, advice)
        except TooCostly:
            raise _GivenUp from None


@contextmanager
def if_time_allows(reserve: float) -> Iterator[None]:
    """The work within ends quietly at the first checkpoint with under `reserve` seconds left."""
    budget = _in_force.get()
    with suppress(_GivenUp), enforce(_Optional(budget, reserve)) if budget else nullcontext():
        yield


def expect(seconds: float, advice: str | None = None) -> None:
    """Announce about `seconds` of CPU. Raises `TooCostly` if they are not left.

    The refusal gives `advice`, or else the last advice that this job gave.
    """
    if budget := _in_force.get():
        budget.expect(seconds, advice)


def checkpoint(advice: str | None = None) -> None:
    """Raise `TooCostly` if the time is up. The caller may also be paused or dropped here."""
    expect(0, advice)


def charge(seconds: float) -> None:
    """Count CPU time that another process used for this job."""
    if budget := _in_force.get():
        budget.charge(seconds)


class Pace:
    """Judges the rest of some work by its start, so that work that cannot finish stops early."""

    def __init__(self) -> None:
        self._began = cpu_seconds()

    def expect(self, done: int, to_do: int, advice: str | None = None) -> None:
        """A checkpoint, between steps that all cost about the same."""
        used = cpu_seconds() - self._began
        expect(used * to_do / done if done and used > _SECONDS_TO_JUDGE_PACE else 0, advice)


def paced(steps: Sequence[Step], advice: str | None = None) -> Iterator[Step]:
    """Steps that all cost about the same, refused after the first if the rest cannot finish."""
    pace = Pace()
    for done, step in enumerate(steps):
        pace.expect(done, len(steps) - done, advice)
        yield step


def batches(rows: int, elements_per_row: int) -> Iterator[slice]:
    """Cut `rows` into slices of bounded size, with a checkpoint before each."""
    size = max(1, BATCH_ELEMENTS // max(1, elements_per_row))
    pace = Pace()
    for start in range(0, max(rows, 1), size):
        pace.expect(start, rows - start)
        yield slice(start, start + size)
