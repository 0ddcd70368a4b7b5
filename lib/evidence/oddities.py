"""Signs that a list of scores is not what the methods assume."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtr, stdtr

from ..checks import Floats
from .summary import summarise

FALSE_ALARMS = 0.002  # for each of the two tests


@dataclass(frozen=True)
class Drift:
    early: float  # the average of the first quarter
    late: float  # and of the last


def drift(scores: Floats, among: int = 1) -> Drift | None:
    """Whether scores trend or wander along the list. `among` is the number of lists being checked.

    Two tests on the ranks of up to 200 consecutive blocks: Spearman's for a trend, and
    Bartels' rank von Neumann ratio for neighbours that are too alike.
    """
    if len(scores) < 10:
        return None
    size = math.ceil(len(scores) / 200)
    blocks = np.sort(scores[len(scores) % size :].reshape(-1, size)).mean(axis=1)
    n = len(blocks)
    ranks = pd.Series(blocks).rank().to_numpy() - (n + 1) / 2
    # With only a few blocks unlike the rest, neither test's approximation holds.
    if n - np.unique(ranks, return_counts=True)[1].max() < 5:
        return None
    trend = min(abs(float(np.corrcoef(ranks, np.arange(n))[0, 1])), 1 - 1e-12)
    trend_p = 2 * stdtr(n - 2, -trend * math.sqrt((n - 2) / (1 - trend**2)))
    wander_p = ndtr(((np.diff(ranks) ** 2).sum() / (ranks**2).sum() - 2) / math.sqrt(4 / n))
    if min(trend_p, wander_p) > FALSE_ALARMS / among:
        return None
    quarter = len(scores) // 4
    return Drift(float(scores[:quarter].mean()), float(scores[-quarter:].mean()))


def outlier(scores: Floats) -> float | None:
    """A single score that makes up over four fifths of all the spread."""
    seen = summarise(scores)
    if seen.runs < 8 or seen.binary or seen.sd == 0:
        return None
    furthest = float(scores[np.abs(scores - seen.mean).argmax()])
    return furthest if ((furthest - seen.mean) / seen.sd) ** 2 > 0.8 * (seen.runs - 1) else None
