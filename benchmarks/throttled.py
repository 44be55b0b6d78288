"""How many students a server holds on a tenth of a core, as on a free hosting plan."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from benchmarks.classroom import hold_class
from benchmarks.markdown import ms, print_table
from tests.support.server import Server

# Linux enforces a container's share of CPU over periods of this length.
PERIOD = 0.1
SHARE = 0.1
CLASS_SIZES = range(6, 31, 2)
SECONDS = 12


@contextmanager
def throttle(process: psutil.Process) -> Iterator[None]:
    """Keep the process to one core, and stop it for nine tenths of each period."""
    over = threading.Event()

    def cycle() -> None:
        while not over.is_set():
            process.suspend()
            over.wait(PERIOD * (1 - SHARE))
            process.resume()
            over.wait(PERIOD * SHARE)

    core = {max(os.sched_getaffinity(0))}
    for thread in process.threads():
        os.sched_setaffinity(thread.id, core)
    cycling = threading.Thread(target=cycle)
    cycling.start()
    try:
        yield
    finally:
        over.set()
        cycling.join()


def classes(server: Server) -> Iterator[list[object]]:
    """Larger and larger classes, up to the first that is not held."""
    process = psutil.Process(server.process.pid)
    for students in CLASS_SIZES:
        before = sum(process.cpu_times()[:2])
        with throttle(process):
            outcome = hold_class(server, students, [], SECONDS)
        used = (sum(process.cpu_times()[:2]) - before) / SECONDS
        held = outcome.succeeded >= 0.99 and outcome.prompt >= 0.95
        times = [ms(outcome.seconds(percentile)) for percentile in (50, 95)]
        yield [students, f"{outcome.prompt:.0%}", *times, f"{used:.3f}", "yes" if held else "no"]
        if not held:
            return


def main() -> None:
    with Server() as server:
        print_table(
            ["Students", "Within 1 s", "Median", "95%", "Cores used", "Held"], classes(server)
        )


if __name__ == "__main__":
    main()
