"""From choosing 150 students' files until the page shows their results."""

import csv
import io
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.support.dragging import tab
from benchmarks.support.figures import ms, print_table
from tests.support.browser import Lab, chromium
from tests.support.server import Server
from tests.support.simulated_class import class_files, course_zip

STUDENTS = 150
RUNS = 5
LESSONS = Path(__file__).parents[1] / "static" / "lessons"


def seconds_to_open(browser: Browser, server: Server, paths: list[Path]) -> tuple[float, float]:
    """Until the counts are shown, and until the scenes and named mistakes are too."""
    with tab(browser, server.url) as lab:
        lab.press("Lessons", "Class results")
        with lab.page.expect_file_chooser() as chooser:
            lab.button("Choose files").click()
        started = time.perf_counter()
        chooser.value.set_files(paths)
        lab.page.wait_for_function("() => document.querySelector('.result')")
        counted = time.perf_counter() - started
        lab.page.wait_for_function("() => document.querySelector('.results[aria-busy=false]')")
        whole = time.perf_counter() - started
        assert f"{STUDENTS} students in" in lab.page.locator(".results-head").inner_text()
        return counted, whole


def rows(browser: Browser, server: Server, title: str, lessons: list[str]) -> list[list[object]]:
    with browser.new_context() as context:
        files = class_files(Lab(context.new_page(), server.url).open(), lessons, STUDENTS)
    questions = len(list(csv.reader(io.StringIO(files["Student 1"].decode())))) - 1
    zips = {"all.zip": course_zip(files)}
    found: list[list[object]] = []
    for form, given in ("Loose", {f"{name}.csv": files[name] for name in files}), ("Zipped", zips):
        with TemporaryDirectory() as folder:
            for name, content in given.items():
                Path(folder, name).write_bytes(content)
            paths = sorted(Path(folder).iterdir())
            runs = [seconds_to_open(browser, server, paths) for _ in range(RUNS)]
        found.append(
            [title, questions, form, *(ms(median(one)) for one in zip(*runs, strict=True))]
        )
    return found


def main() -> None:
    course = sorted(path.name for path in LESSONS.glob("*.json"))
    cases = {"One lesson": course[:1], "The whole course": course}
    with Server() as server, chromium() as browser:
        print_table(
            ["Each file has", "Questions", "Files", "Counts", "With scenes and mistakes"],
            (
                row
                for title, lessons in cases.items()
                for row in rows(browser, server, title, lessons)
            ),
        )


if __name__ == "__main__":
    main()
