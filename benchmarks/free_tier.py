"""How many students a server holds on a tenth of a core, as on a free hosting plan."""

from collections.abc import Iterator
from itertools import cycle, islice

from benchmarks.support.caller import Request
from benchmarks.support.classroom import Outcome, hold_class
from benchmarks.support.figures import ms, print_table
from benchmarks.support.heavy import heavy_callers
from benchmarks.support.students import Edit, record_edits
from benchmarks.support.throttle import throttle
from tests.support.server import Server

SHARE = 0.1
SMALLEST_CLASS = 3
LARGEST_CLASS = 30
SECONDS = 10


def is_held(outcome: Outcome, edits_made: float) -> bool:
    """A student waits for each edit's answers, so a slow server also gets fewer edits."""
    return outcome.succeeded >= 0.99 and outcome.prompt >= 0.95 and edits_made >= 0.95


def trials(server: Server, edits: list[Edit]) -> Iterator[list[object]]:
    """Larger and larger classes up to the first that is not held, then a disturbed small one."""
    pid = server.process.pid

    def attempt(students: int, heavy: list[list[Request]]) -> tuple[bool, list[object]]:
        with throttle(pid, SHARE):
            outcome = hold_class(server, list(islice(cycle(edits), students)), SECONDS, heavy)
        times = map(ms, (outcome.seconds(50), outcome.seconds(95), outcome.slowest_health_check))
        made = outcome.edits / (students * SECONDS)
        row = [students, len(heavy), f"{made:.0%}", f"{outcome.prompt:.0%}", *times]
        return is_held(outcome, made), row

    for students in range(SMALLEST_CLASS, LARGEST_CLASS + 1):
        held, row = attempt(students, [])
        yield row
        if not held:
            break
    yield attempt(SMALLEST_CLASS, heavy_callers(1))[1]


def main() -> None:
    edits = record_edits()
    with Server() as server:
        hold_class(server, edits, 1)
        print_table(
            [
                "Students",
                "Heavy callers",
                "Edits made",
                "Within 1 s",
                "Median",
                "95%",
                "Slowest `/healthz`",
            ],
            trials(server, edits),
        )


if __name__ == "__main__":
    main()
