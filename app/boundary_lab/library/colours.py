"""A class that is named after a colour gets it, and any class that would look alike gives way.

This follows static/js/plot/class-colours.js.
"""

import math
import re
from collections.abc import Sequence

from boundary_lab.library.styles import COLOURS

NAMED = {
    "red": "#d62728",
    "orange": "#f08a00",
    "yellow": "#dfcb12",
    "gold": "#c9a227",
    "green": "#1f9e4f",
    "teal": "#12939b",
    "cyan": "#22c3e0",
    "blue": "#0072b2",
    "purple": "#8146c9",
    "violet": "#a678ee",
    "magenta": "#d62fb9",
    "pink": "#f08cbb",
    "brown": "#8f5a33",
    "black": "#464c59",
    "grey": "#858c99",
    "gray": "#858c99",
    "white": "#c3c9d3",
}
# Colours that are nearer than this, with channels from 0 to 255, are easily confused.
_ALIKE = 80


def class_colours(names: Sequence[str]) -> list[str]:
    """Of the classes that name one colour, as "red" and "not red" do, the shortest name gets it."""
    owners: dict[str, int] = {}
    for at in sorted(range(len(names)), key=lambda at: len(names[at])):
        words = re.findall(r"[^\W\d_]+", names[at].lower())
        if len(named := [NAMED[word] for word in words if word in NAMED]) == 1:
            owners.setdefault(named[0], at)
    colours = [COLOURS[at % len(COLOURS)] for at in range(len(names))]
    for colour, at in owners.items():
        colours[at] = colour
    for at in range(len(names)):
        if at not in owners.values() and _distance(colours[at], [*owners]) < _ALIKE:
            colours[at] = _free_colour(colours[:at] + colours[at + 1 :])
    return colours


def _free_colour(others: list[str]) -> str:
    """The first of the usual colours that is unlike the others, or else the least like."""
    return max(COLOURS, key=lambda colour: min(_distance(colour, others), _ALIKE))


def _distance(colour: str, others: list[str]) -> float:
    """To the nearest of the others."""
    own = bytes.fromhex(colour[1:])
    return min((math.dist(own, bytes.fromhex(one[1:])) for one in others), default=math.inf)
