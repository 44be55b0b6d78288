"""The models that need more than a call."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from boundary_lab.foreign.calling import Ask
from boundary_lab.foreign.outputs import Output


@dataclass(frozen=True)
class Interface:
    ask: Ask
    output: Output | None = None  # None if only its answers tell
    labels: Sequence[Any] | None = None
    can_fit: bool = False


def framework_interface(model: Any) -> Interface | None:
    return None
