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
_OWN_ADDRESS = ", import.meta.url)"
# Types are imported in comments, which this passes over.
_LEFT_OVER = re.compile(r"(?ms)/\*\*.*?\*/|(^(?:import|export|var)\b|\bimport(?:\(|\.meta))")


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
            _check_is_code(path, statement)
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), statement[2]))
            if other not in sources or (other in constants and other not in blocks):
                raise _fault(path, statement, f"{other} is missing, or imports this in a circle")
            if other not in blocks:
                add(other)
            names = [name.strip() for name in (statement[1] or "").split(",") if name.strip()]
            names = [name for name in names if name not in variables[other]]
            if missing := [one for one in names if one.split()[0] not in constants[other]]:
                raise _fault(path, statement, f"{other} has no constant {missing[0]}")
            taken = ", ".join(names).replace(" as ", ": ")
            return f'const {{ {taken} }} = $modules["{other}"];' + "\n" * statement[0].count("\n")

        def exported(statement: re.Match[str]) -> str:
            _check_is_code(path, statement)
            kind, name = statement.groups()
            if kind == "let" and any(name in names for names in variables.values()):
                raise _fault(path, statement, f"another module exports a variable {name}")
            (variables if kind == "let" else constants)[path].append(name)
            return name if kind == "let" else f"{kind} {name}"

        constants[path], variables[path] = [], []
        text = _EXPORT.sub(exported, _IMPORT.sub(imported, sources[path]))
        for found in _LEFT_OVER.finditer(text.replace(_OWN_ADDRESS, "")):
            if found[1]:
                raise _fault(path, found, "only imports and exports by name can be joined")
        text = text.replace(_OWN_ADDRESS, f', new URL("../js/{path}", import.meta.url))')
        lifted = "".join(f"export let {name}; " for name in variables[path])
        given = ", ".join(constants[path])
        blocks[path] = f'{lifted}{{ {text}$modules["{path}"] = {{ {given} }}; }}\n'

    add(ENTRY)
    files = {path: _passing_on(path, constants[path], variables[path]) for path in blocks}
    whole = "export const $modules = {};\n" + "".join(blocks.values())
    return files | {ENTRY: f"{whole}//# sourceMappingURL=map.json\n", "map.json": _map(blocks)}


def _check_is_code(path: str, statement: re.Match[str]) -> None:
    before = statement.string[: statement.start()]
    if before.count("`") % 2 or before.rfind("\n/*") > before.rfind("*/"):
        raise _fault(path, statement, "this seems to be within a string or a comment")


def _fault(path: str, found: re.Match[str], cause: str) -> ValueError:
    line = found.string.count("\n", 0, found.start()) + 1
    return ValueError(f"static/js/{path}, line {line}: {cause}")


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
        lines = "AAAA" + ";AACA" * (count - 1)
        own = {"version": 3, "sources": [f"../js/{path}"], "names": [], "mappings": lines}
        sections.append({"offset": {"line": line, "column": 0}, "map": own})
        line += count
    return json.dumps({"version": 3, "sections": sections})
