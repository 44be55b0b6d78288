"""The files of a made-up class, and a zip of them as a course site makes it."""

import io
import zipfile
from pathlib import Path

SIMULATE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").rstrip(";\n")


def class_files(lab, lessons, size):
    """Each student's file, under their name."""
    asked = {"lessons": lessons, "size": size}
    files = lab.module("main.js", f"({SIMULATE})(main, argument)", asked)
    return {name: text.encode("utf-8-sig") for name, text in files}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, file in files.items():
            archive.writestr(path, file)
    return content.getvalue()


def course_zip(files):
    """A folder for each student, with the same name for each file, as zipped again on a Mac."""
    paths = {
        f"{name}_{1000 + at}_assignsubmission_file_/answers.csv": file
        for at, (name, file) in enumerate(files.items())
    }
    return zipped(paths | {f"__MACOSX/{path}": b"\0\5\26\7" for path in paths})
