"""Reads the chosen columns: features as numbers, and labels as classes."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.data.tables.cells import (
    DecimalMark,
    fold,
    quote,
    quote_all,
    read_name,
    read_number,
    read_with_mark,
    tidy,
)
from boundary_lab.data.tables.columns import Column
from boundary_lab.data.tables.records import ImportedTable, Layout, Options, SourceColumn
from boundary_lab.refusal import Refusal

_MARKS: list[DecimalMark] = ["point", "comma"]
_AMBIGUOUS = re.compile(r"[+−-]?[1-9]\d{0,2}[.,]\d{3}")
_ALL_ONES = str.maketrans("23456789", "1" * 8)
# Rarer spellings are slips if together they are at most this share of a class, or one row.
_STRAY_SHARE = 0.2


def read_two_valued(column: Column, values: tuple[str, str], notes: list[str]) -> Floats:
    """The page's export has the codes in place of the texts, so they are read too."""
    codes = {"0": 0, "1": 1, fold(values[0]): 0, fold(values[1]): 1}
    notes.append(f"In {quote(column.name)}, {quote(values[0])} is 0 and {quote(values[1])} is 1.")
    return np.array([codes.get(fold(text)) for text in column.texts()], dtype=float)


def check_unit(column: Column, first: SourceColumn | None, notes: list[str]) -> None:
    if column.unit and first and first.unit not in ("", column.unit):
        raise Refusal(
            "feature",
            f"{quote(column.name)} is in {quote(column.unit)}, but in the first file it was in "
            f"{quote(first.unit)}; convert it",
        )
    if first and _may_be_fractions(column, first):
        raise Refusal(
            "feature",
            f"{quote(column.name)} has % in only one of the two files, where 5% may be 5 or 0.05; "
            "write it in the same way in both",
        )
    if column.unit:
        notes.append(f"{quote(column.name)} is in {quote(column.unit)}.")


def _may_be_fractions(column: Column, first: SourceColumn) -> bool:
    """A workbook stores 5% as 0.05, but its cells are pasted and saved to CSV as 5%."""
    if first.unit == "%" and not column.unit and any(column.typed) and len(column.numbers):
        return bool(np.median(np.abs(column.numbers)) <= 1)
    return column.unit == "%" and not first.unit


def settle_decimals(
    columns: list[Column], separator: str, options: Options, notes: list[str], layout: Layout
) -> DecimalMark | None:
    """Correct the columns' values where 1,234 is over a thousand. Gives the table's one mark."""
    shapes = [_shapes(column, separator) for column in columns]
    shown = [_marks_shown(own) for own in shapes]
    in_table: set[DecimalMark] = set().union(*shown)
    # With no comma in sight 1.234 has a point, unless semicolons hint at a land of commas.
    has_commas = separator == ";" or any("," in shape for own in shapes for shape in own)
    fallback: set[DecimalMark] = set() if has_commas else {"point"}
    if options.like and options.like.decimal and (has_commas or separator != ","):
        fallback = {options.like.decimal}

    for column, own, marks in zip(columns, shapes, shown, strict=True):
        in_doubt = separator not in ("", ",") and not options.like and _may_group_thousands(own)
        guess = set() if in_doubt else fallback
        marks = {options.decimal} if options.decimal else marks or in_table or guess
        thousands = {"point": ",", "comma": "."}[min(marks)] if len(marks) == 1 else ""
        if not any(_AMBIGUOUS.fullmatch(shape) and thousands in shape for shape in own):
            continue
        layout.ambiguous_decimal = True
        cells = _written_cells(column, separator)
        rows = [row for row, c in enumerate(cells) if thousands in c and _AMBIGUOUS.fullmatch(c)]
        if not thousands:
            raise _ambiguous(cells[rows[0]], column, rows[0])
        column.values[rows] = [read_with_mark(cells[row], min(marks)) for row in rows]
        if not options.decimal:
            notes.append(
                f"{quote(cells[rows[0]])} in {quote(column.name)} was read as "
                f"{column.values[rows[0]]:g}, since other numbers show a decimal {min(marks)}."
            )
    return options.decimal or (min(in_table) if len(in_table) == 1 else None)


def _may_group_thousands(shapes: set[str]) -> bool:
    """As in 950 and 1.200: what keeps the zeros of 1.200 would have written 950.000."""
    has_hundreds = any(re.fullmatch(r"\d{3}", shape) for shape in shapes)
    return has_hundreds and any(re.fullmatch(r"\d+\.\d\d0", shape) for shape in shapes)


def _written_cells(column: Column, separator: str) -> list[str]:
    """The cells, but for the numbers that a workbook or JSON stores: no mark can change those."""
    cells = zip(column.bare_cells(), column.typed, strict=True)
    return ["" if typed and not separator else cell for cell, typed in cells]


def _shapes(column: Column, separator: str) -> set[str]:
    """Numbers that differ only in their digits prove the same, so one of each shape will do."""
    cells = np.array(_written_cells(column, separator), dtype=object)[~np.isnan(column.values)]
    shapes = set("\0".join(cells).translate(_ALL_ONES).split("\0"))
    return {re.sub(r"\d{5,}", "1111", shape) for shape in shapes}


def _marks_shown(shapes: set[str]) -> set[DecimalMark]:
    """The marks that cells prove: 1,5 and 1.234.567 prove a comma, and 1,234 nothing."""
    fits = ([m for m in _MARKS if read_with_mark(shape, m) is not None] for shape in shapes)
    return {marks[0] for marks in fits if len(marks) == 1}


def _ambiguous(cell: str, column: Column, row: int) -> Refusal:
    return Refusal(
        "decimal",
        f"{quote(cell)} in {quote(column.name)} on line {column.lines[row]} is "
        f"{read_with_mark(cell, 'point'):g} with a decimal point and "
        f"{read_with_mark(cell, 'comma'):g} with a decimal comma; "
        "set decimal to “point” or “comma”",
    )


def check_size(points: Floats, table: ImportedTable, limit: float) -> None:
    too_large = (points > limit) | (points < -limit)
    if too_large.any():
        row, feature = divmod(int(too_large.argmax()), points.shape[1])
        raise Refusal(
            "file",
            f"{points[row, feature]:g} in {quote(table.features[feature])} on line "
            f"{table.rows[row]} is past the limit of {limit:g} in size; use larger units",
        )


def read_labels(column: Column, omit: Collection[str], notes: list[str]) -> list[str]:
    """Each row's label, or nothing. Classes that a program saved as 1.0 and 2.0 are 1 and 2."""
    texts = list(column.texts())
    names = {text: read_name(text) for text in texts}
    numbers = {text: read_number(text) for text in names if text and text not in omit}
    is_quoted = any(typed and "." in text for text, typed in zip(texts, column.typed, strict=True))
    are_whole = all(n is not None and n % 1 == 0 and abs(n) <= 2**53 for n in numbers.values())
    if are_whole and not is_quoted:
        whole = {text: f"{n:.0f}" for text, n in numbers.items() if "." in text or "," in text}
        names |= whole
        if whole:
            notes.append(f"Labels such as {quote(next(iter(whole)))} were read as whole numbers.")
    return [names[text] for text in texts]


def merge_spellings(
    labels: list[str], merge: bool | None, notes: list[str]
) -> tuple[list[str], bool | None]:
    """Make one class of labels that differ only in case or spacing; unless told, only of slips.

    Also gives whether all of them were merged, or None if there are none.
    """
    sizes = Counter(filter(None, labels))
    spellings = defaultdict(list)
    for label, _ in sizes.most_common():
        spellings[fold(label)].append(label)
    usual_for: dict[str, str] = {}
    merged = []
    for usual, *others in (group for group in spellings.values() if len(group) > 1):
        strays = sum(sizes[other] for other in others)
        are_slips = strays <= _STRAY_SHARE * (strays + sizes[usual])
        are_slips |= all(sizes[other] == 1 for other in others) and sizes[usual] > 1
        # Spacing never tells classes apart, and case must if nothing else does.
        only_spacing = all(tidy(other) == tidy(usual) for other in others)
        guess = only_spacing or (are_slips and len(spellings) > 1)
        merged.append(guess if merge is None else merge)
        if merged[-1]:
            usual_for |= dict.fromkeys(others, usual)
        if (merged[-1] or merge is None) and len(merged) <= 20:
            verdict = "taken as one class" if merged[-1] else "kept as different classes"
            notes.append(f"{quote_all(others, 5)} and {quote(usual)} were {verdict}.")
    return [usual_for.get(label, label) for label in labels], all(merged) if merged else None


def note_lone_classes(labels: list[str], lines: list[int], notes: list[str]) -> None:
    """Among large classes, a class of one is often a typing slip or a row of totals."""
    sizes = Counter(labels)
    if len(labels) >= 5 * len(sizes):
        for label in [label for label, size in sizes.items() if size == 1][:5]:
            line = lines[labels.index(label)]
            notes.append(f"The class {quote(label)} has only one row, on line {line}.")
