"""Every lesson of the course, done on a phone. test_labs.py does those that need the engine."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.lessons import FOLDER, LABS
from tests.support.student import Student

FILES = sorted(path.name for path in FOLDER.glob("*.json") if path not in LABS)
# The static site starts its engine once for each group.
GROUPS = [FILES[start : start + 6] for start in range(0, len(FILES), 6)]


@pytest.mark.long
@pytest.mark.parametrize("files", GROUPS, ids=lambda files: files[0][:2])
def test_every_lesson(visit, files):
    lab = visit(**PHONE).lesson(files[0])
    student = Student(lab)
    for file in files:
        if file != files[0]:
            with lab.loading():
                lab.page.get_by_role("button", name="Next lesson").click()
        try:
            student.do_lesson()
        except AssertionError as error:
            error.add_note(f"In {file}")
            raise
    lab.button("All lessons").click()
    ticked = lab.page.locator(".lesson-tile:has(.tick[data-done])")
    expect(ticked).to_have_count(len(files))
    assert ticked.evaluate_all("(tiles) => tiles.map((tile) => tile.dataset.file)") == files
