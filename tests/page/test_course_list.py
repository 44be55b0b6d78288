"""The list of lessons, and their thumbnails."""

import json

import numpy as np
import pytest

from boundary_lab.api.catalogue import lessons_in
from scripts.building.thumbnails import FILE, SIZE, thumbnails

STALE = "Run scripts/draw-thumbnails"


def test_a_teacher_s_files_are_listed_whatever_they_hold(tmp_path):
    files = {
        "a deck.json": '\ufeff{"title": "A deck", "scenes": []}',
        "b.json": '{"title": "Its data", "lesson": {"title": "An old lesson"}}',
        "c.json": '{"title": "Its data", "deck": {"title": "A scene with its deck"}}',
        "d.json": '{"title": "A plain scene", "lesson": null}',
        "e-cut-short.json": '{"title": "A de',
        "f-list.json": "[]",
        "g-untitled.json": '{"title": 7}',
        "notes.txt": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert [lesson["title"] for lesson in lessons_in(tmp_path)] == [
        *("A deck", "An old lesson", "A scene with its deck", "A plain scene"),
        *("e-cut-short", "f-list", "g-untitled"),
    ]


def moments(drawn):
    """Each class's share of the view, and where that lies. Vertices differ between machines."""
    found = {}
    for name, region in drawn.get("regions", {}).items():
        for ring in (ring for rings in region["coordinates"] for ring in rings):
            start = np.array(ring) / SIZE
            end = np.roll(start, -1, axis=0)
            areas = (start[:, 0] * end[:, 1] - start[:, 1] * end[:, 0]) / 2
            found[name] = found.get(name, 0) + np.array([areas.sum(), *areas @ (start + end) / 3])
    ends = [one["high"] / SIZE for one in drawn.get("intervals", [])]
    return [*ends, *(value for name in sorted(found) for value in found[name])]


def test_the_thumbnails_are_those_of_the_lessons_as_they_are():
    stored, fresh = json.loads(FILE.read_bytes()), thumbnails()
    assert list(stored) == list(fresh), STALE
    for file, one in fresh.items():
        assert stored[file]["scene"] == one["scene"], f"{STALE}: {file}"
        before, now = (moments(each.get("map", {})) for each in (stored[file], one))
        assert before == pytest.approx(now, abs=0.005), f"{STALE}: {file}"
