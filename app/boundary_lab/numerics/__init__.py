"""What makes the models fast and exact. None of it changes what the textbook says.

docs/algorithms.md is a map of it.
"""
