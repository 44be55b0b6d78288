"""The exercises on SVMs and Parzen windows, typed into the page and read off it."""

import numpy as np
import pytest

SIGNS = [{"name": "-1", "style": 0}, {"name": "1", "style": 1}]


def alphas(lab):
    """By the point's number."""
    rows = lab.page.get_by_role("group", name="Support vectors").locator("tbody tr").all()
    return {
        int(row.locator("th").text_content().split()[1]): row.locator("td").nth(1).text_content()
        for row in rows
    }


def enter(lab, rows):
    lab.press("Clear")
    for *values, name in rows:
        lab.choose("Class of the new point", name)
        lab.field("New point x₁").fill(str(values[0]))
        lab.type("New point x₂", values[1])


def test_margins_by_hand(lab):
    lab.start_from(classes=SIGNS, points=[[0, 0]], labels=[0]).press("Points").gallery("SVM").press(
        "Model"
    )
    enter(lab, [(3, 3, "1"), (4, 3, "1"), (1, 1, "-1")])
    lab.choose("Kernel", "Linear").type("C", "1e6")
    assert "w=(0.5,0.5),b=−2" in lab.text("#working")
    assert alphas(lab) == {1: "0.25", 3: "0.25"}
    marks = lab.marks()
    margins = [np.sum(mark["path"], axis=1) for mark in marks if mark.get("dashed")]
    assert sorted(np.concatenate(margins).round(1)) == [2, 2, 6, 6]
    rings = [np.mean(mark["path"][1:], axis=0) for mark in marks if len(mark["path"]) > 20]
    assert np.array(rings) == pytest.approx(np.array([[1, 1], [3, 3]]))

    lab.type("C", 0.1)
    assert "w=(0.2,0.2),b=−0.3" in lab.text("#working")
    assert "from−0.4to−0.2" in lab.text("#working")

    enter(lab, [(1, 1, "-1"), (2, 0, "-1"), (2, 3, "1")])
    lab.type("C", 1000000)
    assert "w=(0.4,0.8),b=−2.2" in lab.text("#working")
    assert "=2.236" in lab.text("#working")
    assert list(alphas(lab)) == [1, 3]

    enter(lab, [(-1, -1, "-1"), (-1, 1, "1"), (1, -1, "1"), (1, 1, "-1")])
    lab.choose("Kernel", "Polynomial").type("Degree", 2).type("Gamma", 1)
    assert "−x1x2=0" in lab.text("#working")
    assert alphas(lab) == dict.fromkeys([1, 2, 3, 4], "0.125")
    lab.press("Why", "Place a test point").type("Test point x₁", 1).type("Test point x₂", 2)
    assert "f=−0.5+0.5+0+(−2)+0=−2" in lab.text("#working")


def test_densities_by_hand_and_a_machine_of_ones_choice(lab):
    line = {"features": ["x₁"], "axes": [0], "view": [[0, 20]], "query": [3]}
    lab.start_from(**line, points=[[2], [2.5], [3], [1], [6]], labels=[0] * 5).gallery("Parzen")
    assert lab.type("Width", 1).row("Density") == ["0.2103"]
    assert "∑φ=0.6065+0.8825+1+0.1353+0.01111=2.635" in lab.text("#working")

    values = [4, 5, 5, 6, 12, 14, 15, 15, 16, 17]
    lab.start_from(**line, points=[[x] for x in values], labels=[0] * 10).gallery("Parzen")
    lab.choose("Window", "Box").type("Width", 4)
    assert np.ravel(lab.marks()[0]["path"]) == pytest.approx([1, 1, 5, 5])
    for x, density in [(3, "0.025"), (10, "0"), (15, "0.1")]:
        assert lab.type("Test point x₁", x).row("Density") == [density]
        assert ("Noboxreaches" in lab.text("#working")) == (x == 10)

    # The classes are not in the order of their names.
    classes = [{"name": name, "style": style} for style, name in enumerate("CAB")]
    points = [[0, 0], [4, 0], [0, 4], [0, 5]]
    lab.start_from(classes=classes, points=points, labels=[0, 1, 2, 2], query=[0, 3.5])
    lab.gallery("Parzen").choose("Window", "Box").type("Width", 8)
    assert lab.row("In the box") == ["1", "0", "2"]
    assert "Bp=22×64=0.01563" in lab.text("#working")
    lab.gallery("SVM").choose("Kernel", "Linear")
    assert lab.row("Votes") == ["1", "0", "2"]
    assert "Ais−1Cis+1" in lab.press("A or C").text("#working")
