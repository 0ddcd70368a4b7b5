"""One option: where its true mean lies, and whether there are enough runs."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import InputError
from ..grids import fewest, landmarks
from . import bounded_sequence, t_sequence
from .summary import Bounds, Scores, Summary, as_array, checked_bounds, summarise

RUNS_FLOOR = 30  # no verdict before: fewer runs too often miss a disaster that strikes 1 run in 10
FLAT_FLOOR = 100  # and none before this on scores that are all equal, which may hide a 1 in 20 event
MOST_RUNS = 10**12


@dataclass(frozen=True)
class Estimate:
    """A summary and its confidence sequence at this point. The ends are infinite if none can be given."""

    scores: Summary
    low: float
    high: float
    confidence: float
    bounds: Bounds | None

    @property
    def reach(self) -> float:
        """The furthest the true mean can be from the average."""
        return max(self.scores.mean - self.low, self.high - self.scores.mean)

    @property
    def flat(self) -> bool:
        """Several runs, all equal, and no bounds to say how different another could be."""
        return self.scores.runs > 1 and self.scores.sd == 0 and math.isinf(self.reach)

    def is_enough(self, margin: float) -> bool:
        """All zeros could be losses or scores on any scale, so they too must wait for FLAT_FLOOR."""
        floor = runs_floor(self.scores, exact=self.bounds is not None)
        return self.scores.runs >= floor and (self.flat or self.reach <= margin)

    def more_runs(self, margin: float) -> int:
        """How many more runs like these bring the reach within the margin."""
        margin = checks.positive(margin, "The margin of error")

        def suffices(runs: int) -> bool:
            if runs > MOST_RUNS:
                raise InputError("That margin would take more than a trillion runs. Choose a wider one.")
            return estimate(self.scores.grown_to(runs), self.confidence, self.bounds).is_enough(margin)

        if self.scores.runs == 1 and math.isinf(self.reach):
            return RUNS_FLOOR - 1
        return fewest(suffices, max(self.scores.runs, RUNS_FLOOR)) - self.scores.runs


def runs_floor(scores: Summary, exact: bool) -> int:
    """The fewest runs for any verdict. An `exact` sequence already allows for what was not seen."""
    return FLAT_FLOOR if scores.sd == 0 and scores.runs > 1 and not exact else RUNS_FLOOR


def estimate(scores: Scores, confidence: float = 0.95, bounds: Bounds | None = None) -> Estimate:
    bounds = checked_bounds(bounds)
    summary, risk = summarise(scores, bounds), 1 - checks.chance(confidence)
    if bounds or summary.binary:
        low, high = bounded_sequence.mean_interval(bounded_sequence.wealth(summary, bounds), risk)
    else:
        low, high = t_sequence.mean_interval(summary, risk)
    return Estimate(summary, low, high, confidence, bounds)


def interval(scores: Scores, confidence: float = 0.95, bounds: Bounds | None = None) -> tuple[float, float]:
    """(low, high) for the true mean, safe to check after every run.

    With `bounds`, the lowest and highest possible score, it holds for scores of any shape.
    """
    found = estimate(scores, confidence, bounds)
    return found.low, found.high


def more_runs(scores: Scores, margin: float, confidence: float = 0.95, bounds: Bounds | None = None) -> int:
    """About how many more runs put the average within `margin` of the true mean; 0 once there are enough."""
    return estimate(scores, confidence, bounds).more_runs(margin)


def running(
    scores: ArrayLike, confidence: float = 0.95, bounds: Bounds | None = None, most: int = 120
) -> list[Estimate]:
    """The estimate as it stood at up to `most` points along the way."""
    prefixes = _Prefixes(scores)
    return [estimate(prefixes.first(int(n)), confidence, bounds) for n in landmarks(len(prefixes), most)]


def first_enough(scores: ArrayLike, margin: float, confidence: float = 0.95) -> int | None:
    """The run after which `more_runs` would first have been 0, if there is one."""
    prefixes, margin = _Prefixes(scores), checks.positive(margin, "The margin of error")
    risk, runs = 1 - checks.chance(confidence), np.arange(1, len(prefixes) + 1)
    hopeful = prefixes.binary | (prefixes.sds * t_sequence.least_boundary(risk) <= margin * np.sqrt(runs))
    for n in runs[hopeful & (runs >= RUNS_FLOOR)].tolist():
        if estimate(prefixes.first(n), confidence).is_enough(margin):
            return int(n)
    return None


class _Prefixes:
    """The summaries of the first 1, 2, 3, ... scores, from running sums."""

    def __init__(self, scores: ArrayLike) -> None:
        values = as_array(scores)
        runs, scale = np.arange(1, len(values) + 1), float(np.ptp(values)) or 1.0
        moved = (values - values[0]) / scale
        first, second, third = (np.cumsum(power) / runs for power in (moved, moved**2, moved**2 * moved))
        variance = np.maximum(second - first**2, 0)
        self.means = (values[0] + first * scale).clip(values.min(), values.max())
        self.sds = np.sqrt(variance * runs / np.maximum(runs - 1, 1)) * scale
        self.skews = (third - first * (3 * variance + first**2)) / (variance * np.sqrt(variance) + 1e-300)
        self.binary = np.logical_and.accumulate((values == 0) | (values == 1))

    def __len__(self) -> int:
        return len(self.means)

    def first(self, runs: int) -> Summary:
        at = runs - 1
        return Summary(
            runs, float(self.means[at]), float(self.sds[at]), float(self.skews[at]), bool(self.binary[at])
        )
