"""`scripts/build-site DIR`: the page, its lessons and the engine, as plain files."""

from importlib import metadata, resources
from pathlib import Path

from boundary_lab.api.catalogue import catalogue
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.server.assets import PLOTLY, Assets
from boundary_lab.server.engine_files import MANIFEST, describe_engine
from boundary_lab.server.page import render_page
from scripts.building.archives import ROOT
from scripts.building.engine import build_engine
from scripts.building.folders import run_command
from scripts.building.runtime import licence_section


def build_site(folder: Path) -> None:
    engine, context = folder / "engine", Context()
    build_engine(engine)
    offered = {"engine": describe_engine(engine, context.limits), "isStatic": True}
    assets = Assets({"catalogue.json": encode(catalogue(context) | offered)})
    files = {
        "index.html": render_page(assets, is_static=True),
        "licences.txt": _own_licences() + (engine / "licences.txt").read_bytes(),
        # Or GitHub Pages would run the files through Jekyll.
        ".nojekyll": b"",
        assets.plotly: assets.prepare(PLOTLY, is_packed=False),
    } | {f"{assets.root}/{path}": content for path, content in assets.own.items()}
    for name, content in files.items():
        path = folder / name.removeprefix("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    for only_for_a_server in (engine / MANIFEST, engine / "licences.txt", *engine.glob("*.gz")):
        only_for_a_server.unlink()


def _own_licences() -> bytes:
    """Of all but the engine's runtime."""
    plotly = next(one for one in metadata.files("plotly") or [] if one.name == "LICENSE.txt")
    data = resources.files("boundary_lab.data.builtin") / "CREDITS.md"
    texts = {
        "Boundary Lab": (ROOT / "LICENSE").read_bytes(),
        "The built-in data sets": data.read_bytes(),
        f"plotly.js, from plotly {metadata.version('plotly')}": plotly.read_binary(),
    }
    return b"".join(licence_section(title, text) for title, text in texts.items())


if __name__ == "__main__":
    written = run_command("build-site", "a site that needs only a file host", build_site)
    print(f"The site is in {written}. To try it: python3 -m http.server --directory {written}")
