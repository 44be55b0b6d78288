"""What every request is answered under."""

from collections.abc import Sequence

from boundary_lab.api.fits import Fits
from boundary_lab.api.kind import Kind
from boundary_lab.api.limits import Limits
from boundary_lab.api.registry import KINDS
from boundary_lab.data.tables.spreadsheets import WorkbookReader, read_here


class Context:
    def __init__(
        self,
        limits: Limits | None = None,
        kinds: Sequence[Kind] = KINDS,
        workbook_reader: WorkbookReader = read_here,
    ) -> None:
        self.limits = limits or Limits()
        self.kinds = {kind.type: kind for kind in kinds}
        self.fits = Fits(self.limits.max_kept_bytes)
        self.workbook_reader = workbook_reader
