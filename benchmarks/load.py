"""A class of 30 on one server, beside 4 callers who send the heaviest requests allowed."""

from collections import Counter

from benchmarks import memory
from benchmarks.classroom import hold_class
from benchmarks.heavy import heavy_callers
from benchmarks.markdown import megabytes, ms, print_table
from tests.support.server import Server

STUDENTS = 30
HEAVY_CALLERS = 4
SECONDS = 45


def main() -> None:
    with Server() as server:
        outcome = hold_class(server, STUDENTS, heavy_callers(HEAVY_CALLERS), SECONDS)
        peak = memory.peak(server)
    statuses = Counter(reply.status for reply in outcome.heavy)
    everything = outcome.students + outcome.heavy + outcome.health
    print_table(
        ["Measure", "Result"],
        [
            ["The class's requests", f"{len(outcome.students):,}"],
            ["Succeeded", f"{outcome.succeeded:.1%}"],
            ["Succeeded within 1 s", f"{outcome.prompt:.1%}"],
            ["Median, 95%, slowest", ", ".join(ms(outcome.seconds(at)) for at in (50, 95, 100))],
            ["Slowest `/healthz`", ms(outcome.slowest_health_check)],
            ["Peak memory", megabytes(peak)],
            ["Heavy requests", ", ".join(f"{n} × {code}" for code, n in sorted(statuses.items()))],
            ["Answers with status 500", sum(reply.status == 500 for reply in everything)],
        ],
    )


if __name__ == "__main__":
    main()
