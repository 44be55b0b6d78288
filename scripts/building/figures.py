"""`scripts/draw-figures`: the pictures of docs/figures.md."""

import re
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib.pyplot as plt

DOCS = Path(__file__).parents[2] / "docs"
# The name of each figure in the examples, and its dots per inch.
PICTURES = {"paper": 130, "grid": 90}


def run_page(name: str) -> dict[str, Any]:
    """Runs the Python examples of a page, in a scratch folder. Gives the names that they define."""
    page, names = (DOCS / name).read_text(encoding="utf-8"), dict[str, Any]()
    plt.switch_backend("agg")
    with TemporaryDirectory() as scratch, chdir(scratch):
        exec("".join(re.findall(r"^```python\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)), names)
    plt.close("all")
    return names


def draw(folder: Path) -> None:
    names = run_page("figures.md")
    for name, dpi in PICTURES.items():
        names[name].savefig(folder / f"figures-{name}.png", dpi=dpi)


if __name__ == "__main__":
    draw(DOCS)
