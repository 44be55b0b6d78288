"""Endpoints share a fit, and no answer depends on that."""

import json

import pytest

from boundary_lab.api.calls import answer
from boundary_lab.api.classifier_spec import ClassifierSpec
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.api.limits import Limits
from tests.support.scenes import EVERY, blobs, gaussian, named, with_truth

QUESTIONS = {
    "regions": {"misclassified": True},
    "explain": {"query": [0, 1]},
    "evaluate": {"parts": ["leave_one_out", "by_k"]},
    "model": {},
}


@pytest.fixture
def fits(monkeypatch):
    made, fit = [], ClassifierSpec.fit
    monkeypatch.setattr(ClassifierSpec, "fit", lambda *given: made.append(fit(*given)) or made[-1])
    return made


@pytest.mark.parametrize("options", EVERY, ids=named)
def test_one_fit_serves_every_endpoint_twice_over(fits, options):
    scene = with_truth(blobs(1, 5 * 3)) | {"classifier": options}

    def answers(context):
        return [encode(answer(name, scene | own, context)) for name, own in QUESTIONS.items()]

    keeping = Context()
    first, second = answers(keeping), answers(keeping)
    assert len(fits) == 1
    assert first == second == answers(Context(Limits(max_kept_bytes=0)))
    assert len(fits) == 1 + len(QUESTIONS)


def test_any_change_to_the_scene_is_another_fit(fits):
    scene, context = {"points": [[0, 1], [2, 3]], "labels": ["A", "B"]}, Context()
    unit = [[1, 0], [0, 1]]
    changes = [
        {},
        {"points": [[0, 1], [2, 3.0000001]]},
        {"labels": ["B", "A"]},
        {"priors": {"A": 1, "B": 2}},
        {"loss": {"A": {"B": 2}}},
        {"classifier": {"k": 1}},
        {"truth": {"A": gaussian([0, 0], unit), "B": gaussian([0, 0], unit)}},
        {"truth": {"A": gaussian([0, 0], unit), "B": gaussian([0, 0], [[2, 0], [0, 1]])}},
    ]
    for change in changes * 2:
        answer("model", scene | change, context)
    assert len(fits) == len(changes)


def test_the_least_recently_used_fit_makes_room(fits):
    context = Context(Limits(max_kept_bytes=1_800_000))
    # Each takes over half of the allowance.
    for seed in (1, 1, 2, 1):
        answer("model", blobs(seed, 10_000), context)
    assert len(fits) == 3


def test_a_slice_through_an_unknown_category_has_other_colours_than_one_through_a_gap():
    points = [[row % 5, row // 5, [None, "a", "b"][row % 3]] for row in range(15)]
    labels = ["B" if kind else "A" for *_, kind in points]
    scene, context = {"points": points, "labels": labels, "classifier": {"type": "tree"}}, Context()
    for kind, colour in [("new", "B"), (None, "A")]:
        plane = {"kind": "columns", "at": [0, 0, kind]}
        found = answer("regions", scene | {"plane": plane}, context)
        assert found["unfaithful"].tolist() == [row for row in range(15) if labels[row] != colour]
        assert [name for name, own in found["regions"].items() if own["coordinates"]] == [colour]


def test_a_slice_through_an_unknown_category_can_be_sent_back():
    points = [[0, 0, kind] for kind in (None, "(unknown)", "a", "a", "a")]
    scene = {"points": points, "labels": list("ABCCC"), "classifier": {"k": 1}}
    first = answer("regions", scene | {"plane": "columns", "at": [0, 0, "new"]}, Context())
    again = answer("regions", scene | {"plane": json.loads(encode(first["plane"]))}, Context())
    assert first["regions"]["C"]["coordinates"]
    assert encode(again) == encode(first)
