"""Playwright polls a bare expression with eval, which the page's policy forbids. Such a wait passes
only if it holds at the first look, so it fails on a slow machine alone."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_wait_is_for_a_function():
    files = [file for top in ("tests", "benchmarks") for file in (ROOT / top).rglob("*.py")]
    waits = [
        ast.unparse(node.args[0])
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "wait_for_function"
        if not isinstance(node.args[0], ast.Name)
    ]
    assert waits
    assert [wait for wait in waits if "=>" not in wait] == []
