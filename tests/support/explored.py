"""An explorer's server, asked as its page would ask."""

import numpy as np

X = np.random.default_rng(3).normal(size=(60, 2))
Y = (X[:, 0] + 0.5 * np.random.default_rng(4).normal(size=60) > 0.4).astype(int)
QUERIES = np.random.default_rng(5).normal(size=(200, 2))


def named(labels):
    return list(map(str, labels))


class Page:
    """Asks what the page would ask."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self.catalogue = client.get(f"{url}static/any/catalogue.json").json()
        self.scene = self.catalogue["scene"]
        named = zip(self.scene["features"], self.scene["categories"], strict=True)
        self.columns = [{"name": name, "categories": own} for name, own in named]
        self.points = [
            [
                own[cell] if own and cell is not None else cell
                for cell, own in zip(row, self.scene["categories"], strict=True)
            ]
            for row in self.scene["points"]
        ]

    def ask(self, endpoint, status=200, **fields):
        names = [self.scene["classes"][label]["name"] for label in self.scene["labels"]]
        body = {"points": self.points, "labels": names, "classifier": {"type": "own"}}
        if any(self.scene["categories"]):
            body["columns"] = self.columns
        response = self.client.post(f"{self.url}api/v1/{endpoint}", json=body | fields)
        assert response.status_code == status, response.text
        return response.json()

    def predict(self, **fields):
        return self.ask("predict", queries=QUERIES.tolist(), **fields)
