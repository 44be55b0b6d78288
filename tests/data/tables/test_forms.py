"""One small table, saved in every way that people save it."""

import json

import pytest

from boundary_lab.refusal import Refusal
from tests.support.workbooks import workbook

CLEAN = "length,width,kind\n1.5,20,Adélie\n-2.25,31,Gentoo\n0.5,44.5,Adélie\n4,57,Gentoo\n"
HEADER, BODY = CLEAN.split("\n", 1)
POINTS = [[1.5, 20], [-2.25, 31], [0.5, 44.5], [4, 57]]
LABELS = ["Adélie", "Gentoo", "Adélie", "Gentoo"]
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def each_row(template):
    return "".join(template.format(*row, line=line or "") + "\n" for line, row in enumerate(ROWS))


FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " "),
    "no-break spaces": CLEAN.replace(",", "\u00a0"),
    "aligned": each_row("{:>8}{:>8}{:>8}"),
    "tabs and spaces": each_row("{} {}\t{}"),
    "doubled tabs": CLEAN.replace(",", "\t").replace("\t31", "\t\t31"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "decimal commas in quotes": each_row('"{}","{}",{}').replace(".", ","),
    "typeset minus": CLEAN.replace("-", "−"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "title": "Penguins\n" + CLEAN,
    "title as wide as the table": "Penguins, Antarctica, winter\n\n" + CLEAN,
    "padded title": "Penguins,,\n,,\n" + CLEAN,
    "details above": "Rows,4\nExported,2020-01-02\n\n" + CLEAN,
    "comment above spaces": "# four birds in all\n" + CLEAN.replace(",", " "),
    "header as a comment": "# " + CLEAN.replace(",", " "),
    "group names": "size,size,\n" + CLEAN,
    "units": f"{HEADER}\ncm,cm,\n{BODY}",
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "empty rows": CLEAN.replace("\n", "\n\n \n,,\n"),
    "stray spaces": CLEAN.replace(",", " , "),
    "space after commas": CLEAN.replace(",", ", "),
    "trailing separators": each_row("{},{},{},"),
    "all in quotes": each_row('"{}","{}","{}"'),
    "label first": each_row("{2},{0},{1}"),
    "pandas index": each_row("{line},{},{},{}"),
    "R row names": each_row('"{line}" {} {} "{}"').removeprefix('"" '),
    "ARFF": "% birds\n@RELATION b\n@attribute 'length' real\n@attribute width NUMERIC\n"
    f"@attribute kind{{Adélie, Gentoo}}\n@data\n{BODY}% end",
    "Orange": f"{HEADER}\nc,continuous,Adélie Gentoo\n,,class\n{BODY}".replace(",", "\t"),
    "single quotes": each_row("'{}','{}','{}'"),
    "JSON lines": "".join(
        json.dumps({"length": length, "width": width, "kind": label}) + "\n"
        for (length, width), label in zip(POINTS, LABELS, strict=True)
    ),
    "Orange under a title": f"Birds\n\n{HEADER}\nc,n,d\n\n,,class\n{BODY}".replace(",", "\t"),
    "Orange with no flags": f"{HEADER}\nc,c,d\n,,\n{BODY}".replace(",", "\t"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_result(read, form):
    table = read(FORMS[form])
    assert (table.points, table.labels) == (POINTS, LABELS)
    assert (table.features, table.label) == (["length", "width"], "kind")


@pytest.mark.parametrize("above", ["", "Penguins\n", "Penguins,,\n\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_no_header(read, above, separator):
    table = read((above + BODY).replace(",", separator))
    assert (table.points, table.labels, table.skipped) == (POINTS, LABELS, [])
    assert (table.features, table.label) == (["column 1", "column 2"], "column 3")


WORDS = [["sky", "wind", "play"]] + [
    [sky, wind, "no" if sky == "wet" else "yes"] for sky in ("dry", "n", "wet") for wind in "cds"
]


@pytest.mark.parametrize("above", ["", "Days\n", "Summer 2020\n\n", "Rows,9\n\n", "Days,,\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("has_header", [True, False])
def test_a_table_with_no_numbers(read, above, separator, has_header):
    text = above + "".join(",".join(row) + "\n" for row in WORDS[not has_header :])
    table = read(text.replace(",", separator))
    assert [
        [*point, label] for point, label in zip(table.points, table.labels, strict=True)
    ] == WORDS[1:]
    assert table.label == ("play" if has_header else "column 3")


def test_a_first_row_with_a_word_among_its_numbers_is_no_header(read):
    table = read("dry,4+,a\n" + "dry,1,a\nwet,2,b\nwet,3,a\n" * 3)
    assert (table.rows[0], table.points[0]) == (1, ["dry", 4])


def test_an_orange_table_of_categories(read):
    table = read(
        "eye\tlens\tage\nd\tsoft hard\td\n\tclass\t\n" + "dry\tsoft\t1\nwet\thard\t2\n" * 2
    )
    assert (table.label, table.points[0], table.columns[2].categories) == (
        "lens",
        ["dry", 1],
        ["1", "2"],
    )


def test_a_no_break_space_may_group_thousands_in_aligned_text(read):
    assert read("pay kind\n1\u00a0234.5 a\n7 b\n").points == [[1234.5], [7]]


def test_aligned_names_may_hold_spaces(read):
    table = read("bill length   mass   kind\n  1.5   20   Little blue\n  2.5   31   King\n")
    assert (table.features, table.labels) == (["bill length", "mass"], ["Little blue", "King"])


@pytest.mark.parametrize(
    ("content", "features"),
    [
        ("2019,2020,class\n1,2,a\n5,4,b\n", ["2019", "2020"]),
        (",0,1,2\n0,1,2,a\n1,5,4,b\n", ["0", "1"]),
        ("Survey\nn,mean size,home town\n1,2,a\n5,4,b\n", ["n", "mean size"]),
        ("x,y,c\n1,2,a,\n5,4,b,\n", ["x", "y"]),
        ("Rows,2,3\n\nc,x,y\na,1,2\nb,5,4\n", ["x", "y"]),
        ('"x"\t"y"\t"c"\n"7"\t1\t2\t"a"\n"3"\t5\t4\t"b"\n', ["x", "y"]),
    ],
)
def test_headers_that_are_easy_to_mistake(read, content, features):
    table = read(content)
    assert (table.features, table.points, table.skipped) == (features, [[1, 2], [5, 4]], [])


def test_a_class_called_target_does_not_make_a_header(read):
    assert read("1.5,target\n2.5,decoy\n3.5,target\n").labels == ["target", "decoy", "target"]


def test_two_titles_above_a_column_called_class_are_not_orange_s_header(read):
    table = read("Field survey,,\nSource: our own,,\n" + CLEAN.replace("kind", "class"))
    assert (table.features, table.points, table.labels) == (["length", "width"], POINTS, LABELS)


def test_a_json_list_may_end_in_a_comma(read):
    assert read('[{"x": 1, "class": "a"},\n{"x": 2, "class": "b"},\n]').points == [[1], [2]]


def test_orange_flags_choose_the_columns(read):
    table = read("a\tb\tc\td\nc\td\tc\td\n\tclass\tmeta\t\n1.5\t1\t7\tu\n2.5\t2\t9\tv\n")
    assert (table.features, table.label, table.labels) == (["a"], "b", ["1", "2"])


def test_arff_quotes_and_missing_values(read):
    table = read(
        "@relation r\n@attribute 'a b' real\n@attribute c {'x, y',NA}\n@data\n"
        "1,'x, y' % first\n?,NA\n3,NA\n4,?\n"
    )
    assert (table.features, table.labels, table.rows) == (["a b"], ["x, y", "NA", "NA"], [5, 6, 7])


def test_workbook_with_a_cover_sheet_a_title_and_numbers_as_text(read):
    data = [["", *point, label] for point, label in zip(POINTS, LABELS, strict=True)]
    data[0][1] = "1,5"
    rows = [[], ["", "Penguins"], ["", *ROWS[0]], *data]
    table = read(workbook(Cover=[["Version", 2]], Data=rows))
    assert (table.points, table.labels, table.rows) == (POINTS, LABELS, [4, 5, 6, 7])
    assert "The table was read from the sheet “Data”." in table.notes


def test_a_workbook_s_numbers_ignore_the_decimal_mark(read):
    table = read(workbook(Data=[["x", "class"], [1.234, 1], ["1,234", 2]]), decimal="comma")
    assert (table.points, table.labels) == ([[1.234], [1.234]], ["1", "2"])


def test_the_numbers_that_pandas_gives_three_columns_are_a_header(read):
    table = read("0,1,2\n0.5,1.25,0.0\n-0.5,2.25,1.0\n1.5,0.25,0.0\n2.5,3.0,1.0\n")
    assert (len(table.points), table.classes) == (4, ["0", "1"])
    assert len(read("0,1,2\n3,4,1\n5,2,2\n6,7,1\n").points) == 4


def test_joined_files_must_have_their_columns_in_one_order(read):
    assert len(read(CLEAN + CLEAN).points) == 8
    with pytest.raises(Refusal, match="line 6 repeats the header in another order"):
        read(CLEAN + each_row("{1},{0},{2}"))


def test_points_that_may_group_thousands_are_not_taken_for_decimals(read):
    table = "rent\tkind\n1.200\ta\n950\tb\n2.400\ta\n870\tb\n"
    with pytest.raises(Refusal, match="1200 with a decimal comma"):
        read(table)
    assert read(table, decimal="comma").points == [[1200], [950], [2400], [870]]
    assert read(table.replace("950", "950.000").replace("870", "870.000")).points[0] == [1.2]
