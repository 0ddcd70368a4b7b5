"""What a machine pays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from .. import checks
from ..checks import LARGEST, Floats, InputError, Ints

KINDS = {"bell": "Bell-shaped", "win": "Win or lose", "jackpot": "Rare jackpots"}
JACKPOT_ODDS = 50


@dataclass(frozen=True)
class Machine:
    """A source of payouts with this true mean and sd.

    kind "bell" is normal. "win" pays 1 with probability `mean`, else 0, and sets its own sd.
    "jackpot" pays mean + 7 sd once in 50 pulls, else mean − sd/7.
    With `redraw`, each replay draws its own true mean from Normal(mean, redraw).
    """

    name: str
    mean: float
    sd: float = 0.0
    kind: str = "bell"
    redraw: float = 0.0

    def __post_init__(self) -> None:
        checks.one_of(self.kind, f"The kind of {self.name}", KINDS)
        checks.number(self.mean, f"The mean of {self.name}", -LARGEST, LARGEST)
        checks.number(self.sd, f"The sd of {self.name}", 0, LARGEST)
        checks.number(self.redraw, "The spread of redrawn means", 0, LARGEST)
        if self.kind == "win":
            if not 0 <= self.mean <= 1:
                raise InputError(f"{self.name} wins or loses, so its mean is a win rate: 0.05 for 5%.")
            if self.redraw:
                raise InputError(f"{self.name} wins or loses, so its mean cannot be redrawn.")
            object.__setattr__(self, "sd", math.sqrt(self.mean * (1 - self.mean)))


def automatic_start(machines: Sequence[Machine]) -> float:
    """A starting score that no machine is likely to live up to, so that each gets tried."""
    return max(m.mean for m in machines) + 4.5 * max(math.hypot(m.sd, m.redraw) for m in machines)


class Casino:
    """The truth that strategies never see. Arrays are (machines, replays); a cell is a flat index."""

    def __init__(self, machines: Sequence[Machine], replays: int, rng: np.random.Generator) -> None:
        def table(values: list[float]) -> Floats:
            return np.repeat(np.array(values, dtype=float)[:, None], replays, axis=1)

        self.means = table([m.mean for m in machines])
        if any(m.redraw for m in machines):
            self.means += table([m.redraw for m in machines]) * rng.standard_normal(self.means.shape)
        self.shortfalls: Floats = self.means.max(axis=0) - self.means
        self._sds = table([m.sd for m in machines])
        self._all_bell = all(m.kind == "bell" for m in machines)
        if not self._all_bell:
            odds = math.sqrt(JACKPOT_ODDS - 1)
            wins = table([m.kind == "win" for m in machines]) > 0
            self._bell = table([m.kind == "bell" for m in machines]) > 0
            self._bar = table([ndtri(m.mean if m.kind == "win" else 1 / JACKPOT_ODDS) for m in machines])
            self._high = np.where(wins, 1.0, self.means + self._sds * odds)
            self._low = np.where(wins, 0.0, self.means - self._sds / odds)

    def pay(self, cells: Ints, luck: Floats) -> Floats:
        """The payouts of these cells, from one standard normal draw each."""
        payouts = self._sds.take(cells)
        payouts *= luck
        payouts += self.means.take(cells)
        if self._all_bell:
            return payouts
        two_valued = np.where(luck < self._bar.take(cells), self._high.take(cells), self._low.take(cells))
        return np.where(self._bell.take(cells), payouts, two_valued)
