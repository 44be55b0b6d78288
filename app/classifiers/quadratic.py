"""A discriminant function written out as a polynomial."""

from dataclasses import dataclass

from app.arrays import Floats


@dataclass(frozen=True)
class Quadratic:
    """g(x) = uᵀ square u + linear · u + constant, where u = x − origin."""

    origin: Floats  # (features,)
    square: Floats  # (features, features), symmetric
    linear: Floats  # (features,)
    constant: float

    def about(self, origin: Floats) -> "Quadratic":
        """The same function, expanded about another origin."""
        step = origin - self.origin
        return Quadratic(
            origin,
            self.square,
            self.linear + 2 * self.square @ step,
            float(self.constant + self.linear @ step + step @ self.square @ step),
        )
