"""What scores already in hand can show. The main answers stay valid however often one looks."""

from .case import Case, compare
from .checkpoint import Checkpoint
from .duels import Duel
from .estimate import RUNS_FLOOR, Estimate, estimate, interval, more_runs
from .history import first_enough, running
from .summary import Summary
from .verdict import Comparison

__all__ = [
    "RUNS_FLOOR",
    "Case",
    "Checkpoint",
    "Comparison",
    "Duel",
    "Estimate",
    "Summary",
    "compare",
    "estimate",
    "first_enough",
    "interval",
    "more_runs",
    "running",
]
