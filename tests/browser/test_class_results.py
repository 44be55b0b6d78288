"""A teacher opens the files that a class has handed in."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.simulated_class import class_files, course_zip, zipped

STORED = Path(__file__).parents[1] / "page" / "questions" / "stored"
RELEASE = (STORED / "deck-answers.csv").read_bytes()


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def choose(lab, button, files):
    with lab.page.expect_file_chooser() as chooser:
        lab.button(button).click()
    given = [{"name": name, "mimeType": "text/csv", "buffer": one} for name, one in files.items()]
    chooser.value.set_files(given)
    return lab.page.locator(".results[aria-busy=false]")


def progress_of(lab):
    return lab.page.evaluate("({...localStorage})")


def test_a_class_in_a_course_site_s_zip(visit):
    lab = visit(**PHONE)
    files = class_files(lab, ["01-voting.json"], 30)
    steps = list(zip(*map(rows_of, files.values()), strict=True))
    before, sent = progress_of(lab), []
    lab.page.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    lab.press("Lessons", "Class results")
    results = choose(lab, "Choose files", {"week.zip": course_zip(files), "notes.pdf": b"%PDF"})
    expect(results).to_contain_text("30 students in 30 files")
    expect(results.locator("summary")).to_have_text("1 file left out")
    expect(results).to_contain_text("This is practice, and no examination")

    cards = results.locator(".result")
    for at, rows in enumerate(steps):
        at_once = sum((row["attempts"], row["right"]) == ("1", "yes") for row in rows)
        expect(cards.nth(at).locator(".outcome-key > *").first).to_have_text(
            f"{at_once} right at once"
        )
    slipped = sum("0.3" in (row["first answer"], row["last answer"]) for row in steps[2])
    named = cards.nth(2).locator("li", has_text="Divide by the number of voters")
    expect(named.locator(".how-many")).to_have_text(f"{slipped} students")
    marks = sum(len({row["first answer"], row["last answer"]} - {""}) for row in steps[0])
    piles = cards.first.locator(".pile").evaluate_all("(all) => all.map((p) => +p.dataset.count)")
    assert sum(piles) == marks
    expect(cards.first.locator(".region")).to_have_count(3)
    assert lab.page.locator("dialog").evaluate("(it) => it.scrollWidth <= it.clientWidth")

    table = rows_of(lab.download("Download the table"))
    assert [row["student"] for row in table] == list(files)
    assert progress_of(lab) == before
    assert [one for one in sent if re.search("Student|ID1X|/import", one)] == []


@pytest.mark.parametrize("name", ["german.csv", "answers.xlsx", "answers.ods", "answers.xls"])
def test_one_file_is_neither_training_data_nor_restored(visit, name):
    lab = visit()
    scene, before, asked = lab.scene, progress_of(lab), len(lab.addresses)
    lab.give((STORED / "saved-again" / name).read_bytes(), name)
    said = "Excel's old format" if name.endswith("xls") else "1 student in 1 file"
    expect(lab.page.locator(".results[aria-busy=false]")).to_contain_text(said)
    assert (lab.scene, progress_of(lab)) == (scene, before)
    assert [one for one in lab.addresses[asked:] if "/import" in one] == []


def test_a_teacher_s_own_deck_and_a_zip_64(visit, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    lab = visit()
    content = zipped({"a.txt": b"x" * 99, "Zoe.zip": zipped({"a.csv": RELEASE})})
    lab.give(content, "all.zip")
    results = lab.page.locator(".results[aria-busy=false]")
    expect(results).to_contain_text("The deck is missing")
    expect(results.locator(".pile")).to_have_count(1)
    expect(results.locator(".point")).to_have_count(0)
    deck = (STORED / "deck.json").read_bytes()
    choose(lab, "Add files", {"deck.json": deck, "all.zip": content})
    expect(results.locator(".point")).to_have_count(len(json.loads(deck)["scenes"][0]["points"]))
    expect(results).not_to_contain_text("The deck is missing")
    expect(results).to_contain_text("1 student in 1 file")
    expect(results.locator(".result").nth(3).locator(".given msqrt")).to_be_visible()
    lab.press("Clear")
    expect(results).to_contain_text("Drop the files")


def test_a_dropped_folder(visit, tmp_path):
    for name in ("Ann", "Bo"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "answers.csv").write_bytes(RELEASE.replace("Zoë".encode(), b""))
    lab = visit()
    session = lab.page.context.new_cdp_session(lab.page)
    data = {"items": [], "files": [str(one) for one in tmp_path.iterdir()], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": data})
    expect(lab.page.locator(".results")).to_contain_text("2 students in 2 files")
    assert [row["student"] for row in rows_of(lab.download("Download the table"))] == ["Ann", "Bo"]


def test_files_have_names_of_their_own_and_join_other_answers_only_on_request(visit):
    def hand_in(choice):
        lab = visit().lesson("01", step=5)
        lab.page.locator(".option").nth(choice).click()
        expect(lab.page.locator(".verdict")).to_be_visible()
        lab.page.locator(".dot").last.click()
        with lab.page.expect_download() as download:
            lab.press("Finish").button("Download as CSV").click()
        return lab, download.value.suggested_filename, Path(download.value.path()).read_bytes()

    (_, name, file), (teacher, other_name, _) = hand_in(2), hand_in(0)
    assert name != other_name
    before = progress_of(teacher)
    teacher.give(file, name)
    teacher.button("Restore these answers as mine").click()
    expect(teacher.page.locator("dialog")).to_contain_text("This file is from another browser")
    assert progress_of(teacher) == before
    teacher.button("It is mine: join them").click()
    expect(teacher.page.locator("dialog")).to_contain_text("Restored 1 answer.")
