"""A classifier that the rest of the code has never heard of needs only its entry."""

import pytest
from fastapi.testclient import TestClient

from boundary_lab.api.registry import SPECS
from boundary_lab.server.application import create_app
from tests.support.other_models import SCORES

SCENE = {
    "points": [[0], [1], [5], [10]],
    "labels": list("AAAB"),
    "classifier": {"type": "centre", "centre": "median"},
    "loss": {"B": {"A": 7}},
}


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app(specs=[*SPECS, SCORES])) as client:
        yield client


def post(client, endpoint, **fields):
    return client.post(f"/api/v1/{endpoint}", json=SCENE | fields).json()


def test_scores_come_in_place_of_posteriors(client):
    predicted, explained = (
        post(client, "predict", queries=[[4]]),
        post(client, "explain", query=[4]),
    )
    assert (predicted["posteriors"], predicted["scores"]) == (None, [[-3, -6]])
    assert [explained[key] for key in ("label", "risks", "scores")] == ["A", None, [-3, -6]]


def test_the_loss_prices_its_errors_and_leaves_its_boundary(client):
    mapped = post(client, "regions", shading=4, profiles=True)
    assert mapped["intervals"][0]["high"] == pytest.approx(5.5)
    assert mapped["confidence"] is mapped["profiles"]["posteriors"] is None
    test = {"points": [[2], [3], [4], [9]], "labels": list("ABAB")}
    errors = post(client, "evaluate", test=test, parts=["test", "leave_one_out", "roc"])
    assert (errors["test"]["risk"], errors["roc"]["area"]) == (7 / 4, 0.75)
    assert errors["leave_one_out"] is None


def test_its_options_are_checked_and_offered(client):
    refusal = post(client, "model", classifier={"type": "centre", "centre": "mode"})
    assert (refusal["field"], refusal["cause"]) == (
        "classifier.centre",
        "it must be 'mean' or 'median'",
    )
    offered = client.get("/static/any/catalogue.json").json()["classifiers"][-2]
    assert (offered["title"], offered["posteriors"]) == ("Nearest centre", False)
    assert offered["options"][0]["schema"]["enum"] == ["mean", "median"]
