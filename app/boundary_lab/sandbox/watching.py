"""Watches a user's code as it runs: what it prints, and whether it ever ends."""

import io
from collections.abc import Callable
from traceback import walk_stack
from types import FrameType

from boundary_lab.budget import checkpoint, cpu_seconds
from boundary_lab.sandbox.program import FILE, Interrupted

MOST_PRINTED = 10_000  # characters
LONGEST_CALL_SECONDS = 10

# Sends the page a message, in the middle of a request.
Tell = Callable[[dict[str, object]], None]


class Printer(io.TextIOBase):
    def __init__(self, tell: Tell) -> None:
        self._tell, self._room = tell, MOST_PRINTED

    def write(self, text: str) -> int:
        if text and self._room >= 0:
            rest = "\n… (the rest is not shown)" if len(text) > self._room else ""
            self._tell({"printed": text[: self._room] + rest})
            self._room -= len(text)
        return len(text)


class Watch:
    """The handler of a signal that the worker raises many times a second, which gives the user's
    code the checkpoints that it lacks."""

    def __init__(self, tell: Tell) -> None:
        self._tell = tell
        self._call: FrameType | None = None
        self._since = 0.0

    def __call__(self, _: int, frame: FrameType | None) -> None:
        own = [one for one, _ in walk_stack(frame) if one.f_code.co_filename == FILE]
        if not own:
            return
        if own[-1] is not self._call:
            self._call, self._since = own[-1], cpu_seconds()
        if cpu_seconds() - self._since > LONGEST_CALL_SECONDS:
            # The page ends the worker, since the code could catch any exception.
            message = f"Stopped after {LONGEST_CALL_SECONDS} s, in what may be an endless loop"
            self._tell({"endless": message, "line": own[0].f_lineno})
        try:
            checkpoint()
        except Exception as error:
            raise Interrupted from error
