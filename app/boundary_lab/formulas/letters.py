"""Bold and other styles of letter. MathML Core has them only as characters of their own."""

import re
import unicodedata

# Unicode's names for the styles, where they are not MathML's.
_STYLES = {"bold-italic": "BOLD ITALIC", "sans-serif-italic": "SANS-SERIF ITALIC"}
_NOT_IN_STYLED_NAMES = re.compile(r"LATIN |GREEK |LETTER |LUNATE ")


def is_greek_capital(text: str) -> bool:
    """TeX sets these upright."""
    return len(text) == 1 and "Α" <= text <= "Ω"


def styled(text: str, variant: str) -> str:
    """A character that has no such style stays as it is."""
    return "".join(_styled_character(character, variant) for character in text)


def _styled_character(character: str, variant: str) -> str:
    if variant == "bold-italic" and is_greek_capital(character):
        variant = "bold"
    style = _STYLES.get(variant, variant.upper())
    name = _NOT_IN_STYLED_NAMES.sub("", unicodedata.name(character, ""))
    # A few, such as ℝ, were in Unicode before the rest, and have other names.
    older = f"{style.replace('FRAKTUR', 'BLACK-LETTER')} {name}"
    for candidate in (f"MATHEMATICAL {style} {name}", older):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character
