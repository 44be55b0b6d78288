"""How sure the classifier is, across the view."""

import numpy as np

from app.arrays import Floats
from app.classifiers.base import Classifier
from app.maps.window import Window
from app.regions.grid import nudged


def confidence(classifier: Classifier, window: Window, cells: int) -> Floats:
    """The posterior of the decided class at each cell's centre, a row of cells at a time."""
    centres = (np.arange(cells) + 0.5) / cells
    grid = np.stack(np.meshgrid(*[centres] * len(window.axes)), axis=-1)
    decision = classifier.decide(window.queries(nudged(grid.reshape(-1, len(window.axes)))))
    chosen = decision.posteriors[decision.labels, np.arange(len(decision.labels))]
    return chosen.reshape(-1, cells).round(3)
