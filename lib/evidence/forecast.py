"""How many more runs a comparison will take, judged by the pair that is hardest to settle."""

import math
from dataclasses import dataclass
from functools import cached_property

from ..grids import fewest
from .checkpoint import LIKELY, Checkpoint
from .estimate import MOST_RUNS, RUNS_FLOOR
from .gaps import Gaps


@dataclass(frozen=True)
class Forecast:
    gaps: Gaps
    leader: str
    rival: str
    runs: int  # the fewest that a contender has
    margin: float | None
    winning_risk: float
    matching_risk: float

    @staticmethod
    def difficulty(gaps: Gaps, a: str, b: str, margin: float | None) -> float:
        gap = abs(gaps.gap(a, b))
        room = max(gap, (margin or 0) - gap)
        spread = gaps.error(a, b) * math.sqrt(min(gaps.options[a].runs, gaps.options[b].runs))
        return spread / room if room else math.inf

    @cached_property
    def expected(self) -> int | None:
        """The runs each, if the averages and sds stay as they are."""
        return self._runs_for(abs(self.gaps.gap(self.leader, self.rival)))

    def checkpoint(self) -> Checkpoint:
        """The likely range covers the true gaps that lie within LIKELY standard errors of the one seen."""
        if self.runs == 1:
            return Checkpoint(RUNS_FLOOR, (RUNS_FLOOR, None))
        gap, doubt = (
            abs(self.gaps.gap(self.leader, self.rival)),
            LIKELY * self.gaps.error(self.leader, self.rival),
        )
        least, most = max(gap - doubt, 0.0), gap + doubt
        hardest = min(max((self.margin or 0) / 2, least), most)
        soonest = min(filter(None, map(self._runs_for, (least, most))), default=None)
        floor = self.gaps.floor(self.leader, self.rival)
        first = max(min(floor, 2 * self.runs), RUNS_FLOOR)
        latest = self._runs_for(hardest)
        return Checkpoint.after(self.runs, first, self.expected, max(soonest or 0, floor), latest)

    def _runs_for(self, gap: float) -> int | None:
        """The runs each that would settle a gap of this size."""
        if not (gap or self.margin):
            return None
        seen = self.gaps.gap(self.leader, self.rival)
        a, b = (self.leader, self.rival) if seen >= 0 else (self.rival, self.leader)
        shift = gap - abs(seen)

        def settles(runs: int) -> bool:
            later = self.gaps.grown_to(runs, a, b)
            if runs > MOST_RUNS or runs < later.floor(a, b):
                return runs > MOST_RUNS
            if later.interval(a, b, self.winning_risk)[0] + shift > 0:
                return True
            ends = later.interval(a, b, self.matching_risk) if self.margin else (math.inf,)
            return max(abs(end + shift) for end in ends) <= (self.margin or 0)

        runs = fewest(settles, max(self.runs + 1, RUNS_FLOOR))
        return runs if runs <= MOST_RUNS else None
