"""A class that is named after a colour gets it, and any class that would look alike gives way.

tests/page/test_same_rules.py holds this to the page's rule.
"""

import math
import re
from collections.abc import Mapping, Sequence

from boundary_lab.api.palette import ALIKE, COLOURS, NAMED


def class_colours(
    names: Sequence[str], cycle: Sequence[str] = COLOURS, given: Mapping[int, str] | None = None
) -> list[str]:
    """Of the classes that name one colour, as "red" and "not red" do, the shortest name gets it.
    Those that are `given` a colour, by their position, keep that."""
    fixed = dict(given or {})
    for at in sorted(range(len(names)), key=lambda at: len(names[at])):
        words = re.findall(r"[^\W\d_]+", names[at].lower())
        named = [NAMED[word] for word in words if word in NAMED]
        if len(named) == 1 and named[0] not in fixed.values():
            fixed.setdefault(at, named[0])
    colours = [fixed.get(at, cycle[at % len(cycle)]) for at in range(len(names))]
    for at in range(len(names)):
        if at not in fixed and _distance(colours[at], [*fixed.values()]) < ALIKE:
            colours[at] = _free_colour(cycle, colours[:at] + colours[at + 1 :])
    return colours


def extended(cycle: Sequence[str]) -> list[str]:
    """Past its end come the usual colours, and first those that are unlike its own."""
    return [*cycle, *sorted(COLOURS, key=lambda colour: _distance(colour, [*cycle]) < ALIKE / 2)]


def mixed(colour: str, other: str, share: float) -> str:
    """With that share of the other."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + share * (to - own)) for own, to in pairs).hex()


def _free_colour(cycle: Sequence[str], others: list[str]) -> str:
    """The first of the cycle that is unlike the others, or else the least like."""
    return max(cycle, key=lambda colour: min(_distance(colour, others), ALIKE))


def _distance(colour: str, others: list[str]) -> float:
    """To the nearest of the others."""
    own = bytes.fromhex(colour[1:])
    return min((math.dist(own, bytes.fromhex(one[1:])) for one in others), default=math.inf)
