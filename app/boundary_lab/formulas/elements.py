"""The tree that a formula becomes."""

from dataclasses import dataclass, field

from boundary_lab.refusal import Refusal


@dataclass
class Node:
    """An element of MathML Core. It has `children` or `text`, which is never markup."""

    tag: str  #: Such as `mfrac`
    #: None holds an address, a style or a script
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    text: str = ""


def unreadable(cause: str) -> Refusal:
    return Refusal("formula", cause)
