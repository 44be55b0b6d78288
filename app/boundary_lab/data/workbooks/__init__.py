"""Reads a workbook's sheet. `reader.py` has its values, and `survey.py` all else about it.

Nothing else is imported from the application, so that a process of its own starts quickly.
"""
