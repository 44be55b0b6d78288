"""The classifiers that the API and the page offer, with a module for each family."""

from boundary_lab.api.registry import gaussians, neighbours, svm, trees, weighted_sums

# The first is the default.
SPECS = (
    neighbours.KNN,
    gaussians.GAUSSIAN,
    weighted_sums.LOGISTIC,
    weighted_sums.PERCEPTRON,
    weighted_sums.NETWORK,
    neighbours.PARZEN,
    svm.SVM,
    trees.TREE,
    trees.FOREST,
    gaussians.BAYES,
)
SPEC_OF_TYPE = {spec.type: spec for spec in SPECS}
