"""Runs latex2mathml, which trusts its input and passes over many mistakes in silence."""

import re
from xml.etree.ElementTree import Element

from latex2mathml import commands, exceptions
from latex2mathml.converter import convert_to_element

from boundary_lab.formulas.elements import unreadable

LONGEST_FORMULA = 1000

# Macros and \sideset can double a formula's size at each use. The others are not mathematics.
_UNSUPPORTED = re.compile(
    r"\\(def|(re)?newcommand|newenvironment|DeclareMathOperator|sideset"
    r"|href|class|style|unicode|verb|rule|f?colorbox|[bx]?cancel|sout|hline|hdashline)(?![a-zA-Z])"
)
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([a-zA-Z]+)\*?\}")
_FENCES = {
    "pmatrix": ("(", ")"),
    "bmatrix": ("[", "]"),
    "Bmatrix": (r"\{", r"\}"),
    "vmatrix": ("|", "|"),
    "Vmatrix": (r"\|", r"\|"),
}
_SAME_ENVIRONMENT = {"aligned": "align*", "align": "align*", "gathered": "matrix"}
# What the converter does not know, and the same in words that it does.
_REWRITES = {
    r"\\arg\s*\\(max|min)(?![a-zA-Z])": r"\\arg\1",
    r"\\arg(?![a-zA-Z])": r"\\operatorname{arg}",
    r"\\operatorname\*?\s*\{arg\\[, ](max|min)\}": r"\\arg\1 ",
    r"\\operatorname\*?\s*\{([^{}]*[^{}a-zA-Z ][^{}]*)\}": r"\\mathop{\\mathrm{\1}}",
    # It would look \mathrm{d} up as one symbol, and lose the font.
    r"\\mathrm\{": r"\\mathrm {",
    r"\\not\s*=": r"\\neq ",
    r"\\colon(?![a-zA-Z])": ":",
    # A bare % would hide the rest of the line, and &# would be read as a character's number.
    r"(?<!\\)([%#])": r"\\\1",
}
_CAUSES: dict[type[Exception], str] = {
    exceptions.ExtraLeftOrMissingRightError: r"each \left needs a \right",
    exceptions.DoubleSubscriptsError: "it has two subscripts in a row; group them with braces",
    exceptions.DoubleSuperscriptsError: "it has two superscripts in a row; group them with braces",
    exceptions.MissingSuperScriptOrSubscriptError: "nothing follows a ^ or a _",
    exceptions.MissingEndError: r"each \begin needs an \end",
    exceptions.LimitsMustFollowMathOperatorError: r"\limits must follow an operator",
    RecursionError: "it is nested too deeply",
}


def read(latex: str) -> Element:
    """The converter's own tree, in which any element, attribute and value may occur."""
    if len(latex) > LONGEST_FORMULA:
        raise unreadable(f"it is longer than {LONGEST_FORMULA:,} characters")
    if not latex.strip():
        raise unreadable("it is empty")
    if found := _UNSUPPORTED.search(latex):
        raise unreadable(f"{found[0]} is not supported")
    _check_braces(latex)
    latex = _ENVIRONMENT.sub(_grouped_environment, latex)
    for pattern, replacement in _REWRITES.items():
        latex = re.sub(pattern, replacement, latex)
    try:
        return convert_to_element(latex)[0]
    except Exception as error:
        # Where an argument is missing, it fails with whatever error comes first.
        raise unreadable(_CAUSES.get(type(error), "a command lacks an argument")) from None


def _check_braces(latex: str) -> None:
    depth = 0
    for token in re.findall(r"\\.|[{}]", latex, re.DOTALL):
        depth += (token == "{") - (token == "}")
        if depth < 0:
            raise unreadable("a } has no { before it")
    if depth:
        raise unreadable("a { is not closed")


def _grouped_environment(found: re.Match[str]) -> str:
    """As one group with its brackets, so that they fit it and a superscript goes on the whole."""
    side, name = found[1], _SAME_ENVIRONMENT.get(found[2], found[2])
    if f"\\{name}" not in commands.MATRICES:
        raise unreadable(f"there is no environment “{name}”")
    if name not in _FENCES:
        return rf"\{side}{{{name}}}"
    left, right = _FENCES[name]
    return rf"\left{left}\begin{{matrix}}" if side == "begin" else rf"\end{{matrix}}\right{right}"
