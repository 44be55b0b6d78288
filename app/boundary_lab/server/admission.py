"""Decides whose work runs when, so that one heavy caller cannot stall a classroom.

There are three lanes, each running one job at a time on a thread. A job starts in the quick lane.
Once it proves larger, by its body, its estimate or the time it has used, it moves to the middle
or the slow lane, which give way to the lanes before them. Callers are never told apart by
address, since a whole class shares one.

A job that would have to queue for its new lane is dropped, and starts afresh when its turn
comes. So a queued job holds nothing but its body: no thread, no arrays and no child process.
"""

import asyncio
import threading
import time
import traceback
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import takewhile
from typing import Any, TypeVar

from boundary_lab.budget import Job, Unwanted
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
# A student's error curve can just outgrow the quick lane, and must not then wait for minutes.
_MIDDLE_OVER_QUICK = 4


class _Outgrown(Exception):
    """The job is too large for its lane, and the one that it needs is taken."""

    def __init__(self, needed: "Lane") -> None:
        self.needed = needed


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
            raise Unwanted

    def leave(self) -> None:
        self._turn.release()
        self._depart()

    def _depart(self) -> None:
        self.present -= 1
        if not self.present:
            self.empty.set()


class Admission:
    def __init__(self, settings: Settings, threads: Executor | None = None) -> None:
        self.settings = settings
        self.quick = Lane(settings.quick_queue, retry_seconds=1)
        self.middle = Lane(settings.quick_queue, retry_seconds=1)
        self.slow = Lane(settings.slow_queue, retry_seconds=5)
        self.lanes = [self.quick, self.middle, self.slow]
        self._threads = threads or ThreadPoolExecutor(len(self.lanes), thread_name_prefix="compute")

    async def run(
        self, work: Callable[[], Result], size: int, departure: Callable[[], Awaitable[None]]
    ) -> Result:
        """Do `work`, for a body of `size` bytes, unless `departure` comes first."""
        job = _LaneJob(self, asyncio.ensure_future(departure()))
        lane = self.quick if size <= self.settings.quick_body_bytes else self.slow
        try:
            while True:
                await job.move_to(lane)
                try:
                    return await job.loop.run_in_executor(self._threads, job.perform, work)
                except _Outgrown as outgrown:
                    lane = outgrown.needed
        finally:
            job.gone.cancel()
            job.leave_lane()


class _LaneJob(Job):
    """Moves to a slower lane as it grows, and gives way to the lanes before its own."""

    def __init__(self, admission: Admission, gone: asyncio.Future[None]) -> None:
        super().__init__(admission.settings.max_cpu_seconds)
        self.admission = admission
        self.gone = gone
        self.loop = asyncio.get_running_loop()
        self.lane: Lane | None = None
        self.running_since = 0.0  # on the wall clock
        self.has_child = False

    async def move_to(self, lane: Lane) -> None:
        self.leave_lane()
        await lane.enter(self.gone)
        self.lane = lane

    def leave_lane(self) -> None:
        if self.lane:
            self.lane.leave()
        self.lane = None

    def perform(self, work: Callable[[], Result]) -> Result:
        self.running_since = time.monotonic()
        try:
            return self.run(work)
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
        super().charge(seconds)
        self.has_child = True

    def at_checkpoint(self, total: float) -> None:
        admission, settings = self.admission, self.admission.settings
        if self.gone.done():
            raise Unwanted
        if total <= settings.quick_cpu_seconds:
            needed = admission.quick
        # A child's memory does not fit beside the slow lane's.
        elif total <= _MIDDLE_OVER_QUICK * settings.quick_cpu_seconds and not self.has_child:
            needed = admission.middle
        else:
            needed = admission.slow
        if needed is self.lane or needed in self._lanes_ahead():
            self._give_way()
        else:
            asyncio.run_coroutine_threadsafe(self._take(needed), self.loop).result()
            self.running_since = time.monotonic()

    async def _take(self, lane: Lane) -> None:
        if lane.present:
            raise _Outgrown(lane)
        await self.move_to(lane)

    def _lanes_ahead(self) -> list[Lane]:
        return list(takewhile(lambda lane: lane is not self.lane, self.admission.lanes))

    def _give_way(self) -> None:
        ran = time.monotonic() - self.running_since
        if ran < _SHORTEST_RUN_SECONDS:
            return
        until = time.monotonic() + _GIVE_WAY_SECONDS + _GIVE_WAY_FACTOR * ran
        for lane in self._lanes_ahead():
            lane.empty.wait(until - time.monotonic())
        self.running_since = time.monotonic()
