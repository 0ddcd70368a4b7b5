"""How much wider than for bell-shaped scores an interval must be. The constants are set by simulation.

Every function takes the boundary in standard errors, and gives the reach down and up in the scores' unit.
"""

import math

from .summary import Summary

# n runs may hide a tail, so intervals are wider by a share of this / n, up to MOST_FOR_UNSEEN.
UNSEEN_IN_MEAN, UNSEEN_IN_DIFFERENCE, MOST_FOR_UNSEEN = 15.0, 45.0, 0.5
STEEPEST = 6.0  # the boundary beyond which the skew's term grows no further
MOST_ASSUMED_SKEW = 4.0
MISSED_TAILS = 16.0


def skew_of(scores: Summary) -> float:
    """If unknown, that of lognormal scores with this mean and sd: positive scores spread by leaning right."""
    if scores.skew is not None:
        return scores.skew
    spread = min(scores.sd / scores.mean, MOST_ASSUMED_SKEW) if scores.mean > 0 else 0.0
    return min(3 * spread + spread**3, MOST_ASSUMED_SKEW)


def for_mean(scores: Summary, reach: float) -> tuple[float, float]:
    runs = scores.worth
    lean = skew_of(scores) / math.sqrt(runs)
    return _stretched(scores.sd / math.sqrt(runs), reach, lean, UNSEEN_IN_MEAN / scores.runs)


def for_difference(a: Summary, b: Summary, reach: float) -> tuple[float, float]:
    error_a, error_b = a.sd / math.sqrt(a.worth), b.sd / math.sqrt(b.worth)
    error = math.hypot(error_a, error_b)
    share_a, share_b = (error_a / error) ** 2, (error_b / error) ** 2
    skew = max(skew_of(a), skew_of(b), key=abs)
    lean = skew * (share_a**1.5 / math.sqrt(a.worth) - share_b**1.5 / math.sqrt(b.worth))
    exposure = abs(share_a / a.runs - share_b / b.runs)  # like tails of evenly matched options cancel
    return _stretched(error, reach, lean, UNSEEN_IN_DIFFERENCE * exposure)


def _stretched(error: float, reach: float, lean: float, unseen: float) -> tuple[float, float]:
    """The side of a long tail gains the leading Cornish-Fisher term for a t statistic. Neither side loses."""
    seen, both = lean * min(reach, STEEPEST) / 3, 1 + min(unseen, MOST_FOR_UNSEEN)
    return reach * error * (both + max(-seen, 0)), reach * error * (both + max(seen, 0))
