"""Writes the table of options in docs/fields.md, from the registry."""

import json
import re
from pathlib import Path
from typing import Any

from boundary_lab.api.classifier_spec import REDUCING, STANDARDIZE
from boundary_lab.api.registry import SPECS

PAGE = Path(__file__).parents[2] / "docs" / "fields.md"
_HEAD = "| `type` | Options, each with its default and its values |\n| --- | --- |\n"
_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}


def table() -> str:
    rows = []
    for spec in SPECS:
        schemas = spec.schema.model_json_schema()["properties"]
        own = [_option(one.name, schemas[one.name]) for one in spec.options if one not in REDUCING]
        rows.append(f"| `{spec.type}` | {'<br>'.join(own) or 'None'} |\n")
    return _HEAD + "".join(rows)


def _option(name: str, schema: dict[str, Any]) -> str:
    if name in (STANDARDIZE.name, "steps"):  # they are the same for all
        return f"`{name}`"
    return f"`{name}={json.dumps(schema['default'])}`: {_values(schema)}"


def _values(schema: dict[str, Any]) -> str:
    if "anyOf" in schema:
        return " or ".join(_values(one) for one in schema["anyOf"] if one["type"] != "null")
    if schema["type"] == "string":
        return ", ".join(f"`{one}`" for one in schema.get("enum") or [schema["const"]])
    if schema["type"] == "array":
        return f"a list of up to {schema['maxItems']}, each {_values(schema['items'])}"
    bounds = (f"{sign}{schema[key]:.10g}" for key, sign in _BOUNDS.items() if key in schema)
    return f"{schema['type']} {', '.join(bounds)}".replace("e+", "e")


if __name__ == "__main__":
    page = PAGE.read_text(encoding="utf-8")
    PAGE.write_text(re.sub(re.escape(_HEAD) + r"(\|.*\n)*", table(), page), encoding="utf-8")
