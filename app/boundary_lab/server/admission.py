"""Decides whose work runs when, so that one heavy caller cannot stall a classroom.

There are two lanes, each running one job at a time on a thread. A job starts in the quick lane.
Once it proves large, by its body, its estimate or the time it has used, it moves to the slow
lane, which gives way whenever there is quick work. Callers are never told apart by address,
since a whole class shares one.

A job that would have to queue for the slow lane is dropped, and starts afresh when its turn
comes. So a queued job holds nothing but its body: no thread, no arrays and no child process.
"""

import asyncio
import threading
import time
import traceback
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import Any, TypeVar

from boundary_lab.budget import enforce, out_of_time
from boundary_lab.server.heap import release_freed_memory
from boundary_lab.server.refusals import Declined
from boundary_lab.server.settings import Settings

Result = TypeVar("Result")

# Slow work gives way at a checkpoint for only so long, so that it cannot be starved: a moment,
# and then so many times as long as it has just run. Parsing a large body is one long step.
_GIVE_WAY_SECONDS = 0.05
_GIVE_WAY_FACTOR = 4
# Or work with thousands of short steps would spend minutes giving way.
_SHORTEST_RUN_SECONDS = 0.005


class CallerGone(Exception):
    """Nobody is waiting for this answer any more."""


class _Outgrown(Exception):
    """The job is too large for the quick lane, and the slow lane is taken."""


def busy(seconds: int) -> Declined:
    cause = f"it is busy with other requests; try again in {seconds} s"
    return Declined(503, "server", cause, {"Retry-After": str(seconds)})


class Lane:
    """A turn at the CPU, with a bounded queue. Used only from the event loop."""

    def __init__(self, queue: int, retry_seconds: int) -> None:
        self._turn = asyncio.Lock()
        self._room = queue + 1
        self._retry_seconds = retry_seconds
        self.present = 0
        self.empty = threading.Event()
        self.empty.set()

    async def enter(self, gone: asyncio.Future[None]) -> None:
        if self.present >= self._room:
            raise busy(self._retry_seconds)
        self.present += 1
        self.empty.clear()
        if self.present == 1:
            await self._turn.acquire()
            return
        turn = asyncio.ensure_future(self._turn.acquire())
        either: list[asyncio.Future[Any]] = [turn, gone]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if turn.cancel():
            self._depart()
            raise CallerGone

    def leave(self) -> None:
        self._turn.release()
        self._depart()

    def _depart(self) -> None:
        self.present -= 1
        if not self.present:
            self.empty.set()


class Admission:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.quick = Lane(settings.quick_queue, retry_seconds=1)
        self.slow = Lane(settings.slow_queue, retry_seconds=5)
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="compute")

    async def run(
        self, work: Callable[[], Result], size: int, departure: Callable[[], Awaitable[None]]
    ) -> Result:
        """Do `work`, for a body of `size` bytes, unless `departure` comes first."""
        job = _Job(self, asyncio.ensure_future(departure()))
        try:
            if size <= self.settings.quick_body_bytes:
                await job.move_to(self.quick)
                with suppress(_Outgrown):
                    return await job.loop.run_in_executor(self._threads, job.perform, work)
            await job.move_to(self.slow)
            return await job.loop.run_in_executor(self._threads, job.perform, work)
        finally:
            job.gone.cancel()
            job.leave_lane()


class _Job:
    """The `Budget` of one request."""

    def __init__(self, admission: Admission, gone: asyncio.Future[None]) -> None:
        self.admission = admission
        self.gone = gone
        self.loop = asyncio.get_running_loop()
        self.lane: Lane | None = None
        self.started = 0.0  # on the thread's CPU clock
        self.running_since = 0.0  # on the wall clock
        self.advice: str | None = None

    async def move_to(self, lane: Lane) -> None:
        self.leave_lane()
        await lane.enter(self.gone)
        self.lane = lane

    def leave_lane(self) -> None:
        if self.lane:
            self.lane.leave()
        self.lane = None

    def perform(self, work: Callable[[], Result]) -> Result:
        self.started, self.running_since = time.thread_time(), time.monotonic()
        try:
            with enforce(self):
                # Whatever the work keeps in context variables ends with it.
                return copy_context().run(work)
        except Exception as error:
            # Or its frames would keep the job's arrays until the next garbage collection.
            traceback.clear_frames(error.__traceback__)
            raise
        finally:
            if self.lane is self.admission.slow:
                release_freed_memory()
                # Or large requests that are refused at their first checkpoint would never give way.
                self._give_way()

    def charge(self, seconds: float) -> None:
        self.started -= seconds

    def expect(self, seconds: float, advice: str | None) -> None:
        admission, settings = self.admission, self.admission.settings
        if self.gone.done():
            raise CallerGone
        self.advice = advice or self.advice
        total = time.thread_time() - self.started + seconds
        if total > settings.max_cpu_seconds:
            raise out_of_time(settings.max_cpu_seconds, self.advice)
        if self.lane is admission.slow:
            self._give_way()
        elif total > settings.quick_cpu_seconds:
            asyncio.run_coroutine_threadsafe(self._take_slow_lane(), self.loop).result()
            self.running_since = time.monotonic()

    async def _take_slow_lane(self) -> None:
        if self.admission.slow.present:
            raise _Outgrown
        await self.move_to(self.admission.slow)

    def _give_way(self) -> None:
        ran = time.monotonic() - self.running_since
        if ran < _SHORTEST_RUN_SECONDS:
            return
        self.admission.quick.empty.wait(_GIVE_WAY_SECONDS + _GIVE_WAY_FACTOR * ran)
        self.running_since = time.monotonic()
