"""`check`: whether someone's classifier is the textbook's, with a picture of where it is not."""

from collections.abc import Mapping
from typing import Any

from boundary_lab import checking
from boundary_lab.checking.report import Report


def check(thing: Any, like: Mapping[str, Any]) -> Report:
    return checking.check(thing, like)
