"""The entries of the decision tree and the random forest."""

from boundary_lab.api.kind import Kind

KINDS: tuple[Kind, ...] = ()
