"""The tree that a formula becomes."""

from dataclasses import dataclass, field

from boundary_lab.refusal import Refusal


@dataclass
class Node:
    """An element of MathML. It has `children` or `text`, and its text is never markup."""

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    text: str = ""


def unreadable(cause: str) -> Refusal:
    return Refusal("formula", cause)
