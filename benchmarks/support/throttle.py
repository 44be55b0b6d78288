"""Holds a process to a share of one core, in the way that Linux holds a container."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

PERIOD = 0.1
POLL = 0.001


def cpu_seconds(pid: int) -> float:
    # The number of Linux's CPU clock for a process. /proc counts only in steps of 10 ms.
    return time.clock_gettime(~pid << 3 | 2)


@contextmanager
def throttle(pid: int, share: float) -> Iterator[None]:
    """Stop the process whenever it has used its quota for the period, until the next one."""
    over = threading.Event()

    def enforce() -> None:
        allowed = cpu_seconds(pid)
        while not over.is_set():
            end = time.monotonic() + PERIOD
            # An overrun is paid back, but what was not used is lost.
            allowed = min(allowed, cpu_seconds(pid)) + share * PERIOD
            while cpu_seconds(pid) < allowed and time.monotonic() < end:
                os.kill(pid, signal.SIGCONT)
                time.sleep(POLL)
            if cpu_seconds(pid) >= allowed:
                os.kill(pid, signal.SIGSTOP)
                time.sleep(max(0, end - time.monotonic()))

    enforcer = threading.Thread(target=enforce)
    enforcer.start()
    try:
        yield
    finally:
        over.set()
        enforcer.join()
        os.kill(pid, signal.SIGCONT)
