"""The validated error of every classifier on real tables, with the settings that they open with.

    python -m benchmarks.tables [--rows N] [NAME ...]

A name is that of a file in ../shared/data, or wine, digits or breast_cancer from scikit-learn. By
default it takes every file in ../shared/data/tables, wine and digits.
"""

from argparse import ArgumentParser
from collections.abc import Iterator

from benchmarks.support.figures import print_table
from tests.support.opening import BOUND, expected_errors, imported, validated

HEADINGS = ["Classifier", "Opening", "Scaled", "Unscaled", "Baseline", "Expected", "Misses"]


def rows(name: str, most: int | None) -> Iterator[list[str]]:
    expected = expected_errors().get(name, {})
    for one in validated(imported(name, most)):
        goal = None if most else expected.get(one.type)
        misses = {
            "the better scaling": one.excess > BOUND,
            "the expected": goal is not None and one.opening - goal > BOUND,
        }
        errors = (one.opening, one.scaled, one.unscaled, one.baseline, expected.get(one.type))
        yield [
            one.title,
            *("" if error is None else f"{error:.1%}" for error in errors),
            " and ".join(what for what, is_missed in misses.items() if is_missed),
        ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--rows", type=int, help="use a stratified sample of no more rows")
    arguments = parser.parse_args()
    for name in arguments.names or [*expected_errors(), "wine", "digits"]:
        print(f"{name}\n")
        print_table(HEADINGS, rows(name, arguments.rows))


if __name__ == "__main__":
    main()
