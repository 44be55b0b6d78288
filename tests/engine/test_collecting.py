"""The engine's Python is newer than the tests', and collects garbage in another way."""

import subprocess
from pathlib import Path

import pytest

SCRIPT = """
import gc, sys
from boundary_lab.models import KNeighborsClassifier

class InACycle(KNeighborsClassifier):
    def _fit(self, X, y):
        # As a kept traceback does, this leaves the copy that is fitted to the collector.
        frame = sys._getframe()
        super()._fit(X, y)

model = InACycle(k=1).fit([[0], [1]], ["A", "B"])
gc.collect()
print(*model.predict([[0.9]]))
"""


@pytest.mark.long
def test_a_fit_outlives_the_copy_that_made_it(tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    command = [Path(__file__).parents[2] / "scripts" / "engine-python", script]
    assert subprocess.check_output(command, text=True).strip() == "B"
