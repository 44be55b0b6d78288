"""The entries of the classifiers that sum a kernel over the points."""

from boundary_lab.api.kind import Kind

KINDS: tuple[Kind, ...] = ()
