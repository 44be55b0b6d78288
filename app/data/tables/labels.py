"""Reads the label column, making one class of labels that differ only in how they are typed."""

from collections import Counter, defaultdict

from app.data.tables.cells import Verbatim, fold, read_name, read_number
from app.data.tables.wording import quote, quote_all


def read_labels(cells: list[str], lines: list[int], notes: list[str]) -> list[str]:
    names = _whole_numbers(cells, notes) or {cell: read_name(cell) for cell in set(cells)}
    labels = [names[cell] for cell in cells]

    spellings = defaultdict(list)
    for spelling, _ in Counter(labels).most_common():
        spellings[fold(spelling)].append(spelling)
    for usual, *others in spellings.values():
        if others:
            notes.append(f"{quote_all(others, 5)} and {quote(usual)} were taken as one class.")
    usual_for = {spelling: group[0] for group in spellings.values() for spelling in group}
    labels = [usual_for[label] for label in labels]

    sizes = Counter(labels)
    # Among large classes, a class of one is often a typing slip or a row of totals.
    if len(labels) >= 5 * len(sizes):
        for label in [label for label, size in sizes.items() if size == 1][:5]:
            line = lines[labels.index(label)]
            notes.append(f"The class {quote(label)} has only one row, on line {line}.")
    return labels


def _whole_numbers(cells: list[str], notes: list[str]) -> dict[str, str] | None:
    """Names for classes 1 and 2 that a program has saved as 1.0 and 2.000e+00."""
    if any(isinstance(cell, Verbatim) for cell in cells):
        return None
    names = {}
    for cell in dict.fromkeys(cells):
        number = read_number(cell)
        if number is None or not number.is_integer() or abs(number) > 2**53:
            return None
        names[cell] = str(int(number)) if "." in cell or "," in cell else str(cell)
    if changed := [cell for cell, name in names.items() if cell != name]:
        notes.append(f"Labels such as {quote(changed[0])} were read as whole numbers.")
    return names
