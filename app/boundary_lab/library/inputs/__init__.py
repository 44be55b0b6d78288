"""Reads a user's X and y, and calls their model on rows in the form that it takes."""
