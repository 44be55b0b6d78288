"""Rebuilds the converter's tree in MathML Core, the part of MathML that every browser draws.

Nothing is copied unchecked: each element is one of those named here, and each attribute's value
is matched against a pattern or written here.
"""

import re
import unicodedata
from contextlib import suppress
from xml.etree.ElementTree import Element

from latex2mathml import commands
from latex2mathml.symbols_parser import convert_symbol

from boundary_lab.formulas.elements import Node, unreadable
from boundary_lab.formulas.spacing import SIGNS, TAKING_LIMITS, space, spaced

DEEPEST = 40
WIDEST_SPACE_EM = 10

_TOKENS = {"mi", "mn", "mo", "mtext"}
_ROWS = {"mrow", "mstyle", "msqrt", "mphantom", "mpadded", "mtd"}
_ARGUMENTS = dict.fromkeys(["mfrac", "mroot", "msub", "msup", "munder", "mover"], 2) | {
    "msubsup": 3,
    "munderover": 3,
}
_AS_LIMITS = {"msub": "munder", "msup": "mover", "msubsup": "munderover"}
_KEPT_ATTRIBUTES = {
    "mo": {"stretchy": "true", "form": "prefix|postfix", "minsize": r"[12]\.\d+em"},
    "mstyle": {"displaystyle": "true|false", "scriptlevel": "[012]", "mathcolor": "[a-zA-Z]{3,20}"},
    "mpadded": dict.fromkeys(["width", "height", "depth"], "0(px)?"),
    "mfrac": {"linethickness": "0"},
    "mtable": {"displaystyle": "true"},
    "mtd": {"columnalign": "left|right"},
}
_EM_PER_UNIT = {"em": 1, "ex": 0.43, "mu": 1 / 18, "pt": 0.1, "mm": 0.28, "cm": 2.8, "in": 7.2}
_NAMED_SPACES = {"thinmathspace": "3mu", "thickmathspace": "5mu"}
_FUNCTIONS = {name.removeprefix("\\") for name in commands.FUNCTIONS}
_PROPER_SIGNS = {"-": "−", "*": "∗", "·": "⋅"}
# Marks that sit close above a letter, in the forms that fonts draw at that height.
_ACCENTS = {"^": "ˆ", "~": "˜", "¯": "ˉ"} | {mark: mark for mark in "´`˘ˇ˙¨˚"}
_WIDE_ACCENTS = {"^": "widehat", "~": "widetilde"}
_BAR = "―"
_PRIMES = {*"′″‴⁗"}
# Unicode's names for the styles, where they are not MathML's.
_STYLES = {"bold-italic": "BOLD ITALIC", "sans-serif-italic": "SANS-SERIF ITALIC"}
_NOT_IN_STYLED_NAMES = re.compile(r"LATIN |GREEK |LETTER |LUNATE ")


def to_core(row: Element) -> list[Node]:
    """The items of a formula's outermost row, not yet spaced."""
    return [_node(child, 1, is_script=False) for child in row]


def _node(element: Element, depth: int, is_script: bool) -> Node:
    if depth > DEEPEST:
        raise unreadable("it is nested too deeply")
    tag = element.tag
    if tag == "mspace":
        return _space(element)
    if tag in _TOKENS and not len(element):
        return _token(element)
    has_scripts = tag in _ARGUMENTS and tag != "mfrac"
    children = [
        _node(child, depth + 1, is_script or (has_scripts and at > 0))
        for at, child in enumerate(element)
    ]
    if tag in _ARGUMENTS:
        return _with_arguments(element, children)
    if tag in ("mtable", "mtr"):
        if element.get("columnlines"):
            raise unreadable("lines in a table are not supported")
        return Node(tag, _attributes(element), children)
    if tag == "mo" and not element.attrib:
        # \mathop{…} and \mathrel{…}
        return Node("mrow", {"class": "operator"}, children)
    if tag == "menclose":
        return Node("mrow", {"class": "boxed"}, spaced(children, is_script))
    own = _attributes(element) if tag in _ROWS else {}
    return Node(tag if tag in _ROWS else "mrow", own, spaced(children, is_script))


def _attributes(element: Element) -> dict[str, str]:
    patterns = _KEPT_ATTRIBUTES.get(element.tag, {})
    return {
        name: value
        for name, value in element.attrib.items()
        if name in patterns and re.fullmatch(patterns[name], value)
    }


def _space(element: Element) -> Node:
    if element.get("linebreak"):
        raise unreadable(r"\\ needs an environment such as aligned")
    width = element.get("width", "0em")
    # MathML Core has no negative space.
    if width.startswith(("negative", "-")):
        return space(0)
    found = re.fullmatch(r"([0-9]*\.?[0-9]+)([a-z]+)", _NAMED_SPACES.get(width, width))
    if not found or found[2] not in _EM_PER_UNIT:
        raise unreadable("a space needs a width such as 0.5em")
    em = float(found[1]) * _EM_PER_UNIT[found[2]]
    if em > WIDEST_SPACE_EM:
        raise unreadable(f"a space is wider than {WIDEST_SPACE_EM}em")
    return space(em)


def _text(element: Element) -> str:
    """The converter writes a symbol as its number, and leaves what it does not know as it was."""
    text = element.text or ""
    if element.tag != "mtext":
        if text == "&":
            raise unreadable("& needs an environment such as aligned")
        if text in ("{", "}", "&#xNone;"):
            raise unreadable("a command lacks an argument")
        if text.startswith("\\"):
            if not (number := convert_symbol(text)):
                raise unreadable(f"{text[:40]} is not a known command")
            return chr(int(number, 16))
    text = re.sub(r"&#x([0-9A-F]{4,5});", lambda found: chr(int(found[1], 16)), text)
    return re.sub(r"\\([%#$&_{}])", r"\1", text)


def _token(element: Element) -> Node:
    tag, text = element.tag, _text(element)
    variant = element.get("mathvariant")
    if tag != "mtext":
        text = _PROPER_SIGNS.get(text, text)
        if text in SIGNS or text in _FUNCTIONS:
            tag = "mo"
    if tag == "mo":
        own = {"stretchy": "false"} | _attributes(element) | {"lspace": "0", "rspace": "0"}
        if "minsize" in own:
            own |= {"stretchy": "true", "symmetric": "true", "maxsize": own["minsize"]}
        return Node(tag, own, text=text)
    if variant and variant != "normal":
        text = "".join(_styled(character, variant) for character in text)
    is_upright = tag == "mi" and (variant == "normal" or _is_greek_capital(text))
    return Node(tag, {"mathvariant": "normal"} if is_upright else {}, text=text)


def _is_greek_capital(text: str) -> bool:
    """TeX sets these upright."""
    return len(text) == 1 and "Α" <= text <= "Ω"


def _styled(character: str, variant: str) -> str:
    """MathML Core has bold and other styles only as characters of their own, if at all."""
    if variant == "bold-italic" and _is_greek_capital(character):
        variant = "bold"
    style = _STYLES.get(variant, variant.upper())
    name = _NOT_IN_STYLED_NAMES.sub("", unicodedata.name(character, ""))
    # A few, such as ℝ, were in Unicode before the rest, and have other names.
    older = f"{style.replace('FRAKTUR', 'BLACK-LETTER')} {name}"
    for candidate in (f"MATHEMATICAL {style} {name}", older):
        with suppress(KeyError):
            return unicodedata.lookup(candidate)
    return character


def _with_arguments(element: Element, children: list[Node]) -> Node:
    tag, count = element.tag, _ARGUMENTS[element.tag]
    if tag in _AS_LIMITS and len(children) > count:
        # \binom{n}{k}^2 has its brackets beside it.
        children = [Node("mrow", {}, children[: 1 - count]), *children[1 - count :]]
    if len(children) != count:
        raise unreadable("a command lacks an argument")
    base, mark = children[0], children[-1]
    if tag in _AS_LIMITS and base.text in TAKING_LIMITS:
        # They are then above and below in a displayed formula, and beside it in a line of text.
        base.attributes["movablelimits"] = "true"
        return Node(_AS_LIMITS[tag], {}, children)
    if tag in ("msub", "msubsup") and base.tag == "mi":
        # Or a letter's tail, as in μ, would push its subscript below those of its neighbours.
        children[0] = Node("mpadded", {"depth": "0"}, [base])
    if tag in ("msup", "msubsup") and mark.text in _PRIMES:
        # The character is raised already.
        return Node("mrow", {}, [base if tag == "msup" else Node("msub", {}, children[:2]), mark])
    if "minsize" in base.attributes:
        # Chromium enlarges a bracket only in a row with something else.
        children[0] = Node("mrow", {}, [base, Node("mi")])
    if tag in _AS_LIMITS.values() and base.tag == "mo":
        base.attributes["movablelimits"] = "false"
    if tag in ("mover", "munder") and mark.tag == "mo":
        return _marked(tag, base, mark)
    return Node(tag, _attributes(element), children)


def _marked(tag: str, base: Node, mark: Node) -> Node:
    if mark.text == _BAR:
        return Node("mrow", {"class": "overline" if tag == "mover" else "underline"}, [base])
    if tag == "mover" and mark.text in _WIDE_ACCENTS and len(base.children) > 1:
        return Node("mrow", {"class": _WIDE_ACCENTS[mark.text]}, [base])
    if tag == "mover" and mark.text in _ACCENTS:
        accent = Node("mo", {"stretchy": "false"}, text=_ACCENTS[mark.text])
        return Node(tag, {"accent": "true"}, [base, accent])
    mark.attributes["stretchy"] = "true"
    return Node(tag, {}, [base, mark])
