"""Compares the figures that look current on the page with the API's for the same scene.

The requests are built here from the scene's documented format, with none of the page's code.
"""

import html
import json
import math
import re
from collections import Counter
from copy import copy

import numpy as np

from boundary_lab.api.schemas.planes import PlaneChoice
from boundary_lab.features.table import Column

# One snapshot of the scene and of every figure that is not marked as out of date. `argument` holds
# places on a plot, as shares of its axes.
SNAPSHOT = """(async () => {
  await new Promise(requestAnimationFrame);
  const isCurrent = (element) => !element.closest("[data-stale]");
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const texts = (selector, root) => all(selector, root).filter(isCurrent).map((e) => e.textContent);
  const cell = (element) => (element.querySelector("[data-stale]") ? "…" : element.textContent);
  const table = (label) =>
    all(`#working [aria-label="${label}"] tr`).filter(isCurrent)
      .map((row) => all("th, td", row).map(cell));
  const chart = (label) => all(`#working .chart[aria-label^="${label}"]`).filter(isCurrent)[0];
  const curves = (label) => chart(label)?.data?.map(({ y }) => y) ?? null;
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  const regions = (figure) => {
    const traces = figure.data?.filter(({ meta }) => meta === "region") ?? [];
    // In a gesture the regions are sketched, and Plotly still has those from before it.
    if (figure.querySelector(".sketch")) return null;
    if (!isCurrent(figure) || !traces.some(({ x }) => x.length)) return null;
    const view = [figure.layout.xaxis.range, figure.layout.yaxis.range];
    const scaled = (value, [low, high]) => (1000 * (value - low)) / (high - low);
    const paths = traces.map(({ x, y }) => {
      const path = new Path2D();
      x.forEach((_, at) => {
        if (!Number.isFinite(x[at])) return;
        const draw = Number.isFinite(x[at - 1]) ? "lineTo" : "moveTo";
        path[draw](scaled(x[at], view[0]), scaled(y[at], view[1]));
      });
      return path;
    });
    const names = argument.map(([x, y]) => traces.filter((_, at) =>
      canvas.isPointInPath(paths[at], 1000 * x, 1000 * y, "evenodd")).map(({ name }) => name));
    const refits = figure.data.find(({ meta }) => meta === "refits")?.x.filter(Number.isFinite);
    return { view, names, refits: refits ?? null };
  };
  return JSON.stringify({
    scene: it.store.scene,
    chosen: it.ui.plot,
    verdict: texts(".verdict strong bdi")[0] ?? null,
    rejects: texts(".verdict > strong:not(:has(bdi))").length > 0,
    why: table("The working for each class"),
    errors: table("Errors"),
    compared: table("Errors side by side"),
    status: texts("#summary > *").join(""),
    captions: all("figcaption > .soft").map((one) => isCurrent(one) && one.firstChild?.title
      && [one.firstChild.title, ...texts("span", one)]),
    swept: all(".sweep [role=slider]").filter(isCurrent)[0]?.ariaValueText ?? "",
    folds: curves("The error on each fold"),
    sizes: curves("Error against the number"),
    split: table("Bias and variance"),
    regions: all(".plot .figure").map(regions),
  });
})()"""

PLACES = np.random.default_rng(1).uniform(0.03, 0.97, (30, 2))
# A place counts only if the API gives these neighbours its label too, as tracing is approximate.
NEARBY = 0.006 * np.array([[0, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]])

PARTS = {
    "training": "training",
    "on the points": "training",
    "leave-one-out": "leave_one_out",
    "hold-out": "test",
    "held-out": "test",
    "test file": "test",
    "by integration": "theoretical",
}
# What stands in for a figure that is awaited, or does not apply.
NO_FIGURE = ("", "…", "–")
WITH_TRUTH = {"theoretical", "bias_variance"}


def agrees(text, value, digits):
    """Whether `text` is `value` as a percentage to one decimal or more, or to so many digits."""
    text = text.replace("−", "-")
    if text[0] in "<>":
        return (100 * value - float(text[1:-1])) * (1 if text[0] == ">" else -1) >= 0
    if text.endswith("%"):
        decimals = max(len(text[:-1].partition(".")[2]), 1)
        return abs(float(text[:-1]) - 100 * value) < 0.501 * 10**-decimals
    if text.endswith("∞") or value is None:
        return text.endswith("∞") and value is None
    plain = text.replace("×10", "e").translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    return math.isclose(float(plain), value, rel_tol=5.1 * 10**-digits, abs_tol=1e-12)


class Model:
    """The API's answers for one plot of a scene."""

    def __init__(self, post, specs, scene, plot):
        self.post, self.specs, self.scene = post, specs, scene
        self.names = names = [one["name"] for one in scene["classes"]]
        self.sliced = scene["slice"] is not None and len(scene["axes"]) < len(scene["features"])
        self.plane = scene["plane"]
        is_whole = self.plane or self.sliced or len(scene["axes"]) == len(scene["features"])
        self.features = list(range(len(scene["features"]))) if is_whole else scene["axes"]
        self.body = self.rows(names, held=False)
        self.counts = Counter(self.body["labels"])
        truth = {name: one for name, one in zip(names, scene["truth"] or [], strict=False) if one}
        self.truth = truth if all(name in truth for name in self.counts) else {}
        self.body["classifier"] = self.classifier(scene["classifiers"][plot])

    def stated(self, with_truth):
        """The priors, the loss and, if they are wanted, the distributions."""
        scene, truth = self.scene, self.truth if with_truth else {}
        known = {*self.counts, *truth}

        def by_name(values):
            return {name: v for name, v in zip(self.names, values, strict=True) if name in known}

        fields = {
            "truth": {name: self.marginal(one) for name, one in truth.items()},
            "priors": by_name(scene["priors"]) if scene["priors"] else None,
            "loss": by_name([by_name(row) for row in scene["loss"]]) if scene["loss"] else None,
        }
        return {key: value for key, value in fields.items() if value} | {"reject": scene["reject"]}

    def rows(self, names, held):
        scene = self.scene
        chosen = [
            (point, self.names[label])
            for point, label, out in zip(
                scene["points"], scene["labels"], scene["held"], strict=True
            )
            if out == held and self.names[label] in names
        ]
        return {
            "points": [[point[at] for at in self.features] for point, _ in chosen],
            "labels": [name for _, name in chosen],
        }

    def marginal(self, distribution):
        components = [
            {
                "weight": one["weight"],
                "mean": [one["mean"][at] for at in self.features],
                "covariance": np.array(one["covariance"], dtype=float)[
                    np.ix_(self.features, self.features)
                ].tolist(),
            }
            for one in distribution["components"]
        ]
        return {"prior": distribution["prior"], "components": components}

    def classifier(self, stored):
        entries = self.specs[stored["type"]]["options"]
        options = {
            one["name"]: one["schema"].get("default") if one["start"] is None else one["start"]
            for one in entries
        } | stored["options"].get(stored["type"], {})
        sent = {"type": stored["type"]}
        for one in entries:
            value = options[one["name"]]
            if one["at_most_points"] and isinstance(value, int):
                value = min(value, self.counts.total())
            if all(options[name] in own for name, own in (one["only_if"] or {}).items()):
                sent[one["name"]] = value
        return sent

    def trained_to_end(self):
        finished, options = copy(self), self.body["classifier"]
        if options.get("steps") is not None:
            finished.body = self.body | {"classifier": options | {"steps": 10**9}}
        return finished

    def row_at(self, place):
        """From a place along the axes to a row of the model's features."""
        if self.plane:
            columns = [Column(name, None) for name in self.scene["features"]]
            plane = PlaneChoice(**self.plane)._rebuilt(columns, np.zeros(len(columns)))
            return plane.rows(np.array([place]))[0].tolist()
        values = dict(enumerate(self.scene["slice"] or [])) | dict(
            zip(self.scene["axes"], place, strict=False)
        )
        return [float(values[at]) for at in self.features]

    def ask(self, endpoint, **fields):
        with_truth = (
            self.specs[self.body["classifier"]["type"]]["from_truth"]
            or endpoint == "refits"
            or WITH_TRUTH & {*fields.get("parts", [])}
        )
        return self.post(endpoint, self.body | self.stated(with_truth) | fields)

    def part(self, name, **fields):
        test = self.rows(self.counts, held=True)
        fields = (
            {"folds": self.scene["folds"]} | ({"test": test} if test["points"] else {}) | fields
        )
        fields = {"parts": [name]} | fields
        answer = self.ask("evaluate", **fields)
        while not (found := answer[name]) and answer["resume"]:
            answer = self.ask("evaluate", **fields, resume=answer["resume"])
        assert found, f"the page shows {name}, and the API has none"
        return found

    def titled(self, title):
        """The outcomes that the page gives under this title, if it is one of those."""
        if folds := re.fullmatch(r"(\d+)-fold", title):
            return self.part("cross_validation", folds=int(folds[1]))
        return self.part(PARTS[title.lower()]) if title.lower() in PARTS else None


class Figures:
    def __init__(self, lab):
        self.lab = lab
        self.answers = {}
        specs = lab.module("scene/catalogue.js", "it.catalogue.classifiers")
        self.specs = {spec["type"]: spec for spec in specs}
        # How many figures of each kind were compared.
        self.compared = Counter()

    def post(self, endpoint, body):
        key = json.dumps([endpoint, body])
        if key not in self.answers:
            address = f"{self.lab.url}/api/v1/{endpoint}"
            response = self.lab.page.request.post(address, data=body, timeout=120_000)
            assert response.ok, f"the page shows what the API refuses: {response.text()}"
            self.answers[key] = response.json()
        return self.answers[key]

    def check(self):
        seen = json.loads(self.lab.module("state/state.js", SNAPSHOT, PLACES.tolist()))
        scene = seen["scene"]
        models = [
            Model(self.post, self.specs, scene, plot) for plot in range(len(scene["classifiers"]))
        ]
        model = models[seen["chosen"]]
        if seen["verdict"] is not None or seen["rejects"]:
            self.check_why(model, seen["verdict"], seen["why"])
        self.check_status(model, seen["status"])
        for title, *cells in seen["errors"][1:]:
            for text, heading in zip(cells, seen["errors"][0][1:], strict=True):
                if heading != "Baseline":
                    self.check_figure("errors", text, model, title, heading.lower())
                elif text not in NO_FIGURE:
                    on = "test" if PARTS.get(title.lower()) == "test" else "training"
                    self.compare("baseline", text, model.part("baseline", parts=[on])[on], 4)
        for title, *cells in seen["compared"][1:]:
            for text, each in zip(cells, models, strict=True):
                self.check_figure("errors", text, each, title)
        for caption, each in zip(seen["captions"], models, strict=False):
            if caption:
                title, *figures = caption
                assert len(figures) == 1 + (scene["reject"] is not None)
                for text, measure in map(str.split, figures):
                    self.check_figure("caption", text, each, title.removesuffix(" error"), measure)
        self.check_validation(model, seen)
        for drawn, each in zip(seen["regions"], models, strict=True):
            if drawn:
                self.check_regions(each, drawn["view"], drawn["names"])
                if drawn["refits"] is not None:
                    self.check_refits(each, drawn["view"], drawn["refits"])

    def check_figure(self, kind, text, model, title, measure="error"):
        if text not in NO_FIGURE and (outcomes := model.titled(title)):
            self.compare(kind, text, outcomes[measure], 4)

    def check_status(self, model, status):
        status = status.replace("error on the points", "· on the points error")
        status = status.replace("probability of error", "· by integration error")
        for title, text in re.findall(r"· ([^·]+) error (\S+?%)", status):
            self.check_figure("status", text, model, title)
        for title, text in re.findall(r"· ([^·]+) error \S+ · (\S+) rejected", status):
            self.check_figure("status", text, model, title, "rejected")

    def check_validation(self, model, seen):
        rejects = model.scene["reject"] is not None
        finished = model.trained_to_end()
        if at_option := re.search(r": (\S+) (\S+)$", seen["swept"]):
            title, text = at_option.groups()
            self.compare("sweep", text, finished.titled(title)["risk" if rejects else "error"], 4)
        if seen["folds"]:
            self.equal("folds", seen["folds"][0], model.part("cross_validation")["errors"])
        if seen["sizes"]:
            found = finished.part("learning_curve")
            found = found["risk"] if rejects else found
            curves = [found[name] for name in ("training", "test", "validated") if found[name]]
            self.equal("learning curve", seen["sizes"][: len(curves)], curves)
        for (_, text), name in zip(
            seen["split"][1:], ["bayes", "bias", "variance", "error"], strict=False
        ):
            self.compare("split", text, round(model.part("bias_variance")[name], 4), 4)

    def check_refits(self, model, view, drawn):
        axes = model.scene["axes"]
        where = {"axes": [model.features.index(axis) for axis in axes]}
        if model.sliced:
            where["at"] = model.scene["slice"]
        if model.plane:
            where = {"plane": model.plane}
        refits = model.ask("refits", view=dict(zip("xy"[: len(axes)], view, strict=False)), **where)
        across = [x for one in refits["refits"] for x in one.get("thresholds", []) for _ in "ab"]
        for border in (border for one in refits["refits"] for border in one.get("borders", [])):
            across += [x for x, _ in border["path"]]
        self.equal("refits", drawn, across)

    def equal(self, kind, shown, expected):
        assert shown == expected, f"{kind}: the page has {shown}, and the API {expected}"
        self.compared[kind] += 1

    def compare(self, kind, text, value, digits):
        assert agrees(text, value, digits), f"{kind}: the page has {text}, and the API {value}"
        self.compared[kind] += 1

    def check_why(self, model, verdict, table):
        scene = model.scene
        assert scene["query"], "verdict: the scene has no test point"
        place = [scene["query"][at] for at in scene["axes"]]
        answer = model.ask("explain", query=scene["query"] if model.plane else model.row_at(place))
        label = answer["label"]
        assert verdict == label, f"verdict: the page has {verdict}, and the API {label}"
        self.compared["verdict"] += 1
        if not table and "why:verdict" in ((scene["slide"] or {}).get("controls") or []):
            return
        classes = [name for name in model.names if name in answer["classes"]]
        if len(classes) > 3:  # a row for each, with the decided one on top
            classes.sort(key=lambda name: name != label)
            *table, (title, *figures) = table
            rest = [name for name in classes if name not in [row[0] for row in table]]
            assert title == (f"{len(rest)} others" if len(rest) > 1 else rest[0])
            classes.sort(key=lambda name: name in rest)
            table = zip(*table, *([name, *figures] for name in rest), strict=True)
        rows = {title: cells for title, *cells in table}
        assert rows[""] == classes, f"verdict: the page has {rows['']}, and the API {classes}"
        fields = {"Posterior": "posteriors"}
        if scene["reject"] is not None or "Conditional risk" in rows:
            fields["Conditional risk"] = "risks"
        for title, field in (fields if answer["posteriors"] else {"Score": "scores"}).items():
            for name, text in zip(rows[""], rows[title], strict=True):
                self.compare(field, text, answer[field][answer["classes"].index(name)], 4)

    def check_regions(self, model, view, names):
        low, high = np.transpose(view)
        places = low + (PLACES[:, None] + NEARBY) * (high - low)
        queries = [model.row_at(place) for place in places.reshape(-1, 2)]
        labels = np.reshape(model.ask("predict", queries=queries)["labels"], places.shape[:2])
        for place, nearby, drawn in zip(places[:, 0], labels.tolist(), names, strict=True):
            if len(set(nearby)) == 1:
                assert [html.unescape(name) for name in drawn] == list(filter(None, nearby[:1])), (
                    f"regions: at {place} the page has {drawn}, and the API {nearby[0]}"
                )
                self.compared["regions"] += 1
