"""How time and memory grow from 2,000 to 20,000 points."""

from collections.abc import Callable

from benchmarks.support import memory
from benchmarks.support.caller import Caller
from benchmarks.support.figures import megabytes, ms, print_table
from benchmarks.support.scenes import Json, Sample, mostly_repeats, overlapping
from tests.support.server import Server

Data = Callable[[int], Sample]

DATA: dict[str, Data] = {"distinct": overlapping, "mostly repeats": mostly_repeats}
CLASSIFIERS: dict[str, Json] = {
    "Euclidean, k = 15": {"k": 15},
    "Cosine, k = 15": {"k": 15, "metric": "cosine"},
    "Gaussian": {"type": "gaussian"},
}
CALLS = 5


def cost(sample: Sample, classifier: Json) -> tuple[float, int]:
    """The time, and how far a fresh server's memory rises above idle."""
    with Server() as server:
        idle = memory.resident(server)
        requests = (moved.request(classifier) for moved in sample.dragged(CALLS))
        seconds, _ = Caller(server).time_regions(requests)
        return seconds, memory.peak(server) - idle


def growth(data: Data, classifier: Json) -> list[str]:
    (quick, small), (slow, large) = (cost(data(size), classifier) for size in (2000, 20_000))
    return [
        f"{ms(quick)}, {megabytes(small)}",
        f"{ms(slow)}, {megabytes(large)}",
        f"{slow / quick:.1f}",
        f"{large / small:.1f}",
    ]


def main() -> None:
    print_table(
        ["Classifier", "Rows", "2,000 points", "20,000 points", "Time grows", "Memory grows"],
        (
            [name, rows, *growth(data, classifier)]
            for name, classifier in CLASSIFIERS.items()
            for rows, data in DATA.items()
        ),
    )


if __name__ == "__main__":
    main()
