"""Runs out of the files people already have.

bytes → table (files, formats, header) → stack of like tables → draft (a role for each column) → runs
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
