"""Published files, which are kept beside the repository and not in it."""

import json
from collections import Counter
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[4] / "shared" / "data" / "files"
if not FOLDER.is_dir():
    pytest.skip("../shared/data/files is absent", allow_module_level=True)
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["file"])
def test_a_real_file_needs_no_options(read, expected):
    table = read((FOLDER / expected["file"]).read_bytes())
    assert len(table.features) == expected["features"]
    assert table.points[0] == expected["first_point"]
    assert Counter(table.labels) == expected["classes"]
