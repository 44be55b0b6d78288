"""Which column says whose each row is."""

import numpy as np
import pytest

from boundary_lab.refusal import Refusal
from tests.support.visits import visits

FEATURES = ["pulse", "glucose", "sodium"]
PATIENT = np.repeat(np.arange(60), 5)
ROWS = np.arange(300)
SCHOOL = np.array(["Maths", "Art", "Latin", "Music", "Physics", "French"])


def beside(name, values):
    table = visits().drop(columns="patient_id")
    table.insert(0, name, values)
    return table


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("patient_id", 7001 + 3 * PATIENT),
        ("PATIENTID", 7001 + 3 * PATIENT),
        ("patient_nbr", 7001 + 3 * PATIENT),
        ("subject#", PATIENT + 1),
        ("Subject", [f"S{one:02}" for one in PATIENT]),
        ("Speaker", ["Ann" + "e" * one for one in PATIENT]),
        ("device id", [f"a-{one}" for one in PATIENT]),
    ],
)
@pytest.mark.parametrize("is_shuffled", [False, True])
def test_an_id_that_repeats_gives_the_groups_and_is_no_feature(read, name, values, is_shuffled):
    rows = np.random.default_rng(0).permutation(ROWS) if is_shuffled else ROWS
    table = read(beside(name, values).iloc[rows].to_csv(index=False))
    assert (table.group, table.features, table.columns[0].fate) == (name, FEATURES, "the groups")
    assert len(set(zip(table.groups, PATIENT[rows], strict=True))) == len(set(table.groups)) == 60
    assert table.notes[-1].startswith(f"“{name}” puts the rows into 60 groups.")


@pytest.mark.parametrize("values", [PATIENT + 1, [f"Nr. {one}" for one in PATIENT]])
def test_under_any_name_runs_of_rows_with_one_class_each_are_groups(read, values):
    table = read(beside("Küken", values).to_csv(index=False))
    assert (table.group, table.features) == ("Küken", FEATURES)


def test_so_are_runs_within_which_two_other_columns_are_constant(read):
    table = beside("Schwein", 4601 + 7 * PATIENT).assign(
        diagnosis=SCHOOL[ROWS % 2], litter=PATIENT * 5 % 7
    )
    assert read(table.to_csv(index=False)).group is None
    assert read(table.assign(sex=PATIENT % 2).to_csv(index=False)).group == "Schwein"


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("subject", SCHOOL[ROWS % 6]),
        ("patient", ROWS % 2),
        ("visits per patient", ROWS * 3 % 7),
        ("age", PATIENT + 1),
        ("x", PATIENT),
        ("Alter", PATIENT + 18),
        ("Stufe", ROWS // 15),
    ],
)
def test_a_true_feature_stays(read, name, values):
    table = read(beside(name, values).to_csv(index=False), label="diagnosis")
    assert (table.group, table.groups, table.features) == (None, None, [name, *FEATURES])


@pytest.mark.parametrize(
    "values", [ROWS, ROWS % 296, ROWS % 3, np.where(ROWS % 2, 0, PATIENT), PATIENT % 2]
)
def test_an_id_that_seldom_repeats_or_has_a_few_large_values_gives_none(read, values):
    assert read(beside("site_id", values).to_csv(index=False)).group is None


def test_a_few_repeats_in_every_hundred_rows_are_enough(read):
    assert read(beside("site_id", ROWS % 290).to_csv(index=False)).group == "site_id"


def test_the_label_under_other_names_gives_none(read):
    table = beside("kind_id", PATIENT % 6).assign(diagnosis=SCHOOL[PATIENT % 6])
    assert read(table.to_csv(index=False)).group is None


def test_of_patients_and_their_wards_it_is_the_patients_unless_that_is_chosen_otherwise(read):
    content = visits().assign(ward_id=PATIENT // 10).to_csv(index=False)
    assert read(content).group == "patient_id"
    assert read(content, drop=["patient_id"]).group == "ward_id"
    assert read(content, group="ward_id").groups == (PATIENT // 10).tolist()
    assert read(content, numbers=["patient_id"], drop=["ward_id"]).group is None


def test_long_ids_other_spellings_gaps_and_skipped_rows(read):
    ids = [f"{10**18 + one}" for one in PATIENT]
    assert read(beside("tag", ids).to_csv(index=False), group="tag").groups == PATIENT.tolist()
    table = beside("user", ["ann", "Ann", "", "bo", "ANN", *(f"u{one}" for one in PATIENT[5:])])
    table.loc[3, "diagnosis"] = ""
    assert read(table.to_csv(index=False)).groups[:5] == [0, 0, None, 0, 1]


def test_a_sample_keeps_each_rows_group(read):
    table = read(visits().to_csv(index=False), sample=100)
    patients = PATIENT[np.array(table.rows) - 2]
    assert table.groups == np.unique(patients, return_inverse=True)[1].tolist()


@pytest.mark.parametrize(
    ("group", "cause"),
    [("diagnosis", "both the label"), ("site", "two different values"), ("ward", "no column")],
)
def test_a_column_that_cannot_be_the_groups_is_refused(read, group, cause):
    with pytest.raises(Refusal, match=cause):
        read(visits().assign(site=1).to_csv(index=False), label="diagnosis", group=group)
