"""The engine, in Pyodide under Node, answers as the server does.

The requests come from the registry and the table of routes, so nothing here names a classifier.
With ENGINE_CASES=all, every variant of every classifier goes to every endpoint on every scene.
"""

import json
import os
import shutil
import subprocess
from base64 import b64encode
from itertools import cycle, product
from pathlib import Path

import numpy as np
import pytest

from boundary_lab.api.calls import ENDPOINTS
from boundary_lab.api.registry import SPECS
from boundary_lab.api.routes import ROUTES
from scripts.building.archives import ROOT
from scripts.building.runtime import runtime
from tests.support import mixed
from tests.support.scenes import EVERY, blobs, named, priors_and_loss, with_truth
from tests.support.visits import visits
from tests.support.workbooks import workbook

TESTS = ROOT / "tests"
ALL = os.environ.get("ENGINE_CASES") == "all"
TOLERANCE = 1e-9
QUERIES = np.round(np.random.default_rng(0).normal(0, 5, (60, 3))) / 2
SCENES = {
    "plain": with_truth(blobs(1, 45)),
    "lattice": with_truth(blobs(2, 40, classes=2, lattice=True)),
    "priors_and_loss": with_truth(blobs(3, 45, features=3)) | priors_and_loss(3) | {"reject": 0.6},
    "line": with_truth(blobs(4, 30, features=1)),
    "mixed": mixed.mixed(5, 45),
}
SCHEMAS = {name: endpoint.takes.model_json_schema() for name, endpoint in ENDPOINTS.items()}
CLASSIFYING = [
    name for name in SCHEMAS if SCHEMAS[name]["properties"].keys() & {"classifier", "classifiers"}
]
IN_TRAINING = [{"type": spec.type, "steps": 2} for spec in SPECS if spec.training]
REDUCED = [
    {"type": spec.type, "reduce": how, "dimensions": 3}
    for spec in SPECS
    for how in ("pca", "best")
    if not spec.from_truth
]
VARIANTS = EVERY + IN_TRAINING + REDUCED
CASES, WORKED = (
    json.loads((TESTS / "models" / name).read_text(encoding="utf-8"))
    for name in ("cases.json", "worked.json")
)


def example(endpoint):
    return SCHEMAS[endpoint]["examples"][0]


def post(endpoint, body):
    return endpoint, [], json.dumps(body).encode()


def about(endpoint, scene, options):
    """All that the endpoint can say about the scene, with its example's own required fields."""
    features = len(scene["points"][0])
    offered = scene | {
        "classifier": options,
        "classifiers": [options, {}],
        "queries": QUERIES[:, :features].tolist(),
        "query": [0.25, -0.5, 1][:features],
    }
    is_mixed = "columns" in scene
    if is_mixed:
        offered |= {"queries": mixed.QUERIES, "query": mixed.QUERIES[2]}
    fields = SCHEMAS[endpoint]["properties"]
    for name, field in fields.items():
        if field.get("default") is False:
            offered[name] = True
        # Validation's hundreds of fits are the same code for every classifier.
        elif (choices := field.get("items", {}).get("enum")) and (ALL or options == VARIANTS[0]):
            offered[name] = choices
    if "view" in fields:
        axes = min(features, len(example(endpoint)["points"][0]))
        offered |= {"shading": 8, "borders": axes == 2, "profiles": axes == 1}
        offered |= {"view": dict.fromkeys("xyz"[:axes], (-5, 5)), "axes": list(range(axes))}
        if is_mixed:
            del offered["view"]
    required = {name: example(endpoint)[name] for name in SCHEMAS[endpoint].get("required", [])}
    return post(endpoint, required | {name: offered[name] for name in offered.keys() & fields})


def classifier_cases():
    """Each variant predicts on every scene. Each classifier meets every other endpoint too, with
    the variants and the scenes taking turns."""
    if ALL:
        return list(product(CLASSIFYING, SCENES, VARIANTS))
    cases = list(product(["predict"], SCENES, VARIANTS))
    cases += product(CLASSIFYING, ["plain"], VARIANTS[:1])
    cases += product(["model", "explain"], ["plain"], IN_TRAINING)
    for spec in SPECS:
        variants = cycle(options for options in VARIANTS if options["type"] == spec.type)
        cases += [
            (*case, next(variants))
            for case in product(CLASSIFYING, ["plain", "priors_and_loss", "mixed"])
        ]
    return cases


def requests():
    for endpoint, scene, options in classifier_cases():
        yield f"{named(options)}: {endpoint}, {scene}", about(endpoint, SCENES[scene], options)
    for scene, kind in product(["priors_and_loss", "mixed"], ["pca", "fisher", "sheet", "best"]):
        body = SCENES[scene] | {"plane": kind, "classifier": {"type": "logistic"}}
        yield f"plane: {kind} on {scene}", post("regions", body)
    yield "plane: two classes", post("regions", mixed.mixed(6, 45, 2) | {"plane": "sheet"})
    for case in CASES:
        yield f"cases: {case['why']}", post("predict", case["request"])
    for case, endpoint in product(WORKED, ["model", "evaluate"]):
        fields = case["scene"].keys() & ENDPOINTS[endpoint].takes.model_fields
        body = {name: case["scene"][name] for name in fields}
        yield f"worked: {case['why']}, {endpoint}", post(endpoint, body)
    for endpoint in ENDPOINTS:
        yield f"examples: {endpoint}", post(endpoint, example(endpoint))
    edits = {"remove": [0, 7], "insert": [mixed.QUERIES[3]] * 2, "at": [3, 44]}
    kept = {"points": {"keep": SCENES["mixed"]["points"], **edits}}
    yield "kept rows", post("model", SCENES["mixed"] | kept | {"classifier": {"type": "tree"}})
    grouped = {"groups": [row // 4 or None for row in range(45)], "parts": ["cross_validation"]}
    yield "groups", post("evaluate", SCENES["mixed"] | grouped)
    yield from data_requests()


def data_requests():
    for path, route in ROUTES.items():
        for name in [*route.names, "no such"] if route.names else []:
            yield f"data: {path} {name}", (path.format(name=name), [], b"")
    formulas = [r"\hat{\boldsymbol\mu} \in \mathbb{RC}", r"\foo", "{" * 500 + "}" * 500]
    yield "formulas", post("formulas", {"formulas": formulas})
    yield "data: presets", ("presets", [], b"")
    yield "data: options", ("presets/moons", [["size", "9"], ["seed", "4294967295"]], b"")
    yield "data: a bad option", ("presets/moons", [["size", "many"]], b"")
    yield "data: no JSON", ("regions", [], b"{")

    files = {path.name: path.read_bytes() for path in TESTS.glob("data/tables/files/birds.*")}
    table = "größe;gewicht;art\n1,5;2;Ära\n2,5;3;Öl\n3;x;Öl\n"
    files |= {encoding: table.encode(encoding) for encoding in ("utf-8", "utf-16", "cp1252")}
    files["records"] = b'[{"x": 1, "kind": "a"}, {"x": 12345678901234567890123, "kind": "b"}]'
    files["groups"] = visits(patients=12).to_csv(index=False).encode()
    files["a damaged workbook"] = files["birds.xls"][:3000]
    for place in ("XFD1048576", "CZ900000", "CZ30000"):
        corner = f'<row r="{place.lstrip("XFDCZ")}"><c r="{place}"><v>1</v></c></row>'
        files[f"a cell in {place}"] = workbook(Data=[["x", "kind"], [1, "a"], [2, "b"], corner])
    for name, content in files.items():
        yield f"imports: {name}", ("import", [["echo", "true"], ["draft", "true"]], content)
    chosen = [["feature", "width"], ["feature", "length"], ["hidden", "true"]]
    yield "imports: columns", ("import", chosen, files["birds.xlsx"])
    rows = (f"{row % 5 or ''},{'uv?'[row % 3]},{'ab'[row % 4 == 0]}\n" for row in range(60))
    mixed = ("x,sky,class\n" + "".join(rows)).encode()
    yield "imports: a sample", ("import", [["sample", "20"], ["seed", "3"]], mixed)


def differences(served, local, place=""):
    if isinstance(served, dict) and isinstance(local, dict) and served.keys() == local.keys():
        for key in served:
            yield from differences(served[key], local[key], f"{place}.{key}")
    elif isinstance(served, list) and isinstance(local, list) and len(served) == len(local):
        for at, pair in enumerate(zip(served, local, strict=True)):
            yield from differences(*pair, f"{place}[{at}]")
    elif isinstance(served, float) and isinstance(local, float):
        if abs(served - local) > TOLERANCE * max(1, abs(served)):
            yield f"{place}: {served} and {local}"
    elif served != local:
        yield f"{place}: {str(served)[:80]} and {str(local)[:80]}"


def server_reply(client, path, parameters, body):
    method = "POST" if body else "GET"
    response = client.request(method, f"/api/v1/{path}", params=parameters, content=body)
    return {"answer" if response.is_success else "refusal": response.json()}


def engine_replies(asked, folder):
    script = shutil.copy(Path(__file__).with_name("reply_to_all.py"), folder)
    file = folder / "requests.json"
    file.write_text(json.dumps([[*one[:2], b64encode(one[2]).decode()] for one in asked]))
    command = ["node", ROOT / "scripts" / "engine-python.js", runtime(), script, file.name]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr
    assert "Warning" not in ran.stderr
    return json.loads(file.read_text())


@pytest.mark.long
def test_the_engine_gives_the_servers_labels_and_numbers(client, tmp_path):
    names, asked = zip(*requests(), strict=True)
    served = [server_reply(client, *request) for request in asked]
    replies = zip(names, served, engine_replies(asked, tmp_path), strict=True)
    faults = [
        f"{name} {fault}" for name, *pair in replies if (fault := next(differences(*pair), 0))
    ]
    assert not faults, "\n".join(faults)

    # Refusals are compared too, but they must not be all that is.
    answered = [one for one, reply in zip(asked, served, strict=True) if "answer" in reply]
    assert {path.split("/")[0] for path, *_ in answered} == {path.split("/")[0] for path in ROUTES}
    met = {
        (path, spec.type)
        for path, _, body in answered
        for spec in SPECS
        if f'"type": "{spec.type}"'.encode() in body
    }
    on_tables = [reply for name, reply in zip(names, served, strict=True) if name.endswith("mixed")]
    assert sum("answer" in reply for reply in on_tables) > 0.85 * len(on_tables)
    assert met >= set(product(CLASSIFYING, [spec.type for spec in SPECS if not spec.from_truth]))


@pytest.mark.parametrize(
    "local", [{"a": [1 + 1e-8, "B"]}, {"a": [1.0, "C"]}, {"a": [1.0]}, {"a": [None, "B"]}, {}]
)
def test_a_difference_is_noticed(local):
    assert list(differences({"a": [1.0, "B"]}, local))
    assert not list(differences({"a": [1.0, "B"]}, {"a": [1 + 1e-10, "B"]}))
