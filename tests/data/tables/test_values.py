"""Numbers, labels and skipped rows."""

import pytest

from boundary_lab.refusal import Refusal


def one_feature(cells, separator="\t"):
    return f"x{separator}kind\n" + "".join(f"{cell}{separator}a\n" for cell in cells)


@pytest.mark.parametrize(
    ("cells", "decimal", "values"),
    [
        ([".28", "1e-7", "+3", "2,5E3"], None, [0.28, 1e-7, 3, 2500]),
        (["1.234", "2.345"], None, [1.234, 2.345]),
        (["1,234", "0,5"], None, [1.234, 0.5]),
        (["1,234", "0.5"], None, [1234, 0.5]),
        (["1.234", "1.234,5"], None, [1234, 1234.5]),
        (["1,234", "1,234,567"], None, [1234, 1234567]),
        (["1 234,5", "1'234.5"], None, [1234.5, 1234.5]),
        (["－１．５", "1\u00a0234"], None, [-1.5, 1234]),
        (["1,234"], "point", [1234]),
        (["1,234", "1.234"], "comma", [1.234, 1234]),
    ],
)
def test_number_forms(read, cells, decimal, values):
    assert read(one_feature(cells), decimal=decimal).points == [[value] for value in values]


@pytest.mark.parametrize(("cell", "separator"), [("1,234", "\t"), ("52.000", ";")])
def test_an_ambiguous_number_is_named_with_its_line_and_the_fix(read, cell, separator):
    with pytest.raises(Refusal, match=f"decimal: “{cell}” in “x” on line 3 .* set decimal"):
        read(one_feature(["7", cell], separator))


def test_another_feature_can_settle_the_decimal_mark(read):
    table = read("age;pay;class\n34,5;52.000;a\n41;61.500;b\n")
    assert table.points == [[34.5, 52000], [41, 61500]]
    assert any("“52.000” in “pay” was read as 52000" in note for note in table.notes)


@pytest.mark.parametrize(
    ("cell", "value"),
    [(cell, None) for cell in ["", "NA", "nan", "?", "-", "#N/A", "None", "unknown"]]
    + [(cell, None) for cell in ["abc", "inf", "1e999", "1_0", "1.2.3"]]
    + [("4+", 4), ("<5", 5), (">= 0,5", 0.5)],
)
@pytest.mark.parametrize("position", [0, 2])
def test_a_cell_that_is_no_number_keeps_its_row_and_has_a_note(read, cell, value, position):
    cells = ["1", "2", "3"]
    cells.insert(position, cell)
    table = read(one_feature(cells))
    assert table.points.pop(position) == [value]
    assert (table.points, table.skipped) == ([[1], [2], [3]], [])
    assert table.columns[0].gaps == (value is None)
    assert not cell or any(f"“{cell}”" in note for note in table.notes)


def test_a_bound_follows_the_decimal_mark_and_the_unit(read):
    table = read(one_feature(["$5.50", "$1,200", ">$2,000", "$7", "$8"]))
    assert table.points[:3] == [[5.5], [1200], [2000]]


def test_a_word_that_recurs_among_levels_is_a_level(read):
    table = read(one_feature(["1", "2", "3"] * 6 + ["many"] * 3), label="kind")
    assert table.columns[0].categories == ["1", "2", "3", "many"]
    assert table.points[0] == ["1"]


def test_a_word_that_recurs_among_measurements_is_a_gap(read):
    table = read(one_feature([f"{row}.5" for row in range(12)] + ["refused"] * 8))
    assert (table.columns[0].type, table.columns[0].gaps) == ("number", 8)


@pytest.mark.parametrize(
    ("cells", "categories", "gaps"),
    [
        (["yes", " yes", "yes ", "no", "No", "NO", "no"], ["no", "yes"], 0),
        (["New York", "New  York", "New York", "Oslo"], ["New York", "Oslo"], 0),
        (["male", "Male", "female", "Female"], ["female", "male"], 0),
        (["AA", "Aa", "aa"], ["AA", "Aa", "aa"], 0),
        (["AABB", "AaBb", "aabb", "AAbb"], ["AABB", "AAbb", "AaBb", "aabb"], 0),
        (
            ["red", "blue"] * 4 + ["", "?", "NA", "n/a", "NULL", "Null", "-", "."],
            ["blue", "red"],
            8,
        ),
        (["None", "Mild", "Unknown"], ["Mild", "None", "Unknown"], 0),
        (["EU", "AS", "NA", ""], ["AS", "EU", "NA"], 1),
        (["NO", "SI", "NA"], ["NO", "SI"], 1),
        (["Y", "N", "NA"], ["N", "Y"], 1),
        (["Na", "K"], ["K", "Na"], 0),
        (['"NA"', '"Europe"', "NA", '"?"'], ["Europe", "NA"], 2),
        (["+", "-", "?"], ["+", "-"], 1),
    ],
)
def test_categories_and_gaps(read, cells, categories, gaps):
    table = read(one_feature(cells * 3), label="kind")
    assert (table.columns[0].categories, table.columns[0].gaps) == (categories, 3 * gaps)
    assert {point[0] for point in table.points} - {None} == set(categories)


def test_a_mark_that_is_read_as_a_gap_is_named(read):
    table = read(one_feature(["Gd", "TA", "NA"] * 2), label="kind")
    assert table.notes == ["“NA” was read as a gap in “x”."]


def test_a_skipped_row_adds_no_category(read):
    table = read("sky,x,class\n" + "dry,1,a\nwet,2,b\n" * 3 + "sky,x,class\nTotal,9,\n")
    assert table.columns[0].categories == ["dry", "wet"]
    assert [skip.reason for skip in table.skipped] == [
        "it repeats the header",
        "“class” is missing",
    ]


@pytest.mark.parametrize("last", ["Total,24,2.4,8", ",24,,8", "Total,24,2.4,all"])
def test_a_row_of_totals_is_no_point(read, last):
    rows = "sky,x,y,class\n" + "dry,1,0.1,0\nwet,2,0.2,1\nwet,1,0.1,0\ndry,2,0.2,1\n" * 4
    table = read(f"{rows}{last}\n", label="class")
    assert (table.classes, table.columns[0].categories) == (["0", "1"], ["dry", "wet"])
    assert [(skip.row, skip.reason) for skip in table.skipped] == [
        (18, "it is the total of the rows above")
    ]
    assert not read(f"{rows}dry,24,2.4,1\n", label="class").skipped
    assert not read(f"{rows}dry,24,0.3,8\n", label="class").skipped


def test_a_footer_is_no_class_and_a_short_row_is_pointed_out(read):
    table = read("class,x,y\na,1,2\nb,3,4\na,,\nb,5\nSource: survey\n", numbers=["y"])
    assert table.points == [[1, 2], [3, 4], [None, None], [5, None]]
    assert [(skip.row, skip.reason) for skip in table.skipped] == [
        (6, "it has no value for any feature")
    ]
    assert table.notes == [
        "The last cells are absent in 1 row, from line 5, and were read as gaps."
    ]


def test_one_class_with_whole_numbers_keeps_its_features(read):
    table = read("age,rooms,city\n31,2,Oslo\n45,3,Oslo\n52,4,Oslo\n")
    assert (table.features, table.classes) == (["age", "rooms"], ["Oslo"])


def test_lines_are_the_file_s_own(read):
    table = read('Title\n\nx,class,note\n1,a,"two\nlines"\n\n2,NA,ok\n3,b,NA\n4,b\n5,a,b,c\n')
    assert (table.points, table.rows) == ([[1], [3], [4]], [4, 8, 9])
    assert [(skip.row, skip.reason) for skip in table.skipped] == [
        (7, "“class” is missing"),
        (10, "the table has 3 columns, but this row has 4"),
    ]


def test_a_gap_between_tabs_is_a_missing_value(read):
    table = read("1.5\t2\ta\n2.5\t\tb\n3.5\t4\tb\n")
    assert table.points == [[1.5, 2], [2.5, None], [3.5, 4]]


def test_a_short_aligned_row_does_not_slide_left(read):
    table = read("class x y\na 1 2\nb   3\nb 4 5\n", features=["x"])
    assert (table.points, [skip.row for skip in table.skipped]) == ([[1], [4]], [3])


def test_labels_that_differ_in_case_or_spaces_are_one_class(read):
    table = read("x,class\n1,CAFÉ\n2,café\n3, café \n4,cafe\u0301\n5,tea\n")
    assert (table.labels, table.classes) == (["café"] * 4 + ["tea"], ["café", "tea"])
    assert any("“CAFÉ”" in note and "one class" in note for note in table.notes)


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["1.0", "2.000e+00", "1"], ["1", "2", "1"]),
        (["1.0", "1.5", "01"], ["1.0", "1.5", "01"]),
        (["None", "Na", "-", "NA", "?"], ["None", "Na", "-"]),
    ],
)
def test_label_text(read, cells, labels):
    assert read("x,class\n" + "".join(f"0.5,{cell}\n" for cell in cells)).labels == labels


def test_quotes_around_every_cell_do_not_make_na_a_class(read):
    assert read('"x","class"\n"1","a"\n"2","NA"\n').labels == ["a"]


def test_a_lone_label_among_large_classes_is_pointed_out(read):
    notes = read("x,class\n" + "1,a\n2,b\n" * 8 + "9,Total\n").notes
    assert notes == ["The class “Total” has only one row, on line 18."]


@pytest.mark.parametrize(
    "cells",
    [
        ["12.5", "(5)", "(1,234.50)", "(0.25)"],
        ["$12.50", "($5.00)", "$(1,234.50)", "$ (0.25)"],
        ["12,5", "(5)", "(1.234,5)", "(0,25)"],
    ],
)
def test_an_accountant_s_brackets_are_a_minus(read, cells):
    rows = [f"{cell}\t{row}.5\t({row % 2 + 1})\n" for row, cell in enumerate(cells)]
    table = read("profit\tsize\tclass\n" + "".join(rows))
    assert [point[0] for point in table.points] == [12.5, -5, -1234.5, -0.25]
    assert table.classes == ["(1)", "(2)"]


def test_brackets_around_every_cell_are_no_minus(read):
    assert read("place\tsize\tclass\n(3,4)\t1.5\ta\n(5,6)\t2.5\tb\n").features == ["size"]


def test_json_as_python_and_powershell_write_it(read):
    text = '[{"x": 1.5, "class": "é"}, {"x": NaN, "class": "b"}, {"x": 2, "class": NaN},\n'
    text += '{"x": -Infinity, "class": "b"}, {"x": 3, "class": "b"}]'
    for encoding in ("utf-8", "utf-16"):
        table = read(text.encode(encoding))
        assert (table.points, table.labels) == ([[1.5], [None], [None], [3]], ["é", *"bbb"])
        assert [skip.row for skip in table.skipped] == [3]


def test_means_and_the_rows_below_them_are_no_points(read):
    rows = "kind,x,y\n" + "a,1,10\nb,2,25\nb,2,30\n" * 12
    table = read(f"{rows}Mean,1.67,22\nSD,0.48,8.6\na,1,12\n")
    assert (table.classes, len(table.points)) == (["a", "b"], 37)
    assert [(skip.row, skip.reason) for skip in table.skipped] == [
        (38, "it is the mean of the rows above"),
        (39, "it follows a row of means"),
    ]
    assert read(f"{rows}Total,60,780\nAverage,1.7,21.7\n").classes == ["a", "b"]
    assert read(f"{rows}c,1.67,23\n").classes == ["a", "b", "c"]
    assert read(f"{rows}c,2,22\nc,3,40\n").skipped == []


@pytest.mark.parametrize(
    ("usual", "odd", "is_gap"),
    [
        ([20.5, 31.0], [-999], True),
        ([-4.5, 3.0], [-99.9], True),
        ([900, 52000], [-9999], True),
        ([1, 5], [99, 99], True),
        ([20, 80], [999, 999], True),
        ([20, 80], [999], False),
        ([20, 80], [99, 99], False),
        ([-80, 60], [-99], False),
        ([0, 27], [999] * 40, False),
    ],
)
def test_nines_far_from_the_other_numbers_are_gaps(read, usual, odd, is_gap):
    content = one_feature(odd + usual * 10)
    table = read(content)
    assert (
        table.points == [[None if is_gap else one] for one in odd] + [[one] for one in usual] * 10
    )
    assert any(f"{odd[0]} looks like a code" in note for note in table.notes) == is_gap
    assert read(content, numbers=["x"]).points == table.points
    kept = read(content, nines=["x"])
    assert (kept.points[0], kept.source.features[0].gap_code) == ([odd[0]], None)
    assert kept.columns[0].gap_code == table.columns[0].gap_code == (odd[0] if is_gap else None)


@pytest.mark.parametrize(
    ("name", "cells", "first"),
    [
        ("unit price", [999, 20, 80], 999),
        ("rent", ["$999", "$20", "$80"], 999),
        ("score", [99, 41, 48], 99),
        ("score", [99, 1, 5], None),
        ("score", [999, 41, 48], None),
        ("price", [-999, 20, 80], None),
    ],
)
def test_nines_are_ordinary_among_prices_and_scores(read, name, cells, first):
    content = f"{name},class\n" + "".join(f"{cell},a\n" for cell in cells * 6)
    assert read(content).points[0] == [first]
