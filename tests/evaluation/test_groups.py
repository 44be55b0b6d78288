"""No fit is judged on a group of which it has seen a row."""

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from tests.support.visits import visits

FOLDED = ["cross_validation", "sweep", "learning_curve", "roc"]


def scene_of(table):
    return {
        "points": table[["pulse", "glucose", "sodium"]].to_numpy().tolist(),
        "labels": table.diagnosis.tolist(),
        "groups": table.patient_id.tolist(),
        "classifier": {"type": "knn", "k": 1},
    }


def folds_of(ask, scene):
    return ask("evaluate", scene, parts=["cross_validation"])["cross_validation"]


def test_noise_is_as_good_as_a_guess_in_every_figure(ask):
    scene = scene_of(visits(patients=200))
    assert ask("evaluate", scene, groups=None)["leave_one_out"]["error"] < 0.02
    answer = ask("evaluate", scene, parts=[*FOLDED, "leave_one_out", "by_k"])
    assert (answer["leave_one_out"], answer["by_k"]) == (None, None)
    assert answer["sweep"]["method"] == "cross_validation"
    curves = [*answer["sweep"]["validated"], *answer["learning_curve"]["validated"]]
    for figure in (answer["cross_validation"]["error"], answer["roc"]["area"], *curves):
        assert figure == pytest.approx(0.5, abs=0.12)


@pytest.mark.parametrize("seed", range(10))
def test_uneven_groups_stay_whole_and_the_error_is_scikit_learns_on_those_folds(ask, seed):
    random = np.random.default_rng(seed)
    table = visits(patients=int(random.integers(4, 30)), each=8, seed=seed)
    table = table.sample(frac=0.6, random_state=seed)
    table.loc[random.random(len(table)) < 0.1, "diagnosis"] = "unsure"
    scene = scene_of(table)
    found = folds_of(ask, scene)
    assert set(found["assignment"]) == set(range(found["folds"]))
    assert table.assign(fold=found["assignment"]).groupby("patient_id").fold.nunique().max() == 1
    split, model = PredefinedSplit(found["assignment"]), KNeighborsClassifier(1)
    decided = cross_val_predict(model, scene["points"], scene["labels"], cv=split)
    assert found["error"] == pytest.approx(np.mean(decided != table.diagnosis))


def test_the_folds_depend_on_neither_the_rows_order_nor_the_groups_names(ask):
    table = visits()
    other = table.sample(frac=1, random_state=1)
    other["patient_id"] = [f"p{-one}" for one in other.patient_id]
    first, second = (folds_of(ask, scene_of(one))["assignment"] for one in (table, other))
    assert [first[row] for row in other.index] == second


def test_a_rare_class_within_groups_reaches_every_fold(ask):
    table = visits().assign(diagnosis="well")
    table.loc[range(3, 300, 30), "diagnosis"] = "sick"
    fold = np.array(folds_of(ask, scene_of(table))["assignment"])
    assert sorted(fold[table.diagnosis == "sick"]) == [*range(10)]


@pytest.mark.parametrize("patients", [10, 12, 14])
@pytest.mark.parametrize("first", ["sick", "well"])
def test_a_class_that_every_group_has_does_not_limit_the_folds(ask, patients, first):
    table = visits(patients=patients, each=2).assign(diagnosis=["sick", "well"] * patients)
    table.loc[0, "diagnosis"] = first
    answer = ask("evaluate", scene_of(table), parts=["cross_validation"])
    sick = (table.diagnosis == "sick").sum()
    assert set(answer["cross_validation"]["assignment"]) == set(range(min(sick, 10)))
    assert not any("well" in note for note in answer["notes"])


def test_few_groups_limit_the_folds_and_a_lone_one_gives_no_roc_curve(ask):
    answer = ask("evaluate", scene_of(visits(patients=3, each=20)), parts=FOLDED)
    assert (answer["cross_validation"]["folds"], answer["roc"]) == (2, None)
    assert "There are 2 folds, since no class has more than 2 groups." in answer["notes"]
    assert any("a class's only group" in note for note in answer["notes"])


@pytest.mark.parametrize("groups", [[None] * 300, [*range(300)], ["one"] * 300])
def test_groups_that_cannot_be_kept_apart_change_nothing(ask, groups):
    scene = scene_of(visits()) | {"parts": ["leave_one_out", "cross_validation"]}
    assert ask("evaluate", scene, groups=groups) == ask("evaluate", scene, groups=None)


def test_kept_groups_follow_their_edits(ask):
    scene = scene_of(visits()) | {"parts": ["cross_validation"]}
    named = ask("evaluate", scene, groups={"keep": scene["groups"]})["hashes"]["groups"]
    edited = {"hash": named, "remove": [0], "insert": [None], "at": [0]}
    whole = [None, *scene["groups"][1:]]
    assert ask("evaluate", scene, groups=edited) == ask("evaluate", scene, groups=whole)


@pytest.mark.parametrize(
    ("groups", "cause"), [([1, 2], "2 for 300 points"), ([1, 0.5] * 150, "entry 1 is not text")]
)
def test_groups_that_do_not_fit_are_refused(client, groups, cause):
    response = client.post("/api/v1/evaluate", json=scene_of(visits()) | {"groups": groups})
    assert (response.status_code, response.json()["field"]) == (422, "groups")
    assert cause in response.json()["detail"]
