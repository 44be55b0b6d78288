"""The rules once more, one query at a time and as plainly as possible, to compare with."""

from tests.support.references import gaussians, kernels, neighbours, neurons, trees

REFERENCES = {
    name: reference
    for family in (neighbours, gaussians, neurons, kernels, trees)
    for name, reference in family.REFERENCES.items()
}
