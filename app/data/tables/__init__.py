"""Imports a table of points and labels from a file as people really save it.

`importer.py` runs the stages: `formats.py` makes rows of cells, `header.py` finds the names,
`label_choice.py` and `feature_choice.py` guess the roles, and `decimals.py` and `labels.py` read
the chosen columns.
"""

from app.data.tables.importer import ImportedTable, import_table
from app.data.tables.limits import TableLimits

__all__ = ["ImportedTable", "TableLimits", "import_table"]
