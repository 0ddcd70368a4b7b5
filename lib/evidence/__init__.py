"""What scores already in hand can show. The main answers stay valid however often one looks."""

from .estimate import RUNS_FLOOR, Estimate, estimate, first_enough, interval, more_runs, running
from .summary import Summary
from .verdict import Comparison, compare

__all__ = [
    "RUNS_FLOOR",
    "Comparison",
    "Estimate",
    "Summary",
    "compare",
    "estimate",
    "first_enough",
    "interval",
    "more_runs",
    "running",
]
