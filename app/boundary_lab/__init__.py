"""Boundary Lab: decision boundaries that show their working.

plot(model, X, y)       a Plotly figure, or with `ax` a Matplotlib one
plane(model, X)         where rows of many features are drawn, and the row behind each place
regions(model, X)       each label's region, as GeoJSON
nearest_change(model, X, row)    the nearest row that it decides otherwise
link(X, y)              a share link
explore(X, y, model)    the whole page, with this model among its classifiers
check(thing, like)      whether your own classifier is the textbook's, and if not, why
models                  the page's own classifiers
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["check", "explore", "link", "models", "nearest_change", "plane", "plot", "regions"]

if TYPE_CHECKING:
    from boundary_lab import models
    from boundary_lab.library.check import check
    from boundary_lab.library.explore.explore import explore
    from boundary_lab.library.figures.plot import plot
    from boundary_lab.library.link import link
    from boundary_lab.library.nearest_change import nearest_change
    from boundary_lab.library.planes import plane
    from boundary_lab.library.regions import regions
else:
    # Each loads on first use: the command must set numpy's threads before numpy loads, and only
    # `explore` needs a web framework.
    _MODULES = {
        "check": "check",
        "explore": "explore.explore",
        "link": "link",
        "nearest_change": "nearest_change",
        "plane": "planes",
        "plot": "figures.plot",
        "regions": "regions",
    }

    def __getattr__(name: str) -> object:
        if name == "models":
            return import_module(f"{__name__}.models")
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.library.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
