"""The import dialog, second files and CSV downloads."""

import csv
import io
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.held import Held
from tests.support.own_table import LABELS, ROWS, TABLE


@pytest.fixture
def loaded(lab):
    lab.give(TABLE)
    return lab.load("Load")


def test_the_preview_changes_nothing_until_it_is_accepted(lab):
    before, dialog = lab.scene, lab.page.get_by_role("dialog")
    lab.give(TABLE + "60;41;NA;0;yes\n61;41;1;0;\n")
    expect(dialog).to_contain_text("61 rows, 3 features, 2 classes (no, yes). 1 row skipped")
    expect(dialog).to_contain_text("Line 63")
    expect(line_of(lab, "id")).to_contain_text("It looks like row numbers")
    expect(line_of(lab, "salary").locator(".gaps")).to_have_text("1 gap")
    lab.choose("Use of salary", "Left out")
    expect(dialog).to_contain_text("61 rows, 2 features")
    assert lab.scene == before
    assert lab.load("Load").scene["features"] == ["age", "dose"]


def test_a_true_999_is_kept_by_a_box_on_its_column(lab):
    rows = [f"{999 if row < 2 else row % 7},{row % 5}.5,{'ab'[row % 2]}" for row in range(20)]
    lab.give("wait,size,class\n" + "\n".join(rows))
    gaps, box = line_of(lab, "wait").locator(".gaps"), lab.page.get_by_label("Keep 999 as a number")
    expect(gaps).to_have_text("2 gaps")
    expect(lab.page.locator(".preview").get_by_role("checkbox")).to_have_count(1)
    for is_kept, text in (True, ""), (False, "2 gaps"), (True, ""):
        box.set_checked(is_kept)
        expect(gaps).to_have_text(text)
    assert lab.load("Load").scene["points"][0] == [999, 0.5]


def line_of(lab, name):
    return lab.page.locator(".preview tr").filter(has=lab.page.get_by_label(f"Use of {name}"))


def test_a_table_with_categories_and_gaps_from_the_toss_up_to_its_export(lab):
    trades = ["cook", "NA", "clerk", "?", "=smith", "cook"]
    rows = [
        f"{row % 3 + 1},{row * 7 % 5 or ''},{row // 2 % 2},{trades[row % 6]}" for row in range(18)
    ]
    lab.give("deck,age,late,trade\n" + "\n".join(rows).replace("NA", '"NA"'))
    question = lab.page.get_by_role("group", name="The label")
    expect(question.get_by_role("button")).to_have_text(["trade", "late"])
    expect(lab.button("Load")).to_be_disabled()
    question.get_by_role("button", name="late").click()
    lab.choose("Use of deck", "Categories")
    expect(line_of(lab, "deck")).to_contain_text("3 categories: 1 · 2 · 3")
    scene = lab.load("Load").scene
    assert scene["categories"] == [["1", "2", "3"], None, ["=smith", "NA", "clerk", "cook"]]
    assert (scene["points"][0], scene["points"][3]) == ([0, None, 3], [0, 1, None])

    lab.page.reload()
    lab.settle().give("trade,age,deck,late\nCook,1,2.0,0\nbaker,,3,1\n")
    tested = lab.press("Test set").load("Use as the test set").scene
    assert (tested["points"][-2:], tested["categories"][2][4]) == (
        [[1, 1, 3], [2, None, 4]],
        "baker",
    )
    lab.give("2,1,baker\n")
    assert len(rows_of(lab.press("Rows to classify").download("Classify and download"))) == 2

    content = lab.press("Export").download("Points as CSV")
    lab.press("Close").give(content)
    again = lab.load("Load").scene
    for field in ["features", "categories", "points", "labels", "held"]:
        assert again[field] == tested[field]


def rows_of(content, separator=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))


def test_predictions_come_back_beside_the_user_s_own_rows(loaded, ask):
    lab = loaded.gallery("Logistic")
    scene = {"points": ROWS.tolist(), "labels": LABELS, "classifier": {"type": "logistic"}}
    expected = ask("predict", scene, queries=[[30, 35000, 0], [50.5, 60000, 2e-6]])
    lab.give("who,dose,age,salary\n=Ann,0,30,35000\n007,,,\nBo,2e-6,50.50,60000\n")
    header, *rows = rows_of(lab.press("Rows to classify").download("Classify and download"))
    assert header[:5] == ["who", "dose", "age", "salary", "predicted class"]
    assert header[5:] == ["P(no)", "P(yes)", "why skipped"]
    assert [row[:5] + row[7:] for row in rows] == [
        ["'=Ann", "0", "30", "35000", "no", ""],
        ["007", "", "", "", "", "it has no value for any feature"],
        ["Bo", "2e-6", "50.50", "60000", "yes", ""],
    ]
    np.testing.assert_allclose(np.array(rows)[::2, 5:7].astype(float), expected["posteriors"])

    lab.give("50,5;60000;2e-6\n30;35000;0\n")
    rows = rows_of(lab.press("Rows to classify").download("Classify and download"), ";")
    assert rows[1][:4] == ["50,5", "60000", "2e-6", "yes"]
    assert float(rows[1][5].replace(",", ".")) == pytest.approx(expected["posteriors"][1][1])


def test_predictions_still_arrive_after_an_edit(loaded):
    held = Held(loaded, "**/predict")
    loaded.give("age,salary,dose\n30,35000,0\n50,60000,0\n")
    loaded.press("Rows to classify", "Classify and download", "Clear")
    with loaded.page.expect_download() as download:
        held.release()
    assert len(download.value.path().read_text().splitlines()) == 3


def test_a_second_file_is_the_test_set(loaded):
    loaded.give("salary,age,dose,bought\n20000,20,0,No\n70000,60,0,No\n", "later.csv")
    loaded.press("Test set").load("Use as the test set")
    assert loaded.row("Test file")[0] == "50%"
    assert loaded.scene["points"][-1] == [60, 70000, 0]
    assert len(loaded.press("Remove").scene["points"]) == 60


def test_cells_can_be_pasted_and_files_dropped(lab):
    lab.page.evaluate(
        """() => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", "a\\tb\\tkind\\n1\\t2\\tx\\n3\\t5\\ty\\n");
          document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }"""
    )
    assert lab.load("Load").scene["points"] == [[1, 2], [3, 5]]
    lab.page.evaluate(
        """(text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "dropped.txt"));
          document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        TABLE,
    )
    assert lab.load("Load").scene["title"] == "dropped.txt"


def test_a_file_past_the_limits_is_sampled_or_refused(lab):
    before, dialog = lab.scene, lab.page.get_by_role("dialog")
    lab.module("scene/catalogue.js", "it.limits.bodyBytes = 20_000")
    lab.give(b"PK\0\0" * 6000)
    expect(lab.page.locator("#notice")).to_contain_text("larger than the limit of 0.02 MB")

    labels = ["rare" if row == 1234 else "ab"[row % 4 == 0] for row in range(4000)]
    lab.give("x,class\n" + "".join(f"{row}.5,{label}\n" for row, label in enumerate(labels)))
    expect(dialog).to_contain_text("of 4,000 rows, 1 feature, 3 classes")
    lab.press("Test set")
    expect(dialog).to_contain_text("larger than the limit")
    expect(lab.button("Use as the test set")).to_be_disabled()
    assert lab.scene == before

    lab.press("New data").type("Rows of the sample", 201).type("Seed of the sample", 7)
    expect(dialog).to_contain_text("201 of 4,000 rows")
    scene = lab.load("Load the sample").scene
    assert scene["sample"] == {"of": 4000, "seed": 7}
    assert np.bincount(scene["labels"]) == pytest.approx([150, 50, 1], abs=1)


def test_a_second_file_follows_the_first_after_a_reload(lab):
    header = "hours,passed,member,sleep,commuter\n"
    lab.give(
        header + "1 h,0,No,5.5,1\n2 h,0,Yes,6,0\n8 h,1,No,7,1\n9 h,1,Yes,8,0\n5 h,Mean,No,7,1\n"
    )
    lab.choose("Label column", "passed")
    lab.tick("Mean").choose("Use of commuter", "Left out")
    assert lab.load("Load").scene["points"][:2] == [[1, 0, 5.5], [2, 1, 6]]
    lab.page.reload()

    lab.settle().give(header + "1.5 h,0,Yes,6,1\n8.5 h,1,Yes,7,0\n5 h,Mean,Yes,7,0\n")
    scene = lab.press("Test set").load("Use as the test set").scene
    assert (scene["points"][4:], scene["labels"][4:]) == ([[1.5, 1, 6], [8.5, 1, 7]], [0, 1])

    lab.press("Remove").slice().press("Fit on the axes alone")
    lab.give("1.5 h,0,Yes,,1\n8.5 h,1,No,7,0\n")
    assert lab.press("Test set").load("Use as the test set").scene["points"][4] == [1.5, 1, None]
    lab.give("hours,passed,member\n1.5 h,0,Yes\n")
    assert (
        lab.press("Test set")
        .load("Use as the test set")
        .scene["testFile"]
        .endswith("without sleep")
    )


def test_a_code_for_a_gap_is_kept_for_a_second_file(lab):
    lab.give("x,y,class\n-999,1,a\n" + "1.5,2,a\n2.5,3,b\n" * 5)
    expect(lab.page.get_by_role("dialog")).to_contain_text("-999 looks like a code")
    assert lab.load("Load").scene["points"][0] == [None, 1]
    lab.page.reload()
    lab.settle().give("x,y,class\n-999,4,b\n")
    assert lab.press("Test set").load("Use as the test set").scene["points"][-1] == [None, 4]


def test_the_preview_s_controls(lab):
    dialog = lab.page.get_by_role("dialog")
    lab.give((Path(__file__).parents[1] / "data/tables/files/birds.ods").read_bytes())
    expect(dialog).to_contain_text("5 rows, 3 features")
    lab.tick("Include hidden rows").choose("Use of area", "Left out")
    expect(dialog).to_contain_text("7 rows, 2 features")
    lab.choose("Sheet", "Autumn")
    expect(dialog).to_contain_text("3 rows, 2 features, 2 classes (Emperor, King)")

    lab.press("Cancel").give("1,2,3\n1.5,2,AA\n1.6,3,AA\n2.5,4,Aa\n2.6,5,Aa\n")
    lab.choose("Header row", "Line 1: 1, 2, 3")
    expect(dialog).to_contain_text("4 rows, 2 features, 2 classes (AA, Aa)")
    lab.tick("Merge spellings")
    expect(dialog).to_contain_text("1 class (AA)")

    lab.press("Cancel").give("x1,1,2,3,6,7,8\nx2,2,3,1,5,8,6\ny,0,0,0,1,1,1\n")
    lab.tick("Transpose")
    expect(dialog).to_contain_text("6 rows, 2 features")

    expect(lab.page.get_by_role("combobox", name="Decimal mark")).to_have_count(0)
    lab.press("Cancel").give("x;kind\n1,234;a\n2,345;b\n")
    lab.choose("Decimal mark", "A comma: 1,234 is just over one")
    expect(dialog).to_contain_text("2 rows, 1 feature")

    wide = ",".join(f"f{at}" for at in range(1030)) + ",class\n" + ("0.5," * 1030 + "a\n") * 2
    lab.press("Cancel").give(wide)
    expect(dialog).to_contain_text("1,030 features are too many")
    expect(lab.page.locator(".preview tbody tr")).to_have_count(2)
    lab.press("Keep the first 1,024")
    expect(dialog).to_contain_text("2 rows, 1,024 features")
    lab.press("Leave all out", "Show the 1,030 columns").choose("Use of f69", "Numbers")
    assert lab.load("Load").scene["features"] == ["f69"]


def test_only_the_reading_of_the_present_choices_is_loaded_and_only_once(lab):
    before = lab.scene
    lab.give(TABLE)
    expect(lab.button("Load")).to_be_enabled()
    held = Held(lab, "**/import?*")
    lab.page.get_by_label("Use of dose").select_option("drop")
    expect(lab.button("Load")).to_be_disabled()
    held.first().fulfill(status=422, json={"field": "request", "cause": "it is too costly"})
    expect(lab.page.get_by_role("dialog")).to_contain_text("It is too costly.")
    expect(lab.button("Load")).to_be_disabled()
    lab.allow_errors("status of 422")

    held.release()
    lab.page.get_by_role("dialog").get_by_role("button", name="Try again").click()
    with lab.loading():
        lab.button("Load").dblclick()
    assert (lab.scene["features"], len(lab.scene["points"])) == (["age", "salary"], 60)
    assert lab.press("Undo").scene == before


def test_the_points_csv_keeps_held_out_rows_and_the_order_of_the_classes(lab):
    fields = {
        "classes": [{"name": name, "style": at} for at, name in enumerate(["normal", "fraud"])],
        "points": [[1, 2], [2, 1], [5, 6], [6, 5]],
        "labels": [1, 0, 0, 1],
        "held": [False, False, True, False],
    }
    content = lab.start_from(**fields).press("Export").download("Points as CSV")
    assert rows_of(content)[0][2:] == ["class", "held out", "class order"]
    lab.press("Close").give(content)
    scene = lab.load("Load").scene
    assert {name: scene[name] for name in fields} == fields


def test_json_with_a_record_to_a_line_is_a_table(lab):
    lab.give(
        '{"x": 1, "y": 2.5, "kind": "a"}\r\n\r\n{"x": 3, "y": 4.5, "kind": "b"}\n', "rows.json"
    )
    assert lab.load("Load").scene["points"] == [[1, 2.5], [3, 4.5]]


def test_the_encoding_can_be_changed_and_other_names_need_a_tick(lab):
    dialog = lab.page.get_by_role("dialog")
    rows = "1.5,2,kočka\n2.5,1,kočka\n5.5,6,pes\n6.5,5,pes\n"
    lab.give(f"x,y,class\n{rows}".encode("cp1250"))
    expect(dialog).to_contain_text("2 classes (kočka, pes)")
    lab.choose("Encoding", "Western European (Windows-1252)")
    expect(dialog).to_contain_text("2 classes (koèka, pes)")
    lab.choose("Encoding", "Unicode (UTF-8)")
    expect(dialog).to_contain_text("Line 2 is not text")
    lab.choose("Encoding", "Central European (Windows-1250)")
    assert lab.load("Load").scene["classes"][0]["name"] == "kočka"

    lab.give(f"age,salary,class\n{rows}")
    lab.press("Test set")
    expect(dialog).to_contain_text("Its header has none of the names “x”, “y”")
    expect(lab.button("Use as the test set")).to_be_disabled()
    expect(lab.page.get_by_role("combobox", name="Encoding")).to_have_count(0)
    lab.tick("Match the columns by position")
    assert len(lab.load("Use as the test set").scene["points"]) == 8
