"""Exact regions for someone else's trees, from their thresholds and leaves."""
