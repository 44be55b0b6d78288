"""The functions that `boundary_lab` offers, for anyone's model and data."""
