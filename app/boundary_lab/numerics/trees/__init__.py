"""Trees and forests as flat arrays, grown and walked many nodes at a time."""
