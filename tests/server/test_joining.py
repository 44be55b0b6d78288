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
export const where = import.meta.url.split("/").slice(-3).join("/");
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
    ("line", "cause"),
    [
        ("export default 1;", "main.js may import and export only by name"),
        ('import * as all from "./late.js";', "only by name, and has: import"),
        ('import { name } from "./lib/count.js";', "main.js cannot import name from lib/count.js"),
    ],
)
def test_what_cannot_be_joined_is_named(line, cause):
    with pytest.raises(ValueError, match=cause):
        join_modules(SOURCES | {"main.js": line})
