"""Published data, which belongs to others and so stays outside the project."""

from pathlib import Path

import numpy as np
import pytest

DATA = Path(__file__).parents[3] / "shared" / "data"


def shared_file(name):
    """The test that asks for one is skipped in a clone that has no ../shared."""
    if not DATA.is_dir():
        pytest.skip("the real data is not in ../shared")
    return next(DATA.glob(f"*/{name}"))


def published(name):
    return np.loadtxt(shared_file(f"{name}.csv"), delimiter=",", skiprows=1)


def published_points(name):
    table = published(name)
    return {"points": table[:, :2].tolist(), "labels": table[:, 2].astype(int).tolist()}
