"""Scores out of the files people already have.

bytes → grid (files, separators) → table (header and totals) → columns → layout → reading
"""

from .choices import Ambiguous, Choices
from .reading import Reading, open_tables, read_scores, read_tables

__all__ = ["Ambiguous", "Choices", "Reading", "open_tables", "read_scores", "read_tables"]
