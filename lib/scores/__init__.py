"""Runs out of the files people already have.

bytes → sheets (formats) → tables → a role for each column (roles) → runs (gathering)
"""

from .choices import ROLES, Ambiguous, Choices, Reply
from .lists import read_scores
from .reading import Preview, Reading, attempt, read_runs

__all__ = [
    "ROLES",
    "Ambiguous",
    "Choices",
    "Preview",
    "Reading",
    "Reply",
    "attempt",
    "read_runs",
    "read_scores",
]
