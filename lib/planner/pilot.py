"""Planning from a pilot, whose sd may well be too small."""

import math

from scipy.special import chdtri

from .. import checks
from ..words import rounded_up

PILOT_FLOOR = 30
SD_CONFIDENCE = 0.95


def sd_upper_bound(sd: float, runs: int) -> float:
    """The one-sided 95% chi-square bound on the true sd, rounded up to three figures.

    It is exact for bell-shaped scores, and too low more often than that for long-tailed ones.
    """
    df = checks.whole(runs, "The number of pilot runs", 2) - 1
    bound = checks.number(sd, "The sd", 0, 4 * checks.LARGEST) * math.sqrt(df / chdtri(df, SD_CONFIDENCE))
    return rounded_up(bound)
