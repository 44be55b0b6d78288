"""A lesson's words beside the model's answers, which come by the page's own requests."""

import json
import re
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "static" / "lessons"
# Not a subscript or a power.
NUMBER = re.compile(r"(?<![\w.^{])([-−]?\d+(?:\.\d+)?)(\\?%)?")


def texts_in(value):
    """Every text of a slide that a student may read."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from texts_in(item)
    elif isinstance(value, dict):
        for key in value.keys() - {"controls", "measure", "given"}:
            yield from texts_in(value[key])


class Step:
    def __init__(self, stored, ask, page):
        self.stored, self._ask, self._page = stored, ask, page
        self.slide = stored["slide"]
        self.question = self.slide.get("question")
        self.words = self.unchecked = "\n".join(texts_in(self.slide))

    def ask(self, kind, edits=None, plot=0, fields=None, **options):
        """About the step's scene, after `edits` to it and with these options set."""
        scene = self.stored | (edits or {}) | {"slide": None}
        line = {"kind": kind, "stored": scene, "plot": plot, "options": options}
        print(json.dumps(line | {"fields": fields or {}}), file=self._page.stdin, flush=True)
        request = json.loads(self._page.stdout.readline())
        return self._ask(request["path"], request["body"])

    def evaluate(self, part, edits=None, **options):
        return self.ask("evaluate", edits, fields={"parts": [part]}, **options)[part]

    def error(self, part="leave_one_out", edits=None, **options):
        return self.evaluate(part, edits, **options)["error"]

    def says(self, phrase, *values):
        """The step holds `phrase`, whose numbers are `values` to the digits that it gives."""
        for (text, percent), value in zip(NUMBER.findall(phrase), values, strict=True):
            digits = len(text.partition(".")[2])
            slack = 0.5 * 10**-digits + 1e-9 if digits or percent else 1e-9
            printed = float(text.replace("−", "-"))
            assert printed == pytest.approx(100 * value if percent else value, abs=slack), phrase
        self.defines(phrase)

    def defines(self, *formulas):
        """The step holds these, whose numbers are part of a definition and no result."""
        for formula in formulas:
            assert formula in self.words
            self.unchecked = self.unchecked.replace(formula, " ")


def steps_of(file, ask, page):
    deck = json.loads((FOLDER / file).read_text(encoding="utf-8"))
    scene = {"format": "boundary-lab-scene", "version": deck["version"]}
    for changes in deck["scenes"]:
        scene = scene | changes
        yield Step(scene, ask, page)
