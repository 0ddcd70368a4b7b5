"""How to speak of one set of scores: their unit, their scale and their direction."""

import math
from dataclasses import dataclass

from ..words import digits, rounded, to_within
from .settings import Margin

TIME_UNITS = {"ps", "ns", "us", "µs", "μs", "ms", "s", "sec", "min", "h"}
MANY_TIMES = 2  # from this ratio on, a change is given in times and not in percent


@dataclass(frozen=True)
class Voice:
    unit: str = ""
    rates: bool = False  # scores from 0 to 1 that are spoken of in percent
    better: str | None = None

    @property
    def scale(self) -> float:
        """From scores to the numbers shown."""
        return 100 if self.rates else 1

    @property
    def in_percent(self) -> bool:
        return self.rates or self.unit == "%"

    @property
    def axis(self) -> str:
        return "Win rate (%)" if self.rates else f"Score ({self.unit})" if self.unit else "Score"

    @property
    def of_speed(self) -> bool:
        """Times of which less is better, or things per time of which more is."""
        above, _, below = self.unit.partition("/")
        return above in TIME_UNITS if self.better == "lower" else bool(self.better) and below in TIME_UNITS

    def comparative(self, higher: bool) -> str:
        """What to call a higher or a lower score: faster, worse, or just higher."""
        if self.better is None:
            return "higher" if higher else "lower"
        good, bad = ("faster", "slower") if self.of_speed else ("better", "worse")
        return good if higher == (self.better == "higher") else bad

    def bare(self, value: float, doubt: float) -> str:
        return "unknown" if math.isinf(value) else to_within(self.scale * value, self.scale * doubt)

    def number(self, value: float, doubt: float) -> str:
        return self.bare(value, doubt) + "%" * (self.in_percent and math.isfinite(value))

    def amount(self, value: float, doubt: float) -> str:
        return self.number(value, doubt) if self.in_percent else self._with_unit(self.bare(value, doubt))

    def gap(self, value: float, doubt: float) -> str:
        return self._with_unit(self.bare(value, doubt))

    def margin(self, margin: Margin) -> str:
        if margin.relative:
            return f"±{digits(100 * margin.size)}%"
        return "±" + self._with_unit(digits(self.scale * margin.size))

    def span(self, low: float, high: float, of_gap: bool = False) -> str:
        if math.isinf(high - low):
            return "cannot tell yet"
        say = self.bare if of_gap else self.number
        return f"{say(low, (high - low) / 2)} to {say(high, (high - low) / 2)}"

    def _with_unit(self, number: str) -> str:
        return f"{number} {'percentage points' if self.in_percent else self.unit}".strip()


def times(ratio: float) -> str:
    """How far a positive ratio is from 1, either way: "6.9 times" or "12%"."""
    far = max(ratio, 1 / ratio)
    return f"{rounded(far, 2)} times" if far >= MANY_TIMES else f"{rounded(100 * abs(ratio - 1), 2)}%"
