"""Finds an SVM's α, from `machine.py` on, and works out its f(x), from `sums.py` on."""
