"""The Gaussian-mixture t sequence (Wang and Ramdas, arXiv 2310.03722), for scores of unknown range.

With r = c² / (n + c²) for a prior precision c², the evidence against a mean that lies T standard
errors away is √r · (1 − (1 − r) · T² / (df + T²)) ^ (−(df + 1) / 2). For bell-shaped scores it is a
martingale, so by Ville's inequality it ever reaches 1 / risk with probability at most `risk`.
"""

import math
from functools import lru_cache

from .summary import Summary

PRIOR = ((0.3, 0.1), (50.0, 0.9))  # (precision, weight): one for large effects, one for small
# n runs may hide a tail, so intervals are wider by up to a share of this / n. Set by simulation.
UNSEEN_IN_MEAN, UNSEEN_IN_DIFFERENCE = 15.0, 45.0


@lru_cache(maxsize=4096)
def boundary(runs: float, df: float, risk: float) -> float:
    """The T at which the evidence reaches 1 / risk. Infinite while the runs are too few."""
    if df <= 0:
        return math.inf
    power = (df + 1) / 2
    parts = [(weight * risk * math.sqrt(c / (runs + c)), runs / (runs + c)) for c, weight in PRIOR]
    # Solve for u = T² / (df + T²). The log evidence is convex in u, so Newton's method
    # descends steadily from the first point at which one part alone suffices.
    u = min(1.0, *(-math.expm1(math.log(height) / power) / slope for height, slope in parts))
    for _ in range(50):
        terms = [(height * math.exp(-power * math.log1p(-slope * u)), slope) for height, slope in parts]
        total = sum(term for term, _ in terms)
        step = math.log(total) * total / sum(term * power * slope / (1 - slope * u) for term, slope in terms)
        if step < 1e-12 * u:
            break
        u -= step
    return math.sqrt(df * u / (1 - u)) if u < 1 else math.inf


def least_boundary(risk: float) -> float:
    """No number of runs has a lower boundary, since no part of the mixture beats exp(T² / 2)."""
    return math.sqrt(-2 * math.log(risk))


def mean_interval(scores: Summary, risk: float) -> tuple[float, float]:
    """Equal scores show no spread to measure, so they give no interval."""
    if scores.error == 0:
        return -math.inf, math.inf
    reach = boundary(scores.runs, scores.runs - 1, risk)
    skew = scores.skew / math.sqrt(scores.runs)
    return _around(scores.mean, scores.error, reach, skew, UNSEEN_IN_MEAN / scores.runs)


def difference_interval(a: Summary, b: Summary, risk: float) -> tuple[float, float]:
    """For mean a − mean b: the same boundary on Welch's statistic and degrees of freedom."""
    if min(a.runs, b.runs) < 2:
        return -math.inf, math.inf
    error, df = welch(a, b)
    if error == 0:
        return a.mean - b.mean, a.mean - b.mean
    share_a, share_b = (a.error / error) ** 2, (b.error / error) ** 2
    runs = share_a * a.runs + share_b * b.runs
    skew = share_a**1.5 * a.skew / math.sqrt(a.runs) - share_b**1.5 * b.skew / math.sqrt(b.runs)
    exposure = abs(share_a / a.runs - share_b / b.runs)  # like tails of evenly matched options cancel
    return _around(a.mean - b.mean, error, boundary(runs, df, risk), skew, UNSEEN_IN_DIFFERENCE * exposure)


def welch(a: Summary, b: Summary) -> tuple[float, float]:
    """The standard error of a difference, and its degrees of freedom. Needs 2 runs each."""
    error = math.hypot(a.error, b.error)
    if error == 0:
        return 0.0, a.runs + b.runs - 2
    return error, 1 / sum((side.error / error) ** 4 / (side.runs - 1) for side in (a, b))


def _around(centre: float, error: float, reach: float, skew: float, unseen: float) -> tuple[float, float]:
    """The exact interval for bell-shaped scores, widened for other shapes and never narrowed.

    The side of a long tail is stretched by the leading Cornish-Fisher term for a t statistic,
    and both sides are stretched for a tail not seen yet.
    """
    seen, unseen = skew * min(reach, 6) / 3, min(unseen, 0.5)
    down, up = 1 + unseen + max(-seen, 0), 1 + unseen + max(seen, 0)
    return centre - reach * error * down, centre + reach * error * up
