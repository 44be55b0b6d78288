"""The classifiers that the API and the page offer, with a module for each family."""

from boundary_lab.api.registry import gaussians, kernels, neighbours, neurons, trees

# The first is the default.
KINDS = (
    neighbours.KNN,
    gaussians.GAUSSIAN,
    *neurons.KINDS,
    *kernels.KINDS,
    *trees.KINDS,
    gaussians.BAYES,
)
