"""Work of many steps, of which a request does as many as its time allows.

The answer says how far it got, and a request that sends that back goes on from there. So no server
has to remember anything, and the end is the same however the work was cut.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from boundary_lab.arrays import Ints
from boundary_lab.budget import TooCostly, cpu_seconds, expect

# A piece begins no step after this long, so that progress shows and other callers get their turn.
_PIECE_SECONDS = 1.0
# Work that begins this soon has had about all of its request's time.
_PROMPT_SECONDS = 0.5


@dataclass
class Progress:
    done: int = 0
    steps: int = 0
    counts: Ints = field(default_factory=lambda: np.zeros(0, np.int64))  # the steps' sum so far
    refused: dict[int, str] = field(default_factory=dict)  # why a place on a curve is left out
    is_retry: bool = False  # the last request got no further


class Pieces:
    def __init__(self, given: Progress | None = None, began: float | None = None) -> None:
        """Without `given`, it is an ordinary request. That `began` at so many `cpu_seconds`."""
        self.is_resumed = given is not None
        self.progress = given or Progress()
        self._began = cpu_seconds() if began is None else began
        self._first, self._was_prompt = self.progress.done, True

    def begin(self, steps: int, counts: int = 0) -> Progress:
        """For work of so many steps and counts. Progress on any other work is dropped."""
        given = self.progress
        if (given.steps, len(given.counts)) != (steps, counts) or given.done >= steps:
            self.progress = Progress(0, steps, np.zeros(counts, np.int64), {}, given.is_retry)
            self._first = 0
        self._was_prompt = cpu_seconds() - self._began < _PROMPT_SECONDS
        return self.progress

    def run(self, step: Callable[[int], object], advice: str, most: int | None = None) -> None:
        """Takes the next steps, or `most` of them. Raises `TooCostly` if not even one ends."""
        progress, seconds = self.progress, 0.0
        for at in range(progress.done, progress.steps)[:most]:
            began = cpu_seconds()
            if self.is_resumed and at > self._first and began - self._began > _PIECE_SECONDS:
                return
            try:
                expect(seconds, advice)
                step(at)
            except TooCostly:
                if at == self._first:
                    raise
                return
            progress.done, seconds = at + 1, cpu_seconds() - began

    def must_be_finished(self) -> None:
        """For work that has nothing to show until then."""
        if left := self.progress.steps - self.progress.done:
            raise TooCostly("request", f"{left} of its {self.progress.steps} fits are still to do")

    @property
    def is_last_chance(self) -> bool:
        """Whether the next step has all the time that a request can give it. It has less if the
        scene's own fit had to be made first, so then it gets one more try."""
        is_first = self.is_resumed and self.progress.done == self._first
        return is_first and (self._was_prompt or self.progress.is_retry)

    def rest(self, was_too_costly: bool) -> Progress | None:
        """What to go on from, if that can get further."""
        progress = self.progress
        if self.is_last_chance or (progress.done == progress.steps and not was_too_costly):
            return None
        progress.is_retry = self.is_resumed and progress.done == self._first
        return progress
