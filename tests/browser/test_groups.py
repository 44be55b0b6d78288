"""A table with several rows for each patient, from its preview to its errors."""

from playwright.sync_api import expect

from tests.support.visits import visits

TABLE = visits(patients=200)


def loaded(lab):
    lab.give(TABLE.to_csv(index=False))
    return lab.load("Load")


def error_of(lab, method):
    return float(lab.page.inner_text("#summary").partition(f"{method} error ")[2].partition("%")[0])


def test_the_first_error_is_that_on_new_patients_until_they_are_ungrouped(lab):
    assert 40 < error_of(loaded(lab), "grouped 10-fold") < 60
    lab.page.reload()
    assert 40 < error_of(lab.settle(), "grouped 10-fold") < 60
    lab.press("Errors", "Ungroup")
    assert error_of(lab, "leave-one-out") < 5
    assert 40 < error_of(lab.press("Undo"), "grouped 10-fold") < 60


def test_patients_are_held_out_whole_and_outlast_the_csv(lab):
    loaded(lab).press("Errors").type("Hold out, %", 30)
    scene = lab.scene
    assert sum(scene["held"]) == 300
    assert len(set(zip(scene["groups"], scene["held"], strict=True))) == 200

    content = lab.press("Export").download("Points as CSV")
    lab.press("Close").give(content)
    again = lab.load("Load").scene
    for field in ("features", "points", "groups", "groupedBy", "held"):
        assert again[field] == scene[field]


def test_the_preview_lets_another_column_hold_the_groups_or_none(lab):
    lab.give(TABLE.assign(ward=[f"w{row % 7}" for row in TABLE.index]).to_csv(index=False))
    expect(lab.field("Use of patient_id")).to_have_value("group")
    lab.choose("Use of pulse", "Groups").choose("Use of ward", "Groups")
    expect(lab.field("Use of pulse")).to_have_value("number")
    expect(lab.field("Use of patient_id")).to_have_value("drop")
    lab.choose("Use of patient_id", "Left out").choose("Use of ward", "Categories")
    assert lab.load("Load").scene["groups"] == []


def test_a_feature_that_has_the_groups_name_is_previewed_as_a_feature(lab):
    table = TABLE.rename(columns={"diagnosis": "class"})
    table["group by pulse"] = table.pop("patient_id")
    lab.give(table.to_csv(index=False))
    expect(lab.field("Use of pulse")).to_have_value("number")
    scene = lab.load("Load").scene
    assert (scene["features"][0], scene["groupedBy"]) == ("pulse", "pulse")


def test_a_test_file_is_not_said_to_keep_the_groups_apart(lab):
    loaded(lab).give(TABLE[::5].to_csv(index=False))
    lab.page.get_by_text("Test set", exact=True).click()
    words = lab.load("Use as the test set").page.inner_text("#working")
    assert "in one fold. The test error is too low if its file has any of these groups." in words
