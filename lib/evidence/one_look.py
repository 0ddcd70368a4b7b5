"""The classic intervals that reports expect. They hold only if the number of runs was fixed in advance."""

import math

from scipy.special import ndtri, stdtrit

from .. import checks
from ..checks import InputError
from .summary import Scores, summarise
from .t_sequence import welch


def t_interval(scores: Scores, confidence: float = 0.95) -> tuple[float, float]:
    """Student's interval for a mean. On row-by-row differences it is the paired interval."""
    seen = summarise(scores)
    return _student(seen.mean, seen.error, seen.runs - 1, confidence)


def welch_interval(a: Scores, b: Scores, confidence: float = 0.95) -> tuple[float, float]:
    """For mean a − mean b."""
    first, second = summarise(a), summarise(b)
    if min(first.runs, second.runs) < 2:
        return -math.inf, math.inf
    return _student(first.mean - second.mean, *welch(first, second), confidence)


def wilson_interval(scores: Scores, confidence: float = 0.95) -> tuple[float, float]:
    """For a win rate."""
    seen = summarise(scores)
    if not seen.binary:
        raise InputError("Wilson's interval is for wins and losses.")
    pull = float(ndtri((1 + checks.chance(confidence)) / 2)) ** 2 / seen.runs
    centre = (seen.mean + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * (seen.mean * (1 - seen.mean) + pull / 4)) / (1 + pull)
    return max(centre - reach, 0.0), min(centre + reach, 1.0)


def _student(centre: float, error: float, df: float, confidence: float) -> tuple[float, float]:
    tail = (1 + checks.chance(confidence)) / 2
    reach = float(stdtrit(df, tail)) * error if df and error else math.inf
    return centre - reach, centre + reach
