"""Builds the engine and the static site. docs/deploying.md has the commands."""
