"""A fit with each point left out in turn, for far less than n fits."""
