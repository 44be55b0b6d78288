"""The nearest-neighbour rule as students write it, for the page's sandbox."""

VECTORISED = """import numpy as np

class Nearest:
    def fit(self, X, y):
        self.X, self.y = X, y

    def predict(self, queries):
        distances = np.linalg.norm(queries[:, None] - self.X, axis=2)
        return self.y[distances.argmin(axis=1)]
"""
IN_LOOPS = """import numpy as np

def distance(a, b):
    return np.sqrt(np.sum((a - b) ** 2))

def predict(X, y, queries):
    labels = []
    for query in queries:
        distances = [distance(query, point) for point in X]
        labels.append(y[np.argmin(distances)])
    return labels
"""
OF_ONE_QUERY = """from math import dist

def classify(X, y, query):
    return min(zip(X.tolist(), y), key=lambda pair: dist(pair[0], query))[1]

def unused():
    pass
"""


def in_predict(*lines):
    """`VECTORISED`, with these as the first lines of `predict`: line 8 and on."""
    start = "    def predict(self, queries):\n"
    return VECTORISED.replace(start, start + "".join(f"        {line}\n" for line in lines))
