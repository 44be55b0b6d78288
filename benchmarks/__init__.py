"""Each benchmark runs as `scripts/uv run python -m benchmarks.<name>`, and prints Markdown."""
