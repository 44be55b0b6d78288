"""Sums of Parzen windows, without working out each one, and the points' spacing."""
