"""How large one request may be."""

from pydantic import BaseModel, Field, PositiveInt


class Limits(BaseModel):
    max_body_bytes: PositiveInt = 32_000_000
    max_points: PositiveInt = 50_000
    max_queries: PositiveInt = 100_000
    max_features: PositiveInt = 1024
    max_cells: PositiveInt = 2_000_000
    # The tracer's grid keeps a label in a byte.
    max_classes: int = Field(40, ge=1, le=127)
    max_components: PositiveInt = 200
    max_name_length: PositiveInt = 100
    # Squares of larger values, over the smallest variances, would overflow.
    max_value: float = Field(1e15, gt=0, le=1e30)
    max_unpacked_bytes: PositiveInt = 64_000_000
    max_memory_bytes: PositiveInt = 400_000_000
    max_kept_bytes: int = Field(64_000_000, ge=0)
