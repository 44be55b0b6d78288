"""Text and formulas in the few tags of HTML that Plotly knows."""

import unicodedata

from boundary_lab.formulas import Node, typeset
from boundary_lab.library.figures.text import written
from boundary_lab.refusal import Refusal

# Plotly reads text as HTML, as a template and as TeX.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "%": "&#37;", "$": "&#36;"})
_FORMULAS = {
    "msub": "{}<sub>{}</sub>",
    "munder": "{}<sub>{}</sub>",
    "msup": "{}<sup>{}</sup>",
    "msubsup": "{}<sub>{}</sub><sup>{}</sup>",
    "munderover": "{}<sub>{}</sub><sup>{}</sup>",
    "mfrac": "({})/({})",
    "mroot": "({})<sup>1/{}</sup>",
    "mspace": "\u2009",
}
_ACCENTS = str.maketrans("ˆ^¯‾―˜~˙→", "\u0302\u0302\u0304\u0304\u0304\u0303\u0303\u0307\u20d7")


def html(words: str) -> str:
    return written(words, lambda text: text.translate(_ENTITIES), _formula)


def _formula(latex: str) -> str:
    """Plotly would need MathJax, which a saved page or an editor may lack."""
    try:
        return "".join(map(_tags, typeset(latex)))
    except Refusal as refusal:
        raise ValueError(f"${latex}$ cannot be read as a {refusal}") from None


def _tags(node: Node) -> str:
    parts, text = list(map(_tags, node.children)), node.text.translate(_ENTITIES)
    if node.tag == "mover":  # an accent joins its letter
        base = parts[0].removesuffix("</i>")
        return (
            unicodedata.normalize("NFC", base + parts[1].translate(_ACCENTS))
            + parts[0][len(base) :]
        )
    if node.tag == "mfrac" and all(len(one.children) < 2 for one in node.children):
        return "/".join(parts)
    if node.tag in _FORMULAS:
        return _FORMULAS[node.tag].format(*parts)
    if node.tag == "mi" and len(text) == 1 and "mathvariant" not in node.attributes:
        return f"<i>{text}</i>"
    return f"√({''.join(parts)})" if node.tag == "msqrt" else text + "".join(parts)
