"""Turns a request into an answer, with no HTTP. docs/api.md lists the endpoints."""
