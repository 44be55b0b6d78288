import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from tests.support.references.base import Reference, decide, priors_of


def logistic(scene, queries, leave_out=None):
    """scikit-learn's posteriors. A refit keeps the scaling and the frequencies of all the rows."""
    scaler = StandardScaler().fit(scene["points"])
    classes, codes = np.unique(scene["labels"], return_inverse=True)
    kept = np.arange(len(codes)) != leave_out
    inverse_penalty = (2 if len(set(codes[kept])) == 2 else 1) / scene["classifier"].get(
        "penalty", 1
    )
    model = LogisticRegression(C=inverse_penalty, solver="newton-cholesky", tol=1e-10)
    model.fit(scaler.transform(scene["points"])[kept], codes[kept])
    posteriors = np.zeros((len(queries), len(classes)))
    posteriors[:, model.classes_] = model.predict_proba(scaler.transform(queries))
    posteriors *= priors_of(scene, classes) / np.bincount(codes[kept], minlength=len(classes)).clip(
        1
    )
    return posteriors / posteriors.sum(axis=1, keepdims=True)


REFERENCES = {
    "logistic": Reference(
        lambda scene, x: decide(scene, sorted(set(scene["labels"])), logistic(scene, [x])[0]),
        lambda scene, row: logistic(scene, [scene["points"][row]], leave_out=row)[0],
    ),
}
