"""Files, real units, and more than two features."""

import csv
import io

import numpy as np
import pytest
from playwright.sync_api import expect

RANDOM = np.random.default_rng(0)
KINDS = np.arange(60) % 2
ROWS = (RANDOM.normal(size=(60, 3)) + 1.5 * KINDS[:, None]) * [8, 9000, 1e-6] + [35, 40000, 0]
LABELS = np.array(["no", "yes"])[KINDS].tolist()
TABLE = "id;age;salary;dose;bought\n" + "".join(
    f"{at};{';'.join(map(str, row)).replace('.', ',')};{label}\n"
    for at, (row, label) in enumerate(zip(ROWS.tolist(), LABELS, strict=True))
)


@pytest.fixture
def loaded(lab):
    lab.give(TABLE)
    return lab.load("Load")


def test_the_preview_changes_nothing_until_it_is_accepted(lab):
    before, dialog = lab.scene, lab.page.get_by_role("dialog")
    lab.give(TABLE + "60;41;NA;0;yes\n")
    expect(dialog).to_contain_text("60 rows, 3 features, 2 classes (no, yes)")
    expect(dialog).to_contain_text("Line 62")
    expect(lab.page.get_by_role("checkbox", name="id", exact=True)).not_to_be_checked()
    lab.tick("salary")
    expect(dialog).to_contain_text("61 rows, 2 features")
    assert lab.scene == before
    assert lab.load("Load").scene["features"] == ["age", "dose"]


def test_a_file_axes_a_slice_and_predictions(loaded, ask):
    lab = loaded
    assert lab.page.locator(".axes .xtitle, .axes .ytitle").all_text_contents() == [
        "age",
        "salary",
    ]
    expect(lab.page.get_by_role("checkbox", name="Standardise")).to_be_checked()
    expect(lab.page.locator("#classifier")).to_contain_text("“salary” would drown “age”")
    lab.choose("Up", "dose")
    assert np.ptp(lab.view()[1]) == pytest.approx(1.16 * np.ptp(ROWS[:, 2]), rel=0.01)

    lab.press("Logistic", "Slice all 3")
    scene = {"points": ROWS.tolist(), "labels": LABELS, "classifier": {"type": "logistic"}}
    seen = []
    for salary in (22_000, 70_000):
        seen.append(lab.type("salary", salary).drawn_at([41, 8e-7]))
        assert seen[-1:] == ask("predict", scene, queries=[[41, salary, 8e-7]])["labels"]
    assert seen == ["no", "yes"]
    expect(lab.page.locator("#data")).to_contain_text("can lie on another colour")
    opacities = lab.module("plot/dots.js", "it.opacitiesOf(argument)", lab.scene)
    assert np.argmax(opacities) == np.abs(ROWS[:, 1] - 70_000).argmin()

    lab.give("dose,age,salary\n0,30,35000\n0,,1\n2e-6,50,60000\n")
    lab.press("Rows to classify")
    table = lab.download("Classify and download").decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(table))
    expected = ask("predict", scene, queries=[[30, 35000, 0], [50, 60000, 2e-6]])
    assert header == ["line", "age", "salary", "dose", "class", "P(no)", "P(yes)"]
    assert [(row[0], row[4]) for row in rows] == [("2", "no"), ("4", "yes")]
    np.testing.assert_allclose(np.array(rows)[:, 5:].astype(float), expected["posteriors"])


def test_predictions_still_arrive_after_an_edit(loaded):
    held = []
    loaded.page.route("**/predict", lambda route: held.append((route, route.fetch())))
    loaded.give("age,salary,dose\n30,35000,0\n50,60000,0\n")
    loaded.press("Rows to classify", "Classify and download", "Clear")
    with loaded.page.expect_download() as download:
        held[0][0].fulfill(response=held[0][1])
    assert len(download.value.path().read_text().splitlines()) == 3


def test_a_second_file_is_the_test_set(loaded):
    loaded.give("salary,age,dose,bought\n20000,20,0,No\n70000,60,0,No\n", "later.csv")
    loaded.press("Test set").load("Use as the test set")
    assert loaded.row("Test file")[0] == "0.5"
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


def test_a_file_past_the_limits_leaves_the_scene_as_it_was(lab):
    before = lab.scene
    lab.give(b"1,a\n" * 4_000_001)
    expect(lab.page.locator("#notice")).to_contain_text("larger than the limit of 16 MB")
    lab.give("x,class\n" + "1.5,a\n" * 20_001)
    expect(lab.page.get_by_role("dialog")).to_contain_text("20,000")
    expect(lab.button("Load")).to_be_disabled()
    assert lab.press("Cancel").scene == before
    lab.errors[:] = [error for error in lab.errors if "status of 422" not in error]


def test_the_matrix_of_pairs_and_three_dimensions(lab):
    lab.load("Palmer penguins")
    expect(lab.page.locator("#data")).to_contain_text("Licence: CC0")
    lab.page.locator(".pairs").click(position={"x": 87, "y": 203})
    assert lab.settle().scene["axes"] == [1, 3]

    def flatness():
        """The least spread of a surface, as a share of the largest."""
        surface = max(lab.traces("boundary"), key=lambda trace: len(trace["x"]))
        vertices = np.array([surface[axis] for axis in "xyz"]).T
        spreads = np.linalg.svd((vertices - vertices.mean(0)) / vertices.std(0), compute_uv=False)
        return spreads[-1] / spreads[0]

    lab.press("Gaussian").choose("Depth", lab.scene["features"][0])
    assert flatness() > 0.01
    lab.choose("Covariance", "Shared (LDA)")
    assert flatness() < 0.001

    eye = lab.figure()["layout"]["scene"]["camera"]["eye"]
    lab.page.mouse.move(600, 400)
    lab.page.mouse.down()
    # Plotly's camera follows the pointer a few frames behind, and is read on release.
    for x in range(615, 765, 15):
        lab.page.mouse.move(x, 400)
        lab.page.evaluate("new Promise(requestAnimationFrame)")
    lab.page.mouse.up()
    lab.page.wait_for_function(
        """({x, y}) => {
          const {eye} = document.querySelector(".figure").layout.scene.camera;
          return Math.hypot(eye.x - x, eye.y - y) > 0.2;
        }""",
        arg=eye,
    )


def test_the_test_point_stays_put_as_a_slice_turns_and_its_working_starts_from_the_data(loaded):
    loaded.press("Slice all 3").type("Test point age", 50).type("Test point salary", 61000)
    loaded.type("dose", 2e-6).choose("Up", "dose").press("Fit on these two", "Slice all 3")
    assert loaded.scene["query"] == loaded.scene["slice"] == [50, 61000, 2e-6]

    query, mean, deviation = np.array([50, 61000, 2e-6]), ROWS.mean(axis=0), ROWS.std(axis=0)
    nearest = ROWS[np.linalg.norm((ROWS - query) / deviation, axis=1).argmin()]
    shown = [float(cell) for cell in loaded.row("age")]
    assert shown == pytest.approx([50, nearest[0], mean[0], deviation[0]], rel=1e-3)


def test_a_picture_of_a_slice_says_where_it_is(loaded):
    loaded.press("Slice all 3", "Errors").type("dose", 2).type("Hold out, %", 20).press("Export")
    svg = loaded.download("Picture as SVG").decode()
    assert "A slice at dose = 2<" in svg
    assert ">Held out<" in svg


def test_on_a_phone_new_data_brings_the_plot_into_sight(visit):
    lab = visit(viewport={"width": 390, "height": 800}).load("Wine")
    expect(lab.page.locator("#surface")).to_be_in_viewport(ratio=0.5)


def test_a_slice_along_every_feature_gets_no_caption(lab):
    lab.start_from(**lab.scene | {"slice": [0, 0]}).press("Export")
    assert "A slice at" not in lab.download("Picture as SVG").decode()
