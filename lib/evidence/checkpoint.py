"""When to look next. A total worked out from a few runs can be ten times off, so it is only a range."""

import math
from dataclasses import dataclass

from .t_sequence import RUNS_FLOOR

LIKELY = 1.28  # standard errors either way: 8 times in 10
SMALLEST_STEP = 1.2  # so that a near miss is not followed by a string of tiny batches


@dataclass(frozen=True)
class Checkpoint:
    next: int  # the runs of each option in all at which to look again
    likely: tuple[int, int | None]  # the total each that will probably settle it; None if there is no telling

    @classmethod
    def after(
        cls, runs: int, floor: int, expected: int | None, soonest: int | None, latest: int | None
    ) -> "Checkpoint":
        """Toward the expected total, at most doubling the runs, but straight to RUNS_FLOOR."""
        wanted = max(expected or 2 * runs, floor if runs < floor else math.ceil(runs * SMALLEST_STEP))
        step = max(min(wanted, 2 * runs), RUNS_FLOOR)
        soonest = max(soonest or step, floor, runs + 1)
        return cls(step, (soonest, latest and max(latest, soonest, step)))
