"""The spaces between a row's items, and where a line may break, by TeX's rules.

A browser would space each sign by itself, and so set |x| and (−1) as wide as a − b.
"""

from typing import Literal

from boundary_lab.formulas.elements import Node

Role = Literal["ordinary", "operator", "binary", "relation", "open", "close", "punctuation"]

_SIGNS_BY_ROLE: dict[Role, str] = {
    "operator": "∑∏∐∫∬∭∮⋀⋁⋂⋃⨁⨂",
    "binary": "+−±∓×÷⋅∗∘∙⋆∩∪∧∨⊕⊖⊗⊙∖⧵",
    "relation": "=≠<>≤≥⩽⩾≪≫≮≯≰≱≈≃≅∼≡≢≔≜∝≺≻⪯⪰∈∉∋⊂⊃⊆⊇∣∤∥⟂:←→↔↦⇐⇒⇔⟵⟶⟷⟸⟹⟺⟼",
    "open": "([{⟨⌊⌈",
    "close": ")]}⟩⌋⌉!?",
    "punctuation": ",;",
}
SIGNS = {sign: role for role, signs in _SIGNS_BY_ROLE.items() for sign in signs}
TAKING_LIMITS = {*"∑∏∐⋀⋁⋂⋃⨁⨂", "lim", "sup", "inf", "max", "min", "argmax", "argmin"}
TAKING_LIMITS |= {"arg\u2009max", "arg\u2009min"}

_THIN, _MEDIUM, _THICK = 3 / 18, 4 / 18, 5 / 18
_WITH_SCRIPTS = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}


def space(em: float) -> Node:
    return Node("mspace", {"width": f"{em:.3f}em"})


def spaced(row: list[Node], is_script: bool) -> list[Node]:
    return [item for part in _parts(row, is_script) for item in part]


def pieces(row: list[Node]) -> list[Node]:
    return [Node("mrow", {}, part) for part in _parts(row, is_script=False)]


def _parts(row: list[Node], is_script: bool) -> list[list[Node]]:
    """The row with its spaces, cut after each relation, binary sign and wide space."""
    parts: list[list[Node]] = [[]]
    roles = iter(_roles([item for item in row if item.tag != "mspace"]))
    before: Role | None = None
    may_break = False
    for item in row:
        if item.tag == "mspace":
            may_break |= float(item.attributes["width"].removesuffix("em")) >= 1
        else:
            role = next(roles)
            if before and (em := _gap(before, role, is_script)):
                parts[-1].append(space(em))
            if may_break and role != "relation":
                parts.append([])
            before, may_break = role, role in ("relation", "binary")
        parts[-1].append(item)
    return parts


def _roles(items: list[Node]) -> list[Role]:
    """A binary sign that lacks an operand on either side, as in −1, is an ordinary one."""
    roles = [_role(item) for item in items]
    for at, role in enumerate(roles):
        has_left = at > 0 and roles[at - 1] in ("ordinary", "close")
        has_right = roles[at + 1 : at + 2] not in ([], ["relation"], ["close"], ["punctuation"])
        if role == "binary" and not (has_left and has_right):
            roles[at] = "ordinary"
    return roles


def _role(item: Node) -> Role:
    if item.tag in _WITH_SCRIPTS:
        return _role(item.children[0])
    if item.attributes.get("class") == "operator":
        return "operator"
    if item.tag != "mo":
        return "ordinary"
    if form := item.attributes.get("form"):
        return "open" if form == "prefix" else "close"
    return "operator" if item.text[:1].isalpha() else SIGNS.get(item.text, "ordinary")


def _gap(left: Role, right: Role, is_script: bool) -> float:
    pair = {left, right}
    if left == "open" or right in ("close", "punctuation") or pair == {"relation"}:
        return 0
    if "relation" in pair or "binary" in pair or left == "punctuation":
        em = _THICK if "relation" in pair else _MEDIUM if "binary" in pair else _THIN
        return 0 if is_script else em
    return _THIN if "operator" in pair and right != "open" else 0
