"""Callers that run side by side against one server, each on a thread of its own."""

import socket
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from benchmarks.support.caller import Caller, Reply, Request
from benchmarks.support.students import Edit
from tests.support.server import Server

# A browser opens no more than this to one host.
CONNECTIONS = 6


@dataclass(frozen=True)
class Outcome:
    students: list[Reply]
    edits: int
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


def hold_class(
    server: Server,
    students: Sequence[Edit],
    seconds: int,
    heavy: Sequence[list[Request]] = (),
    leaving: Sequence[list[Request]] = (),
) -> Outcome:
    """Each student makes an edit every second. Each `heavy` caller goes round its own requests
    without a pause, whatever `Retry-After` says, and each `leaving` one hangs up on them."""
    edits = [
        [edit.waves(seconds * student + step) for step in range(seconds)]
        for student, edit in enumerate(students)
    ]
    checks = [[[("/healthz", None)]]] * (4 * seconds)
    start = time.perf_counter()
    phases, end = start + np.random.default_rng(0).random(len(students)), start + seconds
    with ThreadPoolExecutor(len(students) + len(heavy) + len(leaving) + 1) as threads:
        light = [threads.submit(_paced, server, *own, 1) for own in zip(edits, phases, strict=True)]
        greedy = [threads.submit(_relentless, server, own, end) for own in heavy]
        gone = [threads.submit(_hang_up, server, own, end) for own in leaving]
        health = threads.submit(_paced, server, checks, start, 0.25)
    for caller in gone:
        caller.result()
    turns = [turn for caller in light for turn in caller.result()]
    return Outcome(
        [reply for turn in turns for reply in turn],
        len(turns),
        [reply for caller in greedy for reply in caller.result()],
        [reply for (reply,) in health.result()],
    )


def _paced(
    server: Server, turns: list[list[list[Request]]], start: float, period: float
) -> list[list[Reply]]:
    """A turn is some waves of requests, and the requests of a wave are sent together."""
    callers, replies = [Caller(server) for _ in range(CONNECTIONS)], []

    def send(caller: Caller, requests: Iterable[Request]) -> list[Reply]:
        # A request that waits for a free connection keeps its student waiting too.
        since = time.perf_counter()
        return [_attempt(caller, request, since) for request in requests]

    with ThreadPoolExecutor(CONNECTIONS) as threads:
        for turn, waves in enumerate(turns):
            if time.perf_counter() > start + len(turns) * period:
                break
            time.sleep(max(0, start + turn * period - time.perf_counter()))
            replies.append([])
            for wave in waves:
                shares = [wave[at::CONNECTIONS] for at in range(min(len(wave), CONNECTIONS))]
                for share in threads.map(send, callers, shares):
                    replies[-1] += share
    return replies


def _relentless(server: Server, requests: list[Request], end: float) -> list[Reply]:
    caller, replies, turns = Caller(server), [], cycle(requests)
    while time.perf_counter() < end:
        replies.append(_attempt(caller, next(turns), time.perf_counter()))
    return replies


def _hang_up(server: Server, requests: list[Request], end: float) -> None:
    """In turn: in the middle of the body, at once after it, and after reading nothing for 3 s."""
    for (path, body, *_), (share, patience) in zip(
        cycle(requests), cycle([(0.5, 0.5), (1, 0), (1, 3), (1, 0.3)])
    ):
        if time.perf_counter() > end:
            return
        head = f"POST {path} HTTP/1.1\r\nHost: lab\r\nContent-Length: {len(body)}\r\n\r\n"
        with suppress(OSError), socket.create_connection(("127.0.0.1", server.port), 30) as caller:
            caller.sendall(head.encode() + body[: int(share * len(body))])
            time.sleep(patience)


def _attempt(caller: Caller, request: Request, since: float) -> Reply:
    return Reply(caller.status_of(request), b"", time.perf_counter() - since)
