"""A request's rows as they were sent, before their columns are known, in 8 bytes a cell."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boundary_lab.api.encoding import encode
from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import checkpoint
from boundary_lab.features.reading import Cell, CellError
from boundary_lab.refusal import OptionError


@dataclass(frozen=True)
class Cells:
    """They may serve several requests at once, so nothing changes them."""

    values: Floats  # (rows, features) numbers and NaN, or else positions in `listed`
    listed: Sequence[Sequence[Cell] | None]  # the different cells of each column that has text
    digest: bytes

    @classmethod
    def of(cls, rows: Sequence[Sequence[Cell]], may_have_text: bool = True) -> Self:
        width = len(rows[0]) if rows else 0
        values = np.empty((len(rows), width), order="F")
        listed: list[Sequence[Cell] | None] = [None] * width
        if may_have_text or not _fill(values, rows):
            listed = [_code(values[:, at], own) for at, own in enumerate(zip(*rows, strict=True))]
        # Not as JSON, which would make infinity a gap.
        digest = sha256(repr([values.shape, listed]).encode())
        digest.update(values.ravel("F").data)
        return cls(values, listed, digest.digest())

    def __len__(self) -> int:
        return len(self.values)

    @property
    def width(self) -> int:
        return len(self.listed)

    def edited(self, more: "Cells", positions: Ints) -> "Cells":
        """The rows at `positions`, among these and then `more`."""
        parts = [one for one in (self, more) if len(one)]
        if not len(positions):
            return Cells.of([])
        values = np.empty((len(positions), parts[0].width), order="F")
        listed: list[Sequence[Cell] | None] = []
        for feature in range(parts[0].width):
            has_text = any(one.listed[feature] for one in parts)
            cells: list[Cell] = []
            pieces = [one.values[:, feature] for one in parts]
            for at, one in enumerate(parts if has_text else ()):
                own, codes = one._coded(feature)
                pieces[at] = codes + len(cells)
                cells += own
            np.concatenate(pieces).take(positions, out=values[:, feature])
            listed.append(cells or None)
        # The edits tell it apart, so that no row is hashed again.
        moved = np.flatnonzero(np.diff(positions, prepend=-1) != 1)
        edits = encode([len(positions), moved, positions[moved]])
        return Cells(values, listed, sha256(self.digest + more.digest + edits).digest())

    def read(self, reader: Callable[[NDArray[Any], range], Floats]) -> Floats:
        """`reader` gets the cells of some features. It is given each text only once, unless it
        finds a fault, whose row only the whole can tell."""
        every = range(self.width)
        if not any(self.listed):
            return reader(self.values, every)
        values = np.empty(self.values.shape, order="F")
        with suppress(CellError, OptionError):
            for at, own in enumerate(self.listed):
                feature, column = range(at, at + 1), self.values[:, at]
                if own is None:
                    values[:, at] = reader(column[:, None], feature)[:, 0]
                    continue
                codes, read = column.astype(np.intp), np.empty(len(own))
                used = np.flatnonzero(np.bincount(codes))
                read[used] = reader(np.array(own, object)[used, None], feature)[:, 0]
                values[:, at] = read[codes]
            return values
        whole = np.empty(values.shape, object)
        for at in every:
            own, column = self._coded(at)
            whole[:, at] = np.array(own, object)[column.astype(np.intp)]
        return reader(whole, every)

    def _coded(self, feature: int) -> tuple[Sequence[Cell], Floats]:
        own, column = self.listed[feature], self.values[:, feature]
        return (own, column) if own else (column.tolist(), np.arange(len(column), dtype=float))


def _fill(values: Floats, numbers: Sequence[Any]) -> bool:
    """False if a whole number is too large for a float."""
    with suppress(OverflowError):
        values[:] = np.array(numbers, dtype=float)
        return True
    return False


def _code(values: Floats, column: Sequence[Cell]) -> list[Cell] | None:
    """Fills `values`, and gives the list that they are positions in, if any."""
    checkpoint()
    if str not in map(type, column) and _fill(values, column):
        return None
    position = {cell: at for at, cell in enumerate(dict.fromkeys(column))}
    values[:] = np.fromiter(map(position.__getitem__, column), float, len(column))
    return list(position)
