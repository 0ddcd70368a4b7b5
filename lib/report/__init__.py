"""Runs and settings in, a report out: the whole of "Your scores" without the page."""

from ..scores import Ambiguous
from .findings import Findings
from .judging import judge, report_of, report_on
from .report import Report, Results
from .settings import Margin, Settings

__all__ = [
    "Ambiguous",
    "Findings",
    "Margin",
    "Report",
    "Results",
    "Settings",
    "judge",
    "report_of",
    "report_on",
]
