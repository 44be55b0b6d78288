"""A lesson's words beside the model's answers, which come by the page's own requests."""

import json
import re
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "static" / "lessons"
LABS = sorted(FOLDER.glob("*-write-*.json"))
# Not a subscript or a power.
NUMBER = re.compile(r"(?<![\w.^])(?<![_^]\{)(?<!\^\{-)([-−]?\d+(?:\.\d+)?)(\\?%)?")


def texts_in(value):
    """Every text of a slide that a student may read."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from texts_in(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key not in ("controls", "measure", "given", "code"):
                yield from texts_in(item)


class Page:
    """The page's modules in Node, with their requests passed on to the API."""

    def __init__(self, node, client):
        self._node, self._client = node, client

    def _exchange(self, message):
        print(json.dumps(message), file=self._node.stdin, flush=True)
        return json.loads(self._node.stdout.readline())

    def run(self, name, **job):
        reply = self._exchange({"name": name, **job})
        while "request" in reply:
            path, body = reply["request"]["path"], reply["request"]["body"]
            try:
                response = self._client.post(f"/api/v1/{path}", json=body)
                # After a 409 the page sends its rows again.
                assert response.status_code in (200, 409), response.text
            except Exception:
                # Node still waits for an answer, and would take the next job for it.
                self._exchange(None)
                raise
            reply = self._exchange(response.json())
        assert "error" not in reply, reply["error"]
        return reply["result"]


class Step:
    def __init__(self, stored, page):
        """`stored` is a scene as the page has read it, with every default filled in."""
        self.stored, self._page = stored, page
        self.slide = stored["slide"]
        self.question = self.slide["question"]
        self.words = "\n".join(texts_in(self.slide))
        self._checked = set()

    def scene(self, edits=None):
        """With `edits` to its fields. They may be a question's `given`."""
        edits = dict(edits or {})
        if "classifier" in edits:
            edits["classifiers"] = [edits.pop("classifier"), *self.stored["classifiers"][1:]]
        if "show" in edits:
            edits["show"] = self.stored["show"] | edits["show"]
        if "points" in edits:
            edits.setdefault("held", [False] * len(edits["points"]))
        return self.stored | edits | {"slide": None}

    def ask(self, kind, edits=None, plot=0, fields=None, **options):
        """About the step's scene, after `edits` to it and with these options set."""
        job = {"kind": kind, "plot": plot, "options": options, "fields": fields or {}}
        return self._page.run("ask", stored=self.scene(edits), **job)

    def evaluate(self, part, edits=None, **options):
        return self.ask("evaluate", edits, fields={"parts": [part]}, **options)[part]

    def error(self, part="leave_one_out", edits=None, **options):
        return self.evaluate(part, edits, **options)["error"]

    def measure(self, edits=None, **options):
        """What the question measures, in the step's scene after `edits` and with these options.
        It is a list unless there is exactly one right answer."""
        job = {"question": self.question, "options": options}
        values = self._page.run("measure", stored=self.scene(edits), **job)
        return values[0] if len(values) == 1 else values

    def judge(self, answer):
        """The page's verdict on a typed text or a tapped place: `isRight` and a `hint`."""
        return self._page.run("judge", stored=self.scene(), slide=self.slide, answer=answer)

    def describe(self):
        """The question's `form`, what its answer is `shownBy`, and any `faults`."""
        return self._page.run("describe", stored=self.scene(), slide=self.slide)

    @property
    def like(self):
        """What the page checks its code against."""
        return self._page.run("like", stored=self.scene(), question=self.question)

    @property
    def answer(self):
        """The right choice's text, the stored value, or the measure under the given settings."""
        if choices := self.question["choices"]:
            (right,) = (choice["text"] for choice in choices if choice["right"])
            return right
        if self.question["value"] is not None:
            return self.question["value"]
        return self.measure(self.question["given"])

    @property
    def goal(self):
        """Its one or two bounds, the lower first."""
        return sorted(self.question["goal"].values())

    @property
    def mistakes(self):
        """The wrong answers that have hints of their own."""
        given = self.question["given"]
        return [
            self.measure(given | one["given"]) if one["value"] is None else one["value"]
            for one in self.question["mistakes"]
        ]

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
            for found in re.finditer(re.escape(formula), self.words):
                self._checked.update(range(*found.span()))

    def unchecked(self):
        """The numbers that no test has looked at, each with the words around it."""
        return [
            self.words[max(number.start() - 20, 0) : number.end() + 20]
            for number in NUMBER.finditer(self.words)
            if not self._checked.issuperset(range(*number.span(1)))
        ]


def steps_of(path, page):
    deck = json.loads(path.read_text(encoding="utf-8"))
    header = {"format": "boundary-lab-scene", "version": deck["version"]}
    return [Step(header | scene, page) for scene in page.run("read", stored=deck)]


def regions_of(step, edits=None, **options):
    """How many separate pieces of the view each class has, if it has any."""
    regions = step.ask("regions", edits, **options)["regions"]
    return {name: len(one["coordinates"]) for name, one in regions.items() if one["coordinates"]}
