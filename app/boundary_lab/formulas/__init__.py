"""Formulas in LaTeX, as trees of MathML that are safe to put on a page."""

from boundary_lab.formulas.elements import Node
from boundary_lab.formulas.spacing import pieces

__all__ = ["Node", "typeset"]


def typeset(latex: str) -> list[Node]:
    """The formula's pieces, between which a line may break. Raises `Refusal` with the cause."""
    # The converter is slow to import, and most visits have no formula.
    from boundary_lab.formulas.mathml_core import to_core
    from boundary_lab.formulas.reading import read

    return pieces(to_core(read(latex)))
