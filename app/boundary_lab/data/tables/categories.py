"""Reads the columns that hold names: the label's classes, and a feature's categories."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from boundary_lab.arrays import Bools, Ints
from boundary_lab.data.tables.cells import fold, read_name, read_number, tidy
from boundary_lab.data.tables.columns import GAP, MOST_TEXTS, Column, occurring
from boundary_lab.data.tables.records import Layout, past_limit
from boundary_lab.names import NUMBER, name_order
from boundary_lab.refusal import Refusal
from boundary_lab.wording import counted, quote, quote_all

# Rarer spellings are slips if together they are at most this share of a name's rows, or one row.
_STRAY_SHARE = 0.2


class Spellings:
    """Makes one name of those that differ only in case or spacing; unless told, by a guess."""

    def __init__(self, merge: bool | None, layout: Layout, notes: list[str]) -> None:
        self.merge, self.layout, self.notes = merge, layout, notes
        self._noted = 0

    def usual(self, names: list[str], codes: Ints, column: Column, is_label: bool) -> list[str]:
        """Each name in its usual spelling."""
        merge = False if column.heading.verbatim and self.merge is None else self.merge
        sizes: Counter[str] = Counter()
        for name, size in zip(names, np.bincount(codes[codes != GAP]).tolist(), strict=False):
            sizes[name] += size
        groups = defaultdict(list)
        for name, _ in (+sizes).most_common():
            groups[fold(name)].append(name)
        # Case tells codes such as Aa and aa apart, but not words.
        are_words = not is_label and any(len(name) > 2 for name in groups)
        usual_for: dict[str, str] = {}
        for usual, *others in (group for group in groups.values() if len(group) > 1):
            strays = sum(sizes[other] for other in others)
            are_slips = strays <= _STRAY_SHARE * (strays + sizes[usual])
            are_slips |= all(sizes[other] == 1 for other in others) and sizes[usual] > 1
            are_slips |= are_words and all(map(_has_plain_case, [usual, *others]))
            # Spacing never tells names apart, and case must if nothing else does.
            only_spacing = all(tidy(other) == tidy(usual) for other in others)
            merged = (only_spacing or (are_slips and len(groups) > 1)) if merge is None else merge
            self.layout.merged = merged and self.layout.merged is not False
            if merged:
                usual_for |= dict.fromkeys(others, usual)
            if merged or merge is None:
                self._note(f"{quote_all(others, 5)} and {quote(usual)}", merged, column, is_label)
        return [usual_for.get(name, name) for name in names]

    def _note(self, names: str, merged: bool, column: Column, is_label: bool) -> None:
        one, many = ("class", "classes") if is_label else ("category", "categories")
        verdict = f"taken as one {one}" if merged else f"kept as different {many}"
        self._noted += 1
        if self._noted <= 20:
            where = "" if is_label else f"In {quote(column.name)}, "
            self.notes.append(f"{where}{names} were {verdict}.")


def _has_plain_case(name: str) -> bool:
    """Unlike the genotype AaBb."""
    return not re.search(r"[a-z][A-Z]", name)


def read_labels(
    column: Column, omit: Collection[str], spellings: Spellings, notes: list[str]
) -> list[str]:
    """Each row's label, or nothing. Classes that a program saved as 1.0 and 2.0 are 1 and 2."""
    texts, codes = column.names(as_label=True)
    used = [texts[at] for at in occurring(codes)]
    numbers = {text: read_number(text) for text in used if text not in omit}
    is_quoted = any("." in texts[at] for at in occurring(codes[column.typed]))
    are_whole = all(n is not None and n % 1 == 0 and abs(n) <= 2**53 for n in numbers.values())
    whole = {}
    if are_whole and not is_quoted and not column.heading.verbatim:
        whole = {text: f"{n:.0f}" for text, n in numbers.items() if "." in text or "," in text}
        if whole:
            notes.append(f"Labels such as {quote(next(iter(whole)))} were read as whole numbers.")
    names = [whole.get(text) or read_name(text) for text in texts]
    by_code = [*spellings.usual(names, codes, column, is_label=True), ""]
    return [by_code[code] for code in codes.tolist()]


def note_lone_classes(labels: list[str], lines: list[int], notes: list[str]) -> None:
    """Among large classes, a class of one is often a typing slip or a row of totals."""
    sizes = Counter(labels)
    if len(labels) >= 5 * len(sizes):
        for label in [label for label, size in sizes.items() if size == 1][:5]:
            line = lines[labels.index(label)]
            notes.append(f"The class {quote(label)} has only one row, on line {line}.")


def read_categories(
    column: Column, known: Sequence[str], kept: Bools, spellings: Spellings, notes: list[str]
) -> tuple[list[str], list[str]]:
    """Make the column's values the positions of its categories, after the `known` ones of a
    first file. Gives the categories, and the marks that its gaps have."""
    texts, own = column.distinct()
    if len(texts) > MOST_TEXTS:
        raise past_limit(quote(column.name), MOST_TEXTS, "categories", "category")
    _, codes = column.names(as_label=False)
    names = [read_name(text) for text in texts]
    if known:
        names = _as_known(names, known)
        # A mark such as NA is a category if it was one there.
        is_known = np.array([name in known for name in names])
        codes = np.where(is_known[own], own, codes)
    marks = column.texts_in(kept & (codes == GAP))
    codes = np.where(kept, codes, GAP)
    used = occurring(codes)
    if not known:
        if _are_codes([names[at] for at in used], column):
            names = list(map(_as_code, names))
        names = spellings.usual(names, codes, column, is_label=False)

    new = name_order({names[at] for at in used} - set(known))
    categories = [*known, *new]
    position = {name: at for at, name in enumerate(categories)}
    column.values = np.array([*(position.get(name) for name in names), None], dtype=float)[codes]
    if known and new:
        _note_new(column, known, new, notes)
    return categories, marks


def _are_codes(names: list[str], column: Column) -> bool:
    """Whether all are numbers, so that 1.0 is 1. Unless the file declares them, 01 stays."""
    is_padded = not column.heading.categorical and any(re.match(r"0\d", name) for name in names)
    return all(map(NUMBER.fullmatch, names)) and not is_padded and not column.heading.verbatim


def _as_code(name: str) -> str:
    return repr(float(name) + 0.0).removesuffix(".0") if NUMBER.fullmatch(name) else name


def as_cells(categories: list[str]) -> Sequence[str | float]:
    """Codes are given as numbers, since text that is all numbers needs its type declared."""
    are_codes = all(NUMBER.fullmatch(name) and name == _as_code(name) for name in categories)
    return list(map(float, categories)) if are_codes else categories


def _as_known(names: list[str], known: Sequence[str]) -> list[str]:
    """Each name as the first file spelt it, if just one of its categories is like it."""
    alike = defaultdict(list)
    for name in known:
        alike[fold(_as_code(name))].append(name)
    matches = (alike[fold(_as_code(name))] for name in names)
    return [own[0] if len(own) == 1 else name for name, own in zip(names, matches, strict=True)]


def _note_new(column: Column, known: Sequence[str], new: Sequence[str], notes: list[str]) -> None:
    rows, name = int(np.count_nonzero(column.values >= len(known))), quote(column.name)
    # Numbers in place of words, or many rows with nothing in common, are coded another way.
    is_recoded = column.is_numeric and not any(map(NUMBER.fullmatch, known))
    if rows == len(column.numbers) and (rows >= 10 or is_recoded):
        cause = (
            f"{name} has {quote_all(new, 3)}, but in the first file it had {quote_all(known, 3)}"
        )
        raise Refusal("feature", f"{cause}; write it in the same way in both")
    notes.append(
        f"In {name}, categories that the first file lacks are in {counted(rows, 'row')}: "
        f"{quote_all(new, 3)}."
    )
