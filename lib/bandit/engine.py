"""The one loop that plays a bandit, for one game or for many replays side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from .. import checks
from ..checks import InputError
from .casino import Casino, Odds
from .machines import Machine, automatic_start
from .strategies import EpsilonGreedy, Move, Strategy

MOST_SCORES_KEPT = 20_000_000  # machines × replays
LONGEST_GAME = 10_000_000  # rounds
DRAWS_AT_ONCE = 16_384  # few enough to stay in the processor's cache


class Engine:
    """Each kind of luck has its own stream, drawn round by round, so more rounds extend a game."""

    odds: Odds  # those of the round last played

    def __init__(self, machines: Sequence[Machine], strategy: Strategy, rounds: int, replays: int, seed: int):
        if len(machines) < 2 or not all(isinstance(machine, Machine) for machine in machines):
            raise InputError("There must be at least 2 machines to choose from.")
        if not isinstance(strategy, Strategy):
            raise InputError("The strategy must be one such as EpsilonGreedy() or Thompson().")
        self.rounds = checks.whole(rounds, "The number of rounds", 1, LONGEST_GAME)
        replays = checks.whole(replays, "The number of replays", 1, MOST_SCORES_KEPT // len(machines))
        if isinstance(strategy, EpsilonGreedy) and strategy.start is None:
            strategy = replace(strategy, start=automatic_start(machines))
        streams = np.random.SeedSequence(checks.whole(seed, "The seed")).spawn(4)
        means, self._luck, dice, self.spare_luck = (np.random.Generator(np.random.SFC64(s)) for s in streams)
        self.casino = Casino(machines, self.rounds, replays, means)
        self.ledger = strategy.ledger(len(machines), replays)
        self._choices = strategy.choices(self.ledger, dice)

    def play(self) -> Iterator[Move]:
        """Play each round, drawing only the chosen payouts. Yields once the ledger has them."""
        ledger, block = self.ledger, max(1, DRAWS_AT_ONCE // self.ledger.replays)
        for spell, odds in self.casino.odds_by_spell():
            self.odds = odds
            for first in spell[::block]:
                for luck in self._luck.standard_normal((min(block, spell.stop - first), ledger.replays)):
                    move = next(self._choices)
                    cells = ledger.cells_of(move.machines)
                    ledger.record(cells, odds.pay(cells, luck))
                    yield move
