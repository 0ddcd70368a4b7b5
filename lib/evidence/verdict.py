"""Several options: is one surely ahead, are they practically the same, or is it too early?"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from .. import checks
from ..checks import Floats, InputError
from ..grids import fewest
from . import bounded_sequence, t_sequence
from .estimate import MOST_RUNS, RUNS_FLOOR, estimate, runs_floor
from .summary import Bounds, Scores, Summary, as_array, checked_bounds, summarise

MOST_OPTIONS = 50


@dataclass(frozen=True)
class Comparison:
    """Intervals on every pair's difference, which all hold together, however often one looks."""

    options: Mapping[str, Summary]
    differences: Mapping[tuple[str, str], tuple[float, float]]  # (a, b): (low, high) for mean a − mean b
    pairs: Mapping[tuple[str, str], Summary] | None  # the row-by-row differences, if paired
    confidence: float
    bounds: Bounds | None
    margin: float | None
    lower_is_better: bool
    exact: bool  # the scores have bounds, or are all wins and losses

    @property
    def ranking(self) -> list[str]:
        return sorted(
            self.options, key=lambda name: self.options[name].mean, reverse=not self.lower_is_better
        )

    def lead(self, a: str, b: str) -> tuple[float, float]:
        """(low, high) for how far a is ahead of b."""
        return self.differences[(b, a) if self.lower_is_better else (a, b)]

    def beats(self, a: str, b: str) -> bool:
        return self.lead(a, b)[0] > 0 and self.seasoned(a, b)

    def matches(self, a: str, b: str) -> bool:
        """Whether the two surely differ by no more than the margin."""
        if self.margin is None or not self.seasoned(a, b):
            return False
        return max(map(abs, self.lead(a, b))) <= self.margin

    @property
    def winner(self) -> str | None:
        leader, *others = self.ranking
        return leader if all(self.beats(leader, other) for other in others) else None

    @property
    def dropped(self) -> list[str]:
        """Options that another surely beats, so that they are no longer worth running."""
        ranking = self.ranking
        return [name for at, name in enumerate(ranking) if any(self.beats(a, name) for a in ranking[:at])]

    @property
    def contenders(self) -> list[str]:
        dropped = self.dropped
        return [name for name in self.ranking if name not in dropped]

    @property
    def same(self) -> bool:
        """Whether the options still in the running are all within the margin of each other."""
        contenders = self.contenders
        return len(contenders) > 1 and all(self.matches(a, b) for a, b in combinations(contenders, 2))

    def runs_to_decide(self) -> int | None:
        """About how many runs each contender needs in all, if the averages and sds stay as they are.

        None if no number of runs would settle it: a dead heat, and no margin.
        """
        if self.winner or self.same:
            return 0
        leader, *rivals = self.contenders
        hardest = max(rivals, key=lambda rival: self._difficulty(leader, rival))
        if math.isinf(self._difficulty(leader, hardest)):
            return None

        def settles(runs: int) -> bool:
            later = self._grown_to(runs, leader, hardest)
            return runs > MOST_RUNS or later.beats(leader, hardest) or later.matches(leader, hardest)

        least = min(self.options[name].runs for name in (leader, *rivals))
        runs = fewest(settles, max(least + 1, RUNS_FLOOR))
        return runs if runs <= MOST_RUNS else None

    def floor(self, a: str, b: str) -> int:
        """The runs that each of two options needs before any verdict on them."""
        rows = [self.rows(a, b)] if self.pairs else []
        return max(runs_floor(seen, self.exact) for seen in (self.options[a], self.options[b], *rows))

    def rows(self, a: str, b: str) -> Summary:
        """In a paired comparison, the summary of a's scores minus b's."""
        if not self.pairs:
            raise InputError("This comparison is not paired.")
        if (a, b) in self.pairs:
            return self.pairs[a, b]
        other_way = self.pairs[b, a]
        return replace(other_way, mean=-other_way.mean, skew=-other_way.skew)

    def seasoned(self, a: str, b: str) -> bool:
        """Whether both have reached that floor."""
        return min(self.options[a].runs, self.options[b].runs) >= self.floor(a, b)

    def _difficulty(self, a: str, b: str) -> float:
        first, second = self.options[a], self.options[b]
        gap = abs(first.mean - second.mean)
        room = max(gap, (self.margin or 0) - gap)
        spread = self.rows(a, b).sd if self.pairs else math.hypot(first.sd, second.sd)
        return spread / room if room else math.inf

    def _grown_to(self, runs: int, a: str, b: str) -> "Comparison":
        """Two of the options after more runs, held to the same standard as among all of them."""
        options = {name: seen.grown_to(runs) for name, seen in self.options.items() if name in (a, b)}
        pairs = self.pairs and {pair: self.pairs[pair].grown_to(runs) for pair in combinations(options, 2)}
        risk = _risk_per_pair(self.confidence, len(self.options))
        differences = _differences(options, pairs, risk, self.bounds, self.exact)
        return replace(self, options=options, differences=differences)


def compare(
    options: Mapping[str, Scores],
    confidence: float = 0.95,
    bounds: Bounds | None = None,
    *,
    margin: float | None = None,
    lower_is_better: bool = False,
    paired: bool | Sequence[Summary] = False,
) -> Comparison:
    """Compare the true means of 2 to 50 options, each given as scores or as a Summary.

    `paired` says that the i-th scores belong together. With summaries, pass the `row_differences`.
    """
    if not isinstance(options, Mapping) or not 2 <= len(options) <= MOST_OPTIONS:
        raise InputError(f"A comparison takes 2 to {MOST_OPTIONS} options, each with a name and its scores.")
    bounds, risk = checked_bounds(bounds), _risk_per_pair(checks.chance(confidence), len(options))
    if margin is not None:
        margin = checks.positive(margin, "The margin of error")
    summaries = {name: summarise(scores, bounds) for name, scores in options.items()}
    pairs = None
    if paired:
        found = row_differences(options) if paired is True else paired
        if len(found) != math.comb(len(options), 2):
            raise InputError("A paired comparison needs the differences of every two options.")
        pairs = dict(zip(combinations(options, 2), found, strict=True))
    exact = bounds is not None or all(summary.binary for summary in summaries.values())
    differences = _differences(summaries, pairs, risk, bounds, exact)
    return Comparison(summaries, differences, pairs, confidence, bounds, margin, lower_is_better, exact)


def row_differences(options: Mapping[str, Scores]) -> list[Summary]:
    """For each two options in order, the summary of the first's scores minus the second's."""
    columns: list[Floats] = [as_array(s) for s in options.values() if not isinstance(s, Summary)]
    if len(columns) < len(options) or len({len(column) for column in columns}) > 1:
        raise InputError("A paired comparison needs the scores themselves, equally many for each option.")
    return [replace(summarise(np.subtract(a, b)), binary=False) for a, b in combinations(columns, 2)]


def _risk_per_pair(confidence: float, options: int) -> float:
    return (1 - confidence) / math.comb(options, 2)


def _differences(
    options: Mapping[str, Summary],
    pairs: Mapping[tuple[str, str], Summary] | None,
    risk: float,
    bounds: Bounds | None,
    exact: bool,
) -> dict[tuple[str, str], tuple[float, float]]:
    if pairs:
        span = bounds[1] - bounds[0] if bounds else 1.0
        found = {pair: _paired(rows, risk, (-span, span) if exact else None) for pair, rows in pairs.items()}
    elif exact:
        wealth = {name: bounded_sequence.wealth(option, bounds) for name, option in options.items()}
        found = {
            (a, b): bounded_sequence.difference_interval(wealth[a], wealth[b], risk)
            for a, b in combinations(options, 2)
        }
    else:
        found = {
            (a, b): t_sequence.difference_interval(options[a], options[b], risk)
            for a, b in combinations(options, 2)
        }
    return found | {(b, a): (-high, -low) for (a, b), (low, high) in found.items()}


def _paired(rows: Summary, risk: float, bounds: Bounds | None) -> tuple[float, float]:
    found = estimate(rows, 1 - risk, bounds)
    return (rows.mean, rows.mean) if found.flat else (found.low, found.high)
