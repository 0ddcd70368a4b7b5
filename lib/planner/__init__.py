"""How many runs a question takes, worked out before any are made."""

from .one_mean import METHODS, confidence_for, margin_for, runs_if_checking, runs_needed
from .pilot import pilot_needed, sd_upper_bound
from .plan import Plan
from .two_options import runs_to_compare, runs_to_compare_rates

__all__ = [
    "METHODS",
    "Plan",
    "confidence_for",
    "margin_for",
    "pilot_needed",
    "runs_if_checking",
    "runs_needed",
    "runs_to_compare",
    "runs_to_compare_rates",
    "sd_upper_bound",
]
