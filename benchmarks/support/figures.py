"""Takes CPU times, and prints results, a row as soon as it is measured."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np


def least_times(*works: Callable[[], Any], rounds: int = 5) -> list[float]:
    """The CPU time of each, taken in turn."""

    def seconds(work: Callable[[], Any]) -> float:
        started = time.process_time()
        work()
        return time.process_time() - started

    times: list[float] = np.min([[*map(seconds, works)] for _ in range(rounds)], axis=0).tolist()
    return times


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    _print_row(headings)
    _print_row(["---"] * len(headings))
    for row in rows:
        _print_row(row)
    print()


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.{1 if seconds < 0.1 else 0}f} ms"


def megabytes(size: float) -> str:
    return f"{size / 1e6:.0f} MB"


def _print_row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
