"""The working of a flat plane, and the directions that a deck draws over two features."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

pytestmark = pytest.mark.long


def test_model_has_the_working_of_each_flat_plane(lab):
    lab.load("Wine").press("Model")
    working = lab.page.locator("#working")
    section = working.locator("details", has_text="Fisher's directions")
    expect(section).not_to_have_js_property("open", True)
    lab.unfold("Fisher's directions")
    expect(section).to_contain_text("the classifier's own labels")
    expect(section).to_contain_text("× flavanoids")

    lab.plane("Principal components").unfold("The principal components")
    theirs = PCA().fit(scale(load_wine().data))
    for at in (0, 9):
        variance, share = theirs.explained_variance_[at], theirs.explained_variance_ratio_[at]
        row = working.locator(".components tbody tr").nth(at)
        expect(row).to_contain_text(f"PC{at + 1}{variance:.4g}{share:.1%}")
    lab.plane("Curved sheet")
    expect(working.locator(".components")).to_have_count(0)


def test_the_directions_follow_a_dragged_point(lab):
    expect(lab.open_menu("View").page.locator(".popup")).not_to_contain_text("Fisher")
    lab.lesson("25", step=6).drag([5, 5], [2, 6])
    points = np.array(lab.scene["points"])
    assert points[3] == pytest.approx([2, 6], abs=0.1)
    largest = np.linalg.eigvalsh(np.cov(points.T))[-1]
    expect(lab.page.locator(".components")).to_contain_text(f"PC1{largest:.4g}")
    assert {"PC1", "PC2", "projection"} <= set(lab.labels())

    # With one label there is nothing to part.
    lab.press("Leave the lesson, and keep this scene").open_menu("View").tick("Fisher's direction")
    assert "Fisher's direction" not in lab.labels()
    lab.open_menu("View").tick("Principal components")
    assert "PC1" not in lab.labels()
