"""The page's modules, joined into one, behave as they do apart."""

import json
import subprocess

import pytest

from boundary_lab.server.joining import join_modules

SOURCES = {
    "lib/count.js": """export let count = 0;
const name = "count";
export function raise() {
  count += name.length;
}
export const where = new URL("count.js", import.meta.url).href.split("/").slice(-3).join("/");
""",
    "late.js": """import { raise } from "./lib/count.js";
await new Promise((done) => setTimeout(done));
raise();
""",
    "main.js": """import "./late.js";
import {
  count,
  raise as name,
  where,
} from "./lib/count.js";
name();
console.log(count, where);
""",
}
PROGRAM = """
await import("./FOLDER/main.js");
const counter = await import("./FOLDER/lib/count.js");
counter.raise();
console.log(counter.count);
"""


def test_joined_modules_do_what_they_do_apart(tmp_path):
    (tmp_path / "package.json").write_text(json.dumps({"type": "module"}))
    for folder, files in {"js": SOURCES, "joined": join_modules(SOURCES)}.items():
        for path, text in files.items():
            (tmp_path / folder / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / folder / path).write_text(text)
        (tmp_path / "run.js").write_text(PROGRAM.replace("FOLDER", folder))
        command = ["node", tmp_path / "run.js"]
        printed = subprocess.check_output(command, text=True)
        assert printed.split() == ["10", "js/lib/count.js", "15"]


def test_the_source_map_gives_a_line_its_own_file_and_place():
    files = join_modules(SOURCES)
    line = files["main.js"].splitlines().index("name();")
    entry = f"new (require('node:module').SourceMap)({files['map.json']}).findEntry({line}, 0)"
    found = json.loads(subprocess.check_output(["node", "-p", f"JSON.stringify({entry})"]))
    assert (found["originalSource"], found["originalLine"]) == ("../js/main.js", 6)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("export default 1;", "only imports and exports by name"),
        ('import * as all from "./late.js";', "only imports and exports by name"),
        ('await import("./late.js");', "only imports and exports by name"),
        ("console.log(import.meta);", "only imports and exports by name"),
        ('import { name } from "./lib/count.js";', "lib/count.js has no constant name"),
        ('import { count as n } from "./lib/count.js";', "has no constant count as n"),
        ('import "./main.js";', "in a circle"),
        ("export let count;", "another module exports a variable count"),
        ('const text = `\nimport "./late.js";\n`;', "within a string or a comment"),
        ("/*\nexport const old = 1;\n*/", "within a string or a comment"),
    ],
)
def test_what_cannot_be_joined_is_named(text, cause):
    line = 2 + ("\n" in text)
    with pytest.raises(ValueError, match=f"static/js/main.js, line {line}: .*{cause}"):
        join_modules(SOURCES | {"main.js": f'import "./late.js";\n{text}\n'})
