"""What every request is answered under."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakValueDictionary

from boundary_lab.api.cache import Cache
from boundary_lab.api.classifier_spec import ClassifierSpec
from boundary_lab.api.limits import Limits
from boundary_lab.api.registry import SPECS
from boundary_lab.data.tables.spreadsheets import WorkbookReader, read_here
from boundary_lab.fit import Fit
from boundary_lab.problem import Problem


class Context:
    def __init__(
        self,
        limits: Limits | None = None,
        specs: Sequence[ClassifierSpec] = SPECS,
        workbook_reader: WorkbookReader = read_here,
    ) -> None:
        self.limits = limits or Limits()
        self.specs = {spec.type: spec for spec in specs}
        self.workbook_reader = workbook_reader
        # Apart, so that the many fits of a drag cannot push out anyone's rows.
        third = self.limits.max_kept_bytes // 3
        self.fit_cache: Cache[Fit[Any]] = Cache(2 * third)
        self.kept_lists: Cache[object] = Cache(third)
        # Those that a fit still holds, which another classifier can have at no cost.
        self.problems: WeakValueDictionary[bytes, Problem] = WeakValueDictionary()

    def forget_old(self) -> None:
        self.fit_cache.forget_old()
        self.kept_lists.forget_old()
