"""A picture's text: which parts of it are formulas, how long it is, and where it breaks."""

import re
from collections.abc import Callable

_LONGEST_NAME, _ROOMY = 22, 70  # in letters
# As in Pandoc, so that "$5 to $10" is no formula.
_FORMULA = re.compile(r"(?<!\\)\$(?!\s)([^$]+)(?<![\s\\])\$(?!\d)")
# Unicode keeps this character out of all text, so it can stand on both sides of a formula.
_FENCE = "\ufdd0"


def with_formulas(name: object) -> str:
    """For a name that the programmer gave. In any other text a dollar sign is only that."""
    return _FORMULA.sub(rf"{_FENCE}\1{_FENCE}", str(name))


def written(words: str, as_text: Callable[[str], str], as_formula: Callable[[str], str]) -> str:
    # Neither an SVG file nor a font has the control characters.
    parts = re.sub(r"[\x00-\x1f]", " ", words).split(_FENCE)
    return "".join((as_formula if at % 2 else as_text)(part) for at, part in enumerate(parts))


def letters(words: str) -> int:
    """About how many are shown."""
    return len(written(words, str, lambda formula: re.sub(r"\\\w+|[{}^_]", "", formula) + "x"))


def wrapped(phrases: list[str], width: float) -> list[str]:
    """In lines of about so many letters. Where there is room, no phrase is broken."""
    lines: list[str] = []
    for phrase in phrases:
        is_whole = _FENCE in phrase or width >= max(letters(phrase), _ROOMY)
        for part in [phrase] if is_whole else phrase.split(" "):
            if lines and letters(lines[-1] + part) < width:
                lines[-1] += f" {part}"
            else:
                lines.append(part)
    return lines


def short_name(name: str) -> str:
    is_whole = len(name) <= _LONGEST_NAME or _FENCE in name
    return name if is_whole else f"{name[: _LONGEST_NAME - 1]}…"
