"""Callers that run side by side against one server, each on a thread of its own."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPException
from itertools import cycle

import numpy as np
import orjson

from benchmarks.caller import Caller, Reply
from benchmarks.scenes import overlapping
from tests.support.server import Server

Request = tuple[str, bytes | None]  # a path and a body

NO_ANSWER = 0


@dataclass(frozen=True)
class Outcome:
    students: list[Reply]
    heavy: list[Reply]
    health: list[Reply]

    @property
    def succeeded(self) -> float:
        return float(np.mean([reply.status == 200 for reply in self.students]))

    @property
    def prompt(self) -> float:
        """The share of the students' requests that succeeded within a second."""
        return float(np.mean([one.status == 200 and one.seconds <= 1 for one in self.students]))

    def seconds(self, percentile: float) -> float:
        return float(np.percentile([reply.seconds for reply in self.students], percentile))

    @property
    def slowest_health_check(self) -> float:
        return max(reply.seconds if reply.status == 200 else np.inf for reply in self.health)


def hold_class(server: Server, students: int, heavy: list[list[Request]], seconds: int) -> Outcome:
    """Each student sends a scene every second. Each heavy caller goes round its own requests
    without a pause, whatever `Retry-After` says."""
    scenes = [list(_edits(seed, seconds)) for seed in range(students)]
    checks: list[Request] = [("/healthz", None)] * (4 * seconds)
    start = time.perf_counter()
    phases = start + np.random.default_rng(0).random(students)
    with ThreadPoolExecutor(students + len(heavy) + 1) as threads:
        light = [
            threads.submit(_paced, server, *own, 1) for own in zip(scenes, phases, strict=True)
        ]
        greedy = [threads.submit(_relentless, server, own, start + seconds) for own in heavy]
        health = threads.submit(_paced, server, checks, start, 0.25)
    return Outcome(
        [reply for caller in light for reply in caller.result()],
        [reply for caller in greedy for reply in caller.result()],
        health.result(),
    )


def _edits(seed: int, count: int) -> Iterator[Request]:
    for sample in overlapping(100, seed).dragged(count):
        yield "/api/v1/regions", orjson.dumps(sample.request({"k": 5}))


def _paced(server: Server, requests: list[Request], start: float, period: float) -> list[Reply]:
    caller, replies = Caller(server), []
    for turn, request in enumerate(requests):
        if time.perf_counter() > start + len(requests) * period:
            break
        time.sleep(max(0, start + turn * period - time.perf_counter()))
        replies.append(_attempt(caller, request))
    return replies


def _relentless(server: Server, requests: list[Request], end: float) -> list[Reply]:
    caller, replies, turns = Caller(server), [], cycle(requests)
    while time.perf_counter() < end:
        replies.append(_attempt(caller, next(turns)))
    return replies


def _attempt(caller: Caller, request: Request) -> Reply:
    started = time.perf_counter()
    try:
        return caller.send(*request)
    except (OSError, HTTPException):
        caller.connection.close()
        return Reply(NO_ANSWER, b"", time.perf_counter() - started)
