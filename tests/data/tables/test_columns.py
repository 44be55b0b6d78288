"""Which column is the label, and which are features."""

import pytest

from boundary_lab.refusal import Refusal

ROWS = range(30)
SIZE = [row * 7 % 11 + 0.5 for row in ROWS]
KIND = ["ab"[row % 2] for row in ROWS]
CODE = [row % 3 for row in ROWS]


def csv_of(columns, header=True):
    rows = [list(columns)] * header + list(zip(*columns.values(), strict=True))
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("PassengerId", [row * 37 % 101 for row in ROWS]),
        ("PASSENGERID", [row * 37 % 101 for row in ROWS]),
        ("", [float(row * 37 % 101) for row in ROWS]),
        ("patient_id", [row // 10 for row in ROWS]),
        ("area code", [row * 37 % 101 for row in ROWS]),
        ("No.", [3 * row for row in ROWS]),
        ("Unnamed: 0", [row * 37 % 101 for row in ROWS]),
        ("", [row * 37 % 101 for row in ROWS]),
        ("flower", [row + 1 for row in ROWS]),
        ("year", [2007 + row % 3 for row in ROWS]),
        ("sparse", [1.5] + [""] * 29),
    ],
)
def test_a_column_that_is_offered_but_not_a_default(read, name, values):
    content = csv_of({name: values, "size": SIZE, "kind": KIND})
    name = name or "column 1"
    table = read(content)
    assert table.features == ["size"]
    assert any(note.startswith(f"“{name}” is not a feature") for note in table.notes)
    assert read(content, features=[name]).points[0] == [values[0]]


@pytest.mark.parametrize("first", [ROWS, [842301 + row * 7919 for row in ROWS]])
def test_identifiers_with_no_header(read, first):
    content = csv_of({"a": first, "b": SIZE, "c": KIND}, header=False)
    assert read(content).features == ["column 2"]


@pytest.mark.parametrize(
    ("name", "values"),
    [("refractive index", SIZE), ("NO", SIZE), ("lipid", CODE), ("x₁", ROWS), ("number", CODE)],
)
def test_a_measurement_is_not_an_identifier(read, name, values):
    assert read(csv_of({name: values, "kind": KIND})).features == [name]


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"size": SIZE, "class": CODE, "site": KIND}, "class"),
        ({"sex": KIND, "size": SIZE, "bought": [code % 2 for code in CODE]}, "bought"),
        ({"breed": KIND, "size": SIZE, "pups": CODE}, "breed"),
        ({"grade": CODE, "size": SIZE, "mass": [row * 7 for row in ROWS]}, "grade"),
        ({"breed": KIND, "size": SIZE, "name": [f"n{row}" for row in ROWS]}, "breed"),
        ({"breed": KIND, "size": SIZE, "source": ["lab"] * 30}, "breed"),
        ({"breed": KIND, "size": SIZE, "remark": ["ill"] * 3 + [""] * 27}, "breed"),
        ({"breed": KIND, "size": SIZE, "label": [f"n{row}" for row in ROWS]}, "breed"),
        ({"smoker": [code % 2 for code in CODE], "size": SIZE, "ill": KIND}, "ill"),
        ({"size": SIZE, "pups": CODE, "deck": ["1st"] * 3 + ["3rd"] * 27}, "deck"),
        ({"smoker": [row % 2 for row in ROWS], "size": SIZE, "stage": CODE}, "stage"),
        ({"size": SIZE, "class_id": CODE}, "class_id"),
    ],
)
def test_the_label_guess(read, columns, label):
    assert read(csv_of(columns)).label == label


TWO = [code % 2 for code in CODE]
TRADE = [["cook", "clerk", "smith"][row // 2 % 3] for row in ROWS]


@pytest.mark.parametrize(
    ("columns", "label", "choices"),
    [
        ({"trade": TRADE, "site": KIND, "play": TWO}, "play", []),
        ({"trade": TRADE, "site": KIND, "size": SIZE, "stage": CODE}, "stage", ["stage", "trade"]),
        (
            {"trade": TRADE, "sex": KIND, "year": [2007 + code for code in CODE]},
            "trade",
            ["trade", "year"],
        ),
        ({"size": SIZE, "work_type": TRADE, "stroke": TWO}, "stroke", []),
        ({"survived": TWO, "size": SIZE, "alone": KIND}, "survived", []),
        ({"size": SIZE, "sex": KIND, "drug": TRADE}, "drug", []),
        ({"trade": TRADE, "play": KIND, "remark": [f"n{row}" for row in ROWS]}, "play", []),
        ({"play": KIND, "size": SIZE, "trade": TRADE}, "trade", ["trade", "play"]),
        ({"party": KIND, "trade": TRADE, "vote": ["y", "n", "?"] * 10}, "vote", ["vote", "party"]),
        ({"trade": TRADE, "ok": TWO}, "ok", ["ok", "trade"]),
        ({"size": SIZE, "late": TWO, "trade": TRADE}, "trade", ["trade", "late"]),
        ({"breed": TRADE, "size": SIZE, "sex": KIND}, "sex", ["sex", "breed"]),
        ({"breed": KIND, "size": SIZE, "pups": CODE}, "breed", ["breed", "pups"]),
        ({"survived": TWO, "class": TRADE, "size": SIZE}, "class", ["class", "survived"]),
        ({"size": SIZE, "day": ["2020-01-02", "2020-01-03"] * 15, "run": CODE}, "run", []),
    ],
)
def test_a_toss_up_is_told_from_a_clear_label(read, columns, label, choices):
    table = read(csv_of(columns))
    assert (table.label, table.label_choices) == (label, choices)
    assert read(csv_of(columns), label=label).label_choices == []


@pytest.mark.parametrize(
    ("values", "fate"),
    [
        (KIND, "2 categories"),
        (["x", "x", ""] * 10, "1 category"),
        ([7] * 30, "the same number in every row"),
        (["lab"] * 30, "left out: it is the same in every row"),
        ([f"Name {row}" for row in ROWS], "left out: its texts all differ"),
        ([f"Name {row % 20}" for row in ROWS], "left out: it has 20 different texts"),
        (["2020-01-02", "2020-01-03"] * 15, "left out: it holds dates"),
        (["2 Jan 2020", "3-Feb-20"] * 15, "left out: it holds dates"),
        (["1/2/2020 9:30", "14:05"] * 15, "left out: it holds dates"),
        ([f"{5 * (row % 12)}-{5 * (row % 12) + 4}" for row in ROWS], "12 categories"),
        (
            [f"{row // 2} {'mm' if row % 4 < 2 else 'cm'}" for row in ROWS],
            "left out: 30 of its values",
        ),
        (["a" * 101, "b"] * 15, "left out: it has texts of more than 100"),
        (["x", "y"] * 5 + ["?"] * 20, "left out: most of its values are missing"),
        ([""] * 30, "left out: it has no values"),
        (["uvw"[code] for code in CODE], "left out: it is the label under other names"),
    ],
)
def test_every_column_has_a_fate(read, values, fate):
    table = read(csv_of({"size": SIZE, "other": values, "class": CODE}))
    size, other, label = table.columns
    assert (size.fate, size.feature, label.fate, label.feature) == ("numbers", 0, "the label", None)
    assert other.fate.startswith(fate)
    assert (other.feature is None) == fate.startswith("left out") == (table.features == ["size"])


def test_one_column_can_be_changed_and_the_rest_stay_guessed(read):
    content = csv_of({"id": ROWS, "deck": CODE, "size": SIZE, "trade": TRADE, "class": KIND})
    table = read(content, numbers=["id"], categories=["deck"], drop=["size"])
    assert table.points[2] == [2, 2, "clerk"]
    assert [column.fate for column in table.columns[:3]] == ["numbers", "3 categories", "left out"]
    assert (table.columns[1].type, table.columns[1].categories) == ("text", ["0", "1", "2"])


def test_with_no_likely_label_the_columns_are_listed(read):
    with pytest.raises(Refusal, match=r"label: no column .* “size”, “mass”"):
        read(csv_of({"size": SIZE, "mass": SIZE}))


def test_choices_override_guesses_and_keep_their_order(read):
    table = read("a,b,c,class\n1,2,3,u\n4,5,6,v\n", label="a", features=["C", "b"])
    assert (table.points, table.labels) == ([[3, 2], [6, 5]], ["1", "4"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": "z"}, "label: there is no column “z”; choose from “a”, “b”, “c”"),
        ({"features": ["z"]}, "feature: there is no column “z”"),
        ({"features": ["a", "a"]}, "chosen twice"),
        ({"features": ["a"], "label": "a"}, "both label and feature"),
        ({"numbers": ["c"], "label": "a"}, "“c” holds no numbers"),
        ({"numbers": ["a"], "categories": ["a"]}, "both numbers and categories"),
        ({"drop": ["z"]}, "drop: there is no column “z”"),
    ],
)
def test_bad_choices(read, options, message):
    with pytest.raises(Refusal, match=message):
        read("a,b,c\n1,2,u\n4,5,v\n6,7,w\n", **options)


def test_every_column_gets_a_distinct_name_and_a_preview(read):
    table = read("x,x,x (2),,class\n" + "1,2,3,4,a\n" * 7)
    assert [(column.name, column.type) for column in table.columns] == [
        *[(name, "number") for name in ["x", "x (3)", "x (2)", "column 4"]],
        ("class", "text"),
    ]
    assert table.preview == [["1", "2", "3", "4", "a"]] * 6


def test_a_column_with_much_text_is_left_out_with_a_note(read):
    table = read(
        csv_of(
            {"dirty": [f"{row}  5.7" for row in range(10)] + SIZE[10:], "size": SIZE, "kind": KIND}
        )
    )
    assert (table.features, table.skipped) == (["size"], [])
    assert any("“dirty”" in note and "line 2" in note for note in table.notes)


@pytest.mark.parametrize(
    ("content", "options", "points"),
    [
        ("a,b\n1,0\n2,1\n", {}, [[1, 0], [2, 1]]),
        ("a,class\n1,0\n2,\n", {}, [[1], [2]]),
        ("1,5,u\n2,6,v\n", {"features": ["column 2", "column 1"]}, [[5, 1], [6, 2]]),
        ("a\n1.5\n2\n", {}, [[1.5], [2]]),
        ("a,b\nu,1\nu,\nv,3\n", {}, [["u", 1], ["u", None], ["v", 3]]),
        ("a\n1,5\n2,5\n", {}, [[1.5], [2.5]]),
        ("1,5\n2,5\n", {"decimal": "comma"}, [[1.5], [2.5]]),
        ("7", {}, [[7]]),
    ],
)
def test_rows_to_classify(read, content, options, points):
    table = read(content, labelled=False, **options)
    assert (table.points, table.labels, table.classes, table.label) == (points, [], [], None)


SORTED = ["no"] * 15 + ["yes"] * 15
MASS = [row * 5 % 13 + 0.5 for row in ROWS]


def beside(values, name="other", labels=SORTED):
    return csv_of({"size": SIZE, name: values, "mass": MASS, "class": labels})


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("ill", [0] * 15 + [1] * 15, "it is the label under other names"),
        ("state", ["well"] * 15 + ["sick"] * 15, "it is the label under other names"),
        ("specimen", [100 + row * 5 // 2 for row in ROWS], "it rises down rows that are sorted"),
        ("seen", [20240101 + row * 7 % 28 for row in ROWS], "it holds dates"),
        ("Start date", [45000 + row * 7 % 28 for row in ROWS], "it holds dates"),
        ("phone", [5550000 + row * 37 % 101 for row in ROWS], "it looks like row numbers"),
    ],
)
def test_a_column_that_would_flatter_the_error_is_left_out(read, name, values, reason):
    content = beside(values, name, ["No", *SORTED[1:]])
    table = read(content)
    assert table.features == ["size", "mass"]
    assert table.columns[1].fate.startswith(f"left out: {reason}")
    assert name in read(content, categories=[name]).features


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([100 + row * 5 // 2 for row in ROWS], KIND),
        ([f"${20000 + row * 37 % 101}" for row in ROWS], SORTED),
        ([0] * 14 + [1] * 16, SORTED),
        ([0] * 28 + [1] * 2, ["no"] * 28 + ["yes"] * 2),
        ([row * 37 % 101 for row in ROWS], [f"k{row}" for row in ROWS]),
    ],
)
def test_one_that_only_looks_like_that_stays(read, values, labels):
    table = read(beside(values, labels=labels), label="class")
    assert table.features == ["size", "other", "mass"]
    assert set(table.notes) <= {"“other” is in “$”."}


RISING = [100 + row * 5 // 2 for row in ROWS]
SCATTERED = [row * 37 % 101 for row in ROWS]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *[(name, RISING) for name in ("hours studied", "Age", "dose_mg")],
        *[(name, SCATTERED) for name in ("lipid", "HUMID", "AmountPaid", "calls paid")],
        ("age", [20 + row for row in ROWS]),
        ("rain", [f"{number} mm" for number in RISING]),
        ("hours on phone", SCATTERED),
        ("sales to date", [20000 + number for number in SCATTERED]),
        ("revenue", [20010101, 19991201] * 15),
        ("people", [20010100, 19991200] * 15),
        ("legs", [2] * 15 + [4] * 15),
    ],
)
def test_a_true_feature_stays_though_it_looks_like_an_id_a_date_or_the_label(read, name, values):
    table = read(csv_of({name: values, "size": SIZE, "mass": MASS, "class": SORTED}))
    assert table.features == [name, "size", "mass"]


@pytest.mark.parametrize(
    ("name", "values", "note"),
    [
        ("days", [0] * 15 + [9, 4, 70] * 5, "The classes do not overlap in “days”."),
        ("why", ["none"] * 15 + ["cost", "moved"] * 7 + ["cost"], "“why” gives the label away"),
    ],
)
def test_what_may_flatter_the_error_is_pointed_out(read, name, values, note):
    assert read(beside(values, name)).notes[-1].startswith(note)


def test_a_target_that_is_a_measurement_is_not_passed_over(read):
    sizes = [row + 0.5 for row in range(60)]
    with pytest.raises(Refusal, match=r"“target” has 60 different .* cut it into a few ranges"):
        read(csv_of({"site": KIND * 2, "size": SIZE * 2, "target": sizes}))
    notes = read(csv_of({"size": SIZE, "score": [row % 15 for row in ROWS]})).notes
    assert notes[-1].startswith("Each of the 15 numbers in “score” is a class of its own")
