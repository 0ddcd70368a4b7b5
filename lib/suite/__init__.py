"""Many tasks at once: which got better, which got worse, and overall."""

from .suite import MOST_TASKS, Suite

__all__ = ["MOST_TASKS", "Suite"]
