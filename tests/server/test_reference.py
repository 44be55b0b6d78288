"""/openapi.json is true of real answers, and says what each field means."""

import re

import jsonschema
import pytest

from boundary_lab.api.registry import SPECS
from boundary_lab.api.routes import ROUTES
from tests.support.scenes import EVERY, blobs, spec_of, with_truth

TYPES = {spec.type for spec in SPECS}
LINE = with_truth(blobs(1, size=12, classes=2, features=1)) | {"reject": 0.3}
PLANE = with_truth(blobs(1, size=12, classes=2)) | {"reject": 0.3}
SPACE = blobs(2, size=30, features=3)
MIXED = {
    "points": [
        [x if at else None, ["red", "green", None][at % 3], y]
        for at, (x, y) in enumerate(PLANE["points"])
    ],
    "labels": PLANE["labels"],
}
GAUSSIAN = {"classifier": {"type": "gaussian"}}
ASKED = dict.fromkeys(["misclassified", "overlays"], True) | {"shading": 2}
PARTS = ["training", "test", "leave_one_out", "theoretical", "by_k", "roc", "cross_validation"]
TRIED = {
    "test": {"points": LINE["points"], "labels": LINE["labels"]},
    "trial": {"thresholds": [0], "labels": ["A", "B"]},
}
# Beside each endpoint's example, these bring the fields that come only now and then.
CASES = [
    ("regions", LINE | ASKED | {"profiles": True}),
    ("regions", PLANE | ASKED | {"borders": True, "classifier": {"type": "svm"}}),
    ("regions", SPACE | {"plane": "fisher", "points": {"keep": SPACE["points"]}}),
    ("planes", SPACE | {"planes": ["pca", "sheet"], "pairs": 1, "unfaithful": True}),
    ("disagreement", LINE | {"classifiers": [{"k": 1}, {"k": 3}]}),
    ("refits", LINE),
    ("model", LINE | GAUSSIAN),
    ("model", PLANE | {"classifier": {"type": "network", "steps": 2}, "pictures": True}),
    ("evaluate", LINE | TRIED | {"parts": PARTS}),
    ("evaluate", LINE | GAUSSIAN | {"parts": ["learning_curve", "bias_variance"]}),
    ("evaluate", LINE | {"parts": ["sweep"]}),
]


@pytest.fixture(scope="module")
def description(client):
    return client.get("/openapi.json").json()


def forms(schema, description, classifier):
    """It, and all that it refers to or joins, but for the other classifiers' fields."""
    if "$ref" in schema:
        named = description["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        yield from forms(named, description, classifier)
    for part in [*schema.get("allOf", ()), *schema.get("anyOf", ()), *schema.get("oneOf", ())]:
        if part.get("title") not in TYPES - {classifier}:
            yield from forms(part, description, classifier)
    yield schema


def unknown_fields(value, schemas, description, classifier, words=""):
    """Those that no schema has, nor the `words` about an object that has none."""
    found = [form for one in schemas for form in forms(one, description, classifier)]
    if isinstance(value, list):
        items = [one["items"] for one in found if "items" in one]
        for entry in value:
            yield from unknown_fields(entry, items, description, classifier, words)
    for name, entry in value.items() if isinstance(value, dict) else ():
        own = [one["properties"][name] for one in found if name in one.get("properties", ())]
        own += [
            one[key] for one in found if isinstance(one.get(key := "additionalProperties"), dict)
        ]
        if own:
            about = own[0].get("description", "")
            yield from unknown_fields(entry, own, description, classifier, about)
        elif f"`{name}`" not in words or any("properties" in one for one in found):
            yield name


@pytest.fixture(scope="module")
def faults(description):
    def find(path, answer, status="200"):
        (operation,) = description["paths"][f"/api/v1/{path}"].values()
        schema = operation["responses"][status]["content"]["application/json"]["schema"]
        classifier = isinstance(answer, dict) and answer.get("classifier", {}).get("type")
        own = [one for one in forms(schema, description, classifier) if "title" in one]
        whole = {"allOf": [schema, *own], "components": description["components"]}
        errors = jsonschema.Draft202012Validator(whole).iter_errors(answer)
        wrong = sorted({one.json_path for one in errors})
        return wrong + list(unknown_fields(answer, [schema], description, classifier))

    return find


def test_every_field_says_what_it_means(description):
    answers = description["paths"]["/api/v1/explain"], description["paths"]["/api/v1/model"]
    # As an option of `import`, a source is only sent back. Its answer describes it.
    named = description["components"]["schemas"]
    schemas = [named[name] for name in named if name not in ("Source", "SourceColumn")]
    for one in answers:
        schema = one["post"]["responses"]["200"]["content"]["application/json"]["schema"]
        schemas += schema["allOf"][1]["anyOf"]
    silent = [
        f"{schema['title']}.{name}"
        for schema in schemas
        for name, field in schema.get("properties", {}).items()
        if "description" not in field
        and "const" not in field
        and f"`{name}`" not in schema.get("description", "")
    ]
    assert not silent, silent


@pytest.mark.parametrize("path", ROUTES)
def test_an_endpoints_example_works_and_gives_what_is_described(client, description, faults, path):
    ((method, operation),) = description["paths"][f"/api/v1/{path}"].items()
    address, body = f"/api/v1/{path}", {}
    for parameter in operation.get("parameters", []):
        if parameter["in"] == "path":
            address = address.format(name=parameter["schema"]["examples"][0])
    if content := operation.get("requestBody", {}).get("content"):
        offered = next(iter(content.values()))
        if "example" in offered:
            body = {"content": offered["example"]}
        else:
            body = {"json": next(forms(offered["schema"], description, None))["examples"][0]}
    response = client.request(method, address, **body)
    assert response.status_code == 200, response.text
    assert faults(path, response.json()) == []


@pytest.mark.parametrize(("path", "request_"), CASES, ids=[path for path, _ in CASES])
def test_the_rarer_fields_are_described(ask, faults, path, request_):
    assert faults(path, ask(path, request_)) == []


def test_a_draft_and_a_refusal_are_described(client, faults):
    file = "x,kind\n1,a\n2,b\n3,\n4,a\n5,b\n"
    draft = client.post("/api/v1/import?draft=true&echo=true&sample=2", content=file)
    assert faults("import", draft.json()) == []
    refusal = client.post("/api/v1/model", json={"points": {"hash": "0"}})
    assert faults("model", refusal.json(), "default") == []


@pytest.mark.parametrize(
    "options", {one["type"]: one for one in EVERY}.values(), ids=lambda one: one["type"]
)
def test_a_classifiers_own_fields_are_described(ask, faults, options):
    spec, plain = spec_of(options), {"type": options["type"]}
    cases = [(PLANE, options), (PLANE, plain | ({"steps": 2} if spec.training else {}))]
    if not spec.from_truth:
        mixed = [plain | one.options for one in spec.variants] or [plain]
        cases += [(SPACE, plain | {"reduce": "pca"}), *((MIXED, one) for one in mixed)]
    for scene, classifier in cases:
        why = ask("explain", scene, classifier=classifier, query=scene["points"][0])
        assert faults("explain", why) == []
        assert faults("model", ask("model", scene, classifier=classifier)) == []


def test_a_field_that_is_new_or_of_another_type_is_found(ask, faults):
    why = ask("explain", PLANE, query=[0, 1])
    why["neighbours"][0]["colour"] = "red"
    assert faults("explain", why | {"label": 1, "contests": []}) == [
        "$.label",
        "colour",
        "contests",
    ]


def test_the_description_takes_a_classifier_without_its_type(description):
    schemas = description["components"]["schemas"]
    classifier = schemas["RegionsRequest"]["properties"]["classifier"]
    assert classifier["discriminator"]["mapping"]["knn"].endswith("/KnnOptions")
    assert "required" not in schemas["KnnOptions"]
    assert schemas["GaussianOptions"]["required"] == ["type"]


@pytest.mark.parametrize("path", ["/docs", "/redoc"])
def test_the_docs_load_nothing_from_another_host(client, path):
    page = client.get(path).text
    assert "://" not in page
    for address in re.findall(r'(?:src|href)="([^"]+)"', page):
        assert client.get(address).status_code == 200
