"""What would change the test point's label, in the Why tab."""

import json

import pytest
from playwright.sync_api import expect

LINEAR = [{"type": "logistic"}]
# A woman is a B, and so is a man who is young enough.
PEOPLE = {
    "version": 4,
    "features": ["Age", "Sex", "Fare"],
    "categories": [None, ["<b>female</b>", "male"], None],
    "points": [[age, sex, 7] for age in range(0, 80, 4) for sex in (0, 1)],
    "labels": [int(sex == 0 or age < 20) for age in range(0, 80, 4) for sex in (0, 1)],
    "classifiers": [{"type": "tree"}],
    "axes": [0, 2],
    "slice": [60, 1, 7],
    "query": [60, 1, 7],
}
SQUARE = {"points": [[0, 0], [0, 2], [4, 0], [4, 2]], "labels": [0, 0, 1, 1], "query": [0.766, 1]}


def test_a_table_says_it_in_its_own_columns_and_can_try_it(visit):
    lab = visit().start_from(**PEOPLE).unfold("Step by step").unfold("What would change it")
    line = lab.page.locator("p.change")
    expect(line).to_have_text("The nearest found: if Sex were <b>female</b>, it would be B. Try it")
    line.get_by_role("button").dblclick()
    assert lab.settle().scene["query"] == lab.scene["slice"] == [60, 0, 7]
    assert lab.text(".verdict").startswith("ThetestpointisB")
    lab.press("Undo")
    assert lab.scene["query"] == lab.scene["slice"] == [60, 1, 7]

    lab.start_from(**PEOPLE | {"slice": [None, 0, 7], "query": [None, 0, 7]})
    expect(line).to_contain_text("if Sex were male, it would be A")


@pytest.mark.long
def test_a_test_point_that_is_tried_off_the_plane_is_boxed_in_its_own_colour(visit):
    # The class depends on the third feature alone, which the plane does not show.
    points = [[a, b, c] for a in (-5, 5) for b in (-3, 3) for c in (0, 0.1, 1)]
    axes = [[1, 0, 0], [0, 1, 0]]
    plane = {
        "kind": "pca",
        "titles": ["PC1", "PC2"],
        "inputs": [{"name": "", "kind": "number", "feature": at} for at in range(3)],
        **dict.fromkeys(["medians", "mean", "origin"], (0, 0, 0)),
        **{"scale": [1, 1, 1], "weights": axes, "directions": axes},
    }
    lab = visit().start_from(
        version=4,
        features=["column 1", "column 2", "column 3"],
        points=points,
        labels=[int(c == 1) for *_, c in points],
        classifiers=[{"type": "tree"}],
        plane=plane,
        view=[[-6, 6], [-4, 4]],
        query=[0, 0, 0.2],
    )
    lab.unfold("Step by step").unfold("What would change it")
    note, line = "Off the plane: decided as B", lab.page.locator("p.change")
    assert not [text for text in lab.labels() if text.startswith("Off the plane")]
    expect(line).to_contain_text("if “column 3” were 0.35")
    line.get_by_role("button").click()
    assert lab.settle().text(".verdict").startswith("ThetestpointisB")
    assert lab.drawn_at([0, 0]) == "A"
    assert note in lab.labels()
    assert note not in lab.press("Hide the verdict").labels()


@pytest.mark.long
def test_it_starts_shut_and_hidden_answers_stay_hidden(visit):
    lab = visit()
    lab.start_from(**SQUARE, classifiers=LINEAR)
    assert not [address for address in lab.addresses if address.endswith("/change")]
    lab.unfold("What would change it").settle()
    line = lab.page.locator("p.change")
    expect(line).to_have_text("The nearest: if x₁ were 1.24 more, it would be B. Try it")
    line.get_by_role("button").press("Enter")
    assert lab.settle().scene["query"] == [2.006, 1]

    lab.addresses.clear()
    for thing in ("verdict", "regions"):
        lab.start_from(**SQUARE, classifiers=LINEAR, hide={thing: True})
        assert "wouldchange" not in lab.text("#working")
    question = {"text": "Where is the boundary?", "value": 2}
    step = SQUARE | {"slide": {"question": question, "controls": ["why"]}}
    deck = {"format": "boundary-lab-deck", "version": 4, "title": "A deck", "scenes": [step]}
    with lab.loading():
        lab.give(json.dumps(deck), "deck.json")
    assert "Thetestpointis" in lab.text("#lesson")
    assert "wouldchange" not in lab.text("#lesson")
    assert not [address for address in lab.addresses if address.endswith("/change")]


def test_a_narrow_card_has_the_whole_sentence(visit):
    lab = visit(viewport={"width": 320, "height": 640})
    step = SQUARE | {"classifiers": LINEAR, "slide": {"controls": ["why:change"]}}
    deck = {"format": "boundary-lab-deck", "version": 4, "title": "A deck", "scenes": [step]}
    with lab.loading():
        lab.give(json.dumps(deck), "deck.json")
    line = lab.page.locator("#lesson p.change")
    for words in ("The nearest", "B"):
        expect(line.get_by_text(words, exact=True)).to_be_visible()
