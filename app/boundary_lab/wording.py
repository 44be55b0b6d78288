"""Names, lists and counts, as notes and refusals give them."""

from collections.abc import Sequence


def quote(text: str) -> str:
    """A user's own text, at a length that can be read."""
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def quote_all(texts: Sequence[str], most: int = 30) -> str:
    listed = ", ".join(map(quote, texts[:most]))
    return listed if len(texts) <= most else f"{listed} and {len(texts) - most} more"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def with_and(texts: Sequence[str]) -> str:
    """Two or more, as "a, b and c"."""
    return f"{', '.join(texts[:-1])} and {texts[-1]}"


def listed(things: Sequence[object], most: int = 15) -> str:
    """As a programmer would write them."""
    return ", ".join(map(repr, things[:most])) + (", …" if len(things) > most else "")


def symbol_of(feature: int) -> str:
    """x₁ for the first."""
    return f"x{feature + 1}".translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
