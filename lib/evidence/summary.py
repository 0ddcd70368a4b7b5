"""The few numbers that stand for a list of scores. Every method here needs only these."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import LARGEST, Floats, InputError
from ..words import digits

Bounds = tuple[float, float]


@dataclass(frozen=True)
class Summary:
    runs: int
    mean: float
    sd: float  # the sample sd, 0 for a single run
    skew: float = 0.0
    binary: bool = False  # every score is 0 or 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "runs", checks.whole(self.runs, "The number of runs", 1))
        checks.number(self.mean, "The mean", *((0, 1) if self.binary else (-2 * LARGEST, 2 * LARGEST)))
        checks.number(self.sd, "The sd", 0, 4 * LARGEST)
        checks.number(self.skew, "The skew", -1e6, 1e6)

    @classmethod
    def of_wins(cls, wins: float, tries: int) -> "Summary":
        tries = checks.whole(tries, "The number of tries", 1)
        rate = checks.number(wins, "The number of wins", 0, tries) / tries
        return cls(tries, rate, math.sqrt(rate * (1 - rate) * tries / max(tries - 1, 1)), binary=True)

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return self.sd / math.sqrt(self.runs)

    def grown_to(self, runs: int) -> "Summary":
        """What would be seen after more runs like these."""
        return replace(self, runs=max(runs, self.runs))


Scores = ArrayLike | Summary


def as_array(scores: ArrayLike) -> Floats:
    try:
        values = np.asarray(scores, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise InputError("The scores must be a list of numbers.") from None
    if values.ndim != 1 or not len(values):
        raise InputError("The scores must be a list of at least one number.")
    if not np.abs(values).max() <= 2 * LARGEST:
        raise InputError(f"Every score must be a number between ±{digits(LARGEST)}.")
    return values


def checked_bounds(bounds: Bounds | None) -> Bounds | None:
    if bounds is None:
        return None
    if np.shape(bounds) != (2,):
        raise InputError("The bounds must be two numbers: the lowest and the highest possible score.")
    low = checks.number(bounds[0], "The lowest possible score", -2 * LARGEST, 2 * LARGEST)
    high = checks.number(bounds[1], "The highest possible score", -2 * LARGEST, 2 * LARGEST)
    if not low < high:
        raise InputError("The lowest possible score must be below the highest.")
    return low, high


def summarise(scores: Scores, bounds: Bounds | None = None) -> Summary:
    """The summary of some scores, which must lie within the bounds if there are any."""
    if isinstance(scores, Summary):
        _check_within(bounds, scores.mean, scores.mean, "An average")
        if bounds and scores.sd * math.sqrt(1 - 1 / scores.runs) > 0.505 * (bounds[1] - bounds[0]):
            raise InputError(f"An sd of {digits(scores.sd)} is too large for the lowest and highest score.")
        return scores
    values = as_array(scores)
    runs, lowest, highest = len(values), float(values.min()), float(values.max())
    _check_within(bounds, lowest, highest, "A score")
    if lowest in (0, 1) and highest in (0, 1) and np.count_nonzero(values) == np.count_nonzero(values == 1):
        return Summary.of_wins(float(values.sum()), runs)
    if lowest == highest:
        return Summary(runs, lowest, 0.0)
    mean = min(max(float(values.mean()), lowest), highest)
    scaled = (values - mean) / (highest - lowest)  # keeps the powers within what a float holds
    squares = scaled * scaled
    variance = float(squares.mean())
    sd = math.sqrt(variance * runs / (runs - 1)) * (highest - lowest)
    return Summary(runs, mean, sd, float((squares * scaled).mean()) / variance**1.5)


def _check_within(bounds: Bounds | None, lowest: float, highest: float, what: str) -> None:
    if bounds and lowest < bounds[0]:
        raise InputError(
            f"{what} of {digits(lowest)} is below the lowest possible score, {digits(bounds[0])}."
        )
    if bounds and highest > bounds[1]:
        raise InputError(
            f"{what} of {digits(highest)} is above the highest possible score, {digits(bounds[1])}."
        )
