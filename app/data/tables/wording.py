"""Quotes a file's own text in messages, at a length that can be read."""

from collections.abc import Sequence


def quote(text: str) -> str:
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def quote_all(texts: Sequence[str], most: int = 30) -> str:
    listed = ", ".join(map(quote, texts[:most]))
    return listed if len(texts) <= most else f"{listed} and {len(texts) - most} more"
