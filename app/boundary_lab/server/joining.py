"""Joins the page's modules into one, as the server starts.

A browser fetches six files at a time, so three hundred would take it fifty round trips.
Each module becomes a block, after those that it imports, and keeps its lines.
"""

import json
import posixpath
import re
from collections.abc import Mapping

ENTRY = "main.js"

_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function\*?|const|class|let) (\w+)", re.MULTILINE)
_OTHER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def join_modules(sources: Mapping[str, str]) -> dict[str, str]:
    """The files of a folder beside `js/`, whose `sources` these are.

    `ENTRY` is the whole page, with a source map. Any other module's file only passes its exports
    on, so that the console and the tests can import the page's own instance of it.
    """
    blocks: dict[str, str] = {}
    constants: dict[str, list[str]] = {}
    # Importers must see these change, so they are declared outside all the blocks.
    variables: dict[str, list[str]] = {}

    def add(path: str) -> None:
        def imported(statement: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), statement[2]))
            if other not in blocks:
                add(other)
            names = [name.strip() for name in (statement[1] or "").split(",") if name.strip()]
            names = [name for name in names if name not in variables[other]]
            if missing := [one for one in names if one.split()[0] not in constants[other]]:
                raise ValueError(f"{path} cannot import {missing[0]} from {other}")
            taken = ", ".join(names).replace(" as ", ": ")
            return f'const {{ {taken} }} = $modules["{other}"];' + "\n" * statement[0].count("\n")

        exports = _EXPORT.findall(sources[path])
        constants[path] = [name for kind, name in exports if kind != "let"]
        variables[path] = [name for kind, name in exports if kind == "let"]
        text = _IMPORT.sub(imported, sources[path])
        text = _EXPORT.sub(lambda one: one[2] if one[1] == "let" else f"{one[1]} {one[2]}", text)
        if other := _OTHER.search(text):
            raise ValueError(f"{path} may import and export only by name, and has: {other[0]}")
        text = text.replace("import.meta.url", f'new URL("../js/{path}", import.meta.url).href')
        lifted = "".join(f"export let {name}; " for name in variables[path])
        given = ", ".join(constants[path])
        blocks[path] = f'{lifted}{{ {text}$modules["{path}"] = {{ {given} }}; }}\n'

    add(ENTRY)
    files = {path: _passing_on(path, constants[path], variables[path]) for path in blocks}
    whole = "export const $modules = {};\n" + "".join(blocks.values())
    return files | {ENTRY: f"{whole}//# sourceMappingURL=map.json\n", "map.json": _map(blocks)}


def _passing_on(path: str, constants: list[str], variables: list[str]) -> str:
    entry = "./" + "../" * path.count("/") + ENTRY
    return (
        f'import {{ $modules }} from "{entry}";\n'
        f'export {{ {", ".join(variables)} }} from "{entry}";\n'
        f'export const {{ {", ".join(constants)} }} = $modules["{path}"];\n'
    )


def _map(blocks: dict[str, str]) -> str:
    """Takes each line of a block to the same line of its source."""
    sections, line = [], 1
    for path, block in blocks.items():
        count = block.count("\n")
        own = {
            "version": 3,
            "sources": [f"../js/{path}"],
            "mappings": "AAAA" + ";AACA" * (count - 1),
        }
        sections.append({"offset": {"line": line, "column": 0}, "map": own | {"names": []}})
        line += count
    return json.dumps({"version": 3, "sections": sections})
