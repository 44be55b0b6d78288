"""Other people's models, in scikit-learn's shape. They are recognised by what they do."""

from boundary_lab.foreign.adapter import Adapter, adapt

__all__ = ["Adapter", "adapt"]
