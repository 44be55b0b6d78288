"""What the benchmarks share: their data, their peers, their callers and their clocks."""
