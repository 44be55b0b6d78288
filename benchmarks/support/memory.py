"""A server's resident memory, as Linux reports it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.server import Server


def resident(server: Server) -> int:
    return _status(server, "VmRSS")


def peak(server: Server) -> int:
    """The most since it started. The kernel keeps this, so no spike can fall between samples."""
    return _status(server, "VmHWM")


@contextmanager
def with_children(server: Server) -> Iterator[list[int]]:
    """Samples of the server and its child processes together, every 10 ms."""
    process, samples, over = psutil.Process(server.process.pid), [], threading.Event()

    def sample() -> None:
        while not over.wait(0.01):
            with suppress(psutil.NoSuchProcess):
                # Until it starts its own program, a child shares all of the server's memory.
                children = [one for one in process.children() if one.cmdline() != process.cmdline()]
                samples.append(sum(one.memory_info().rss for one in [process, *children]))

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        over.set()
        sampler.join()


def _status(server: Server, field: str) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return 1024 * int(status.split(f"{field}:")[1].split()[0])
