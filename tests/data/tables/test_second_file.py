"""A second file follows the first one's `source`."""

import json

import pytest

from tests.support.workbooks import workbook

FIRST = "id,passed,hours,member,commuter\n1,0,1.5 h,No,1\n2,1,7.5 h,Yes,0\n3,1,6.5 h,No,0\n"


@pytest.fixture
def follow(client):
    def post(text, **params):
        answer = client.post("/api/v1/import", content=text, params=params).json()
        return answer.get("detail", answer)

    def follow(text, first=FIRST, **params):
        choices = {"label": "passed", "feature": ["hours", "member"]} if first is FIRST else {}
        return post(text, like=json.dumps(post(first, **choices)["source"]), **params)

    return follow


@pytest.mark.parametrize(
    "text",
    [
        "id,passed,hours,member,commuter\n8,1,2 h,Yes,0\n9,0,3 h,yes,\n",
        "commuter,Member,HOURS,passed\n0,Yes,2,1\n1,Yes,3,0\n",
        '\ufeff"hours","member","class"\n2,"Yes","1"\n3,"Yes","0"\n',
        "8,1,2 h,Yes,0\n9,0,3 h,Yes,1\n",
        "1,2,Yes\n0,3,Yes\n",
    ],
)
def test_a_test_file_has_the_same_label_features_and_coding(follow, text):
    table = follow(text)
    assert (table["points"], table["labels"]) == ([[2, "Yes"], [3, "Yes"]], ["1", "0"])


def test_a_new_category_is_kept_and_pointed_out(follow):
    table = follow("passed,hours,member\n0,2,Maybe\n1,,no\n1,3,?\n")
    assert table["points"] == [[2, "Maybe"], [None, "No"], [3, None]]
    assert table["columns"][2]["categories"] == ["No", "Yes", "Maybe"]
    assert any("first file lacks are in 1 row: “Maybe”" in note for note in table["notes"])


@pytest.mark.parametrize("header", ["", "region,doors\n"])
def test_one_row_of_categories_is_read_as_the_first_file_s_were(follow, header):
    first = "region,doors,class\n" + "EU,2,a\nAS,more,b\nNA,4,a\n" * 3
    assert follow(header + "NA,4.0\n", first, labelled=False)["points"] == [["NA", "4"]]
    assert follow(header + "eu,more\n", first, labelled=False)["points"] == [["EU", "more"]]


def test_a_source_with_a_column_of_0_and_1_from_a_stored_scene(client):
    member = {"name": "member", "position": 0, "unit": "", "values": ["No", "Yes"]}
    label = {"name": "passed", "position": 1, "unit": "", "values": None}
    like = json.dumps(
        {"features": [member], "label": label, "width": 2, "decimal": None, "omit": []}
    )
    text = "member,passed\nyes,a\nNo,b\n1,a\nMaybe,b\n"
    table = client.post("/api/v1/import", content=text, params={"like": like}).json()
    assert table["points"] == [[1], [0], [1], [None]]


def test_options_may_come_before_the_file(client):
    def post(preamble, **params):
        params["preamble"] = len(preamble)
        return client.post("/api/v1/import", content=preamble + FIRST, params=params).json()

    table = post('{"label": "member", "drop": ["hours"]}', label="passed")
    assert (table["label"], table["features"]) == ("passed", ["member", "commuter"])
    assert post('{"lable": "member"}')["field"] == "preamble.lable"
    assert post("{")["field"] == "preamble"


@pytest.mark.parametrize(
    "text", ["1.5,2.5\n3.5,4.5\n", "0,1.5,2.5\n1,3.5,4.5\n", ",1.5,2.5\n,3.5,4.5"]
)
def test_made_up_names_are_never_matched(follow, text):
    table = follow(text, "0,1.1,2.1\n1,3.1,4.1\n0,5.1,6.1\n1,7.1,8.1\n", labelled=False)
    assert table["points"] == [[1.5, 2.5], [3.5, 4.5]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hours,member,class\n2,No,0\n3,No,1\n", "label: no column matches “passed”"),
        ("passed,hours,commuter\n0,2,0\n1,3,1\n", "feature: no column matches “member”"),
        ("passed,hours,member\n0,20 min,No\n", "is in “min”, but in the first file it was in “h”"),
        ("passed,hours,member\n0,2,1\n", "“member” has “1”, but in the first file it had “No”"),
        ("passed,hours,member\n0,long,No\n", "“hours” holds no numbers"),
        ("1,2,3,4,5,6.5\n", "no column matches"),
    ],
)
def test_what_does_not_match_is_refused_and_not_guessed(follow, text, cause):
    assert cause in follow(text)


def test_positions_that_could_be_read_two_ways_are_refused(follow):
    first = "id,a,b,class\n1,1.5,2.5,0\n2,3.5,4.5,1\n"
    assert "no column matches “a”" in follow("1,1.5,2.5\n2,3.5,4.5\n", first, labelled=False)


def test_a_label_that_has_moved_is_not_read_as_a_feature(follow):
    first, second = "1.5,2.5,0\n3.5,4.5,1\n", "0,1.1,2.1\n1,3.1,4.1\n"
    assert "no column matches" in follow(second, first, labelled=False)
    table = follow(second, first, label="column 1")
    assert (table["points"], table["labels"]) == ([[1.1, 2.1], [3.1, 4.1]], ["0", "1"])


def test_an_optional_feature_may_be_absent(follow):
    assert follow("passed,hours\n0,2\n", optional=[1])["points"] == [[2, None]]


def test_renamed_features_are_found_under_either_name(follow):
    first, aliases = "1.5,2.5,a\n3.5,4.5,b\n", ["height", "mass"]
    assert follow("mass,height\n2,1\n", first, labelled=False, alias=aliases)["points"] == [[1, 2]]


def test_a_header_of_numbers_and_the_decimal_mark_are_followed(follow):
    first = "2022;2023;class\n1,5;52.000;a\n2,5;61.000;b\n"
    assert follow("2023;2022\n48.000;3\n", first, labelled=False)["points"] == [[3, 48000]]


@pytest.mark.parametrize(
    "first",
    [
        "age,salary,class\n1.5,2.5,0\n3.5,4.5,1\n",
        "1.5,2.5,0\n3.5,4.5,1\n",
    ],
)
@pytest.mark.parametrize("labelled", [True, False])
def test_a_header_with_other_names_needs_the_user_s_word(follow, first, labelled):
    text, points = "sepal,petal,class\n5.1,1.4,0\n6.3,4.9,1\n", [[5.1, 1.4], [6.3, 4.9]]
    assert follow(text, first, labelled=labelled).startswith("by_position: its header has none")
    assert follow(text, first, labelled=labelled, draft=True)["layout"]["other_names"]
    assert follow(text, first, labelled=labelled, by_position=True)["points"] == points
    assert follow(text, first, labelled=labelled, feature=["sepal", "petal"])["points"] == points


def test_so_it_does_for_points_that_came_from_no_file(client):
    def post(text, **params):
        like = json.dumps({"features": [{"name": "x₁"}, {"name": "x₂"}]})
        params |= {"like": like, "labelled": False}
        return client.post("/api/v1/import", content=text, params=params).json()

    assert post("age,salary\n30,2.5\n")["field"] == "by_position"
    assert post("age,salary\n30,2.5\n", by_position=True)["points"] == [[30, 2.5]]
    assert post("x1,x2\n30,2.5\n")["points"] == post("30,2.5\n")["points"] == [[30, 2.5]]


def test_percentages_are_not_mixed_with_the_fractions_that_a_workbook_stores(follow):
    def saved(*rates):
        return workbook(Data=[["rate", "class"], *zip(rates, "ab", strict=True)])

    pasted = "rate\tclass\n5%\ta\n40%\tb\n"
    assert "5% may be 5 or 0.05" in follow(pasted, saved(0.05, 0.4))
    assert "5% may be 5 or 0.05" in follow(saved(0.05, 0.4), pasted)
    assert follow(saved(5, 40), pasted)["points"] == follow(pasted, pasted)["points"] == [[5], [40]]


def test_the_first_file_s_code_for_a_gap_holds_in_one_row(follow):
    first = "x,class\n-999,a\n" + "1.5,a\n2.5,b\n" * 5
    assert follow("x,class\n-999,b\n3,b\n", first)["points"] == [[None], [3]]
    assert follow("x,class\n-999,b\n", first.replace("-999", "2"))["points"] == [[-999]]
