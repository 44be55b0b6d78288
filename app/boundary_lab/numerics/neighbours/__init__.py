"""The voters of k-NN, from fewer distances than all. Start at `search.py`.

Each way of searching ends by measuring a shortlist exactly, and leaves a point off it only with a
proof. The tests hold them to the model's plain rule, and to scipy's KD-tree.
"""
