"""A class of 30 on one server, beside heavy requests, workbooks and callers who hang up."""

from collections import Counter
from itertools import cycle, islice

from benchmarks.support import memory
from benchmarks.support.classroom import hold_class
from benchmarks.support.figures import megabytes, ms, print_table
from benchmarks.support.heavy import heavy_callers, workbook_callers
from benchmarks.support.students import record_edits
from tests.support.server import Server

STUDENTS = 30
HEAVY_CALLERS = 4
WORKBOOK_CALLERS = 6
LEAVING_CALLERS = 2
SECONDS = 180


def main() -> None:
    students = list(islice(cycle(record_edits()), STUDENTS))
    heavy = heavy_callers(HEAVY_CALLERS) + workbook_callers(WORKBOOK_CALLERS)
    with Server() as server, memory.with_children(server) as samples:
        outcome = hold_class(server, students, SECONDS, heavy, heavy_callers(LEAVING_CALLERS))
        peak = max(memory.peak(server), *samples)
    statuses = Counter(reply.status for reply in outcome.heavy)
    everything = outcome.students + outcome.heavy + outcome.health
    print_table(
        ["Measure", "Result"],
        [
            ["Edits made", f"{outcome.edits:,} of {STUDENTS * SECONDS:,}"],
            ["Their requests", f"{len(outcome.students):,}"],
            ["Succeeded", f"{outcome.succeeded:.1%}"],
            ["Succeeded within 1 s", f"{outcome.prompt:.1%}"],
            ["Median, 95%, slowest", ", ".join(ms(outcome.seconds(at)) for at in (50, 95, 100))],
            ["Slowest `/healthz`", ms(outcome.slowest_health_check)],
            ["Peak memory, children included", megabytes(peak)],
            ["Heavy requests", ", ".join(f"{n} × {code}" for code, n in sorted(statuses.items()))],
            ["Answers with status 500", sum(reply.status == 500 for reply in everything)],
        ],
    )


if __name__ == "__main__":
    main()
