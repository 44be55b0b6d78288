"""Compares someone's classifier with the textbook's. docs/own-code.md says what is compared."""

from boundary_lab.checking.comparing import check

__all__ = ["check"]
