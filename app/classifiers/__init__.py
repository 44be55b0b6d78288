"""Classifiers, which turn queries into posteriors, and the one rule that decides."""
