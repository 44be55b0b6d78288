"""The examples in the manual's pages."""

import re
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent
from unittest.mock import patch

import matplotlib.pyplot as plt

import boundary_lab as bl

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return list(map(dedent, re.findall(rf"(?ms)^ *```{language}\n(.*?)^ *```$", text)))


@contextmanager
def examples(page):
    """Runs a page's Python in a scratch folder, and gives the names that it defines."""
    explore, names = bl.explore, {}
    plt.switch_backend("agg")
    with ExitStack() as stack:

        def unshown(*data, **options):
            return stack.enter_context(explore(*data, **options, show=False))

        stack.callback(plt.close, "all")
        with TemporaryDirectory() as scratch, chdir(scratch), patch.object(bl, "explore", unshown):
            exec("".join(blocks(page, "python")), names)
        yield names
