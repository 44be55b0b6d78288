"""A test with no cases would pass whatever the code did, so it is an error."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LOOPED = "CASES = []\ndef test_each():\n    assert all(CASES)"
PARAMETRIZED = "import pytest\n@pytest.mark.parametrize('case', [])\ndef test_each(case): ..."


@pytest.mark.parametrize(
    ("source", "words"),
    [(LOOPED, "CASES has no cases"), (PARAMETRIZED, "Empty parameter set")],
    ids=["looped", "parametrized"],
)
def test_an_empty_list_of_cases_is_an_error(tmp_path, source, words):
    (tmp_path / "test_it.py").write_text(source)
    command = [sys.executable, "-m", "pytest", "-c", "pyproject.toml", "-p", "tests.conftest"]
    ran = subprocess.run([*command, tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == pytest.ExitCode.INTERRUPTED
    assert words in ran.stdout
