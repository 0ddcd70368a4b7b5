"""The one loop that plays a bandit, for one game or for many replays side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from .. import checks
from ..checks import InputError
from .machines import Casino, Machine, automatic_start
from .strategies import Choice, EpsilonGreedy, Strategy

MOST_CELLS = 20_000_000  # machines × replays
MOST_ROUNDS = 10_000_000


class Engine:
    """Each kind of luck has its own stream, drawn round by round, so more rounds extend a game."""

    def __init__(self, machines: Sequence[Machine], strategy: Strategy, rounds: int, replays: int, seed: int):
        if len(machines) < 2 or not all(isinstance(machine, Machine) for machine in machines):
            raise InputError("There must be at least 2 machines to choose from.")
        if not isinstance(strategy, Strategy):
            raise InputError("The strategy must be one such as EpsilonGreedy() or Thompson().")
        self.rounds = checks.whole(rounds, "The number of rounds", 1, MOST_ROUNDS)
        replays = checks.whole(replays, "The number of replays", 1, MOST_CELLS // len(machines))
        if isinstance(strategy, EpsilonGreedy) and strategy.start is None:
            strategy = replace(strategy, start=automatic_start(machines))
        streams = np.random.SeedSequence(checks.whole(seed, "The seed")).spawn(4)
        means, self._luck, dice, self.spare_luck = (np.random.Generator(np.random.SFC64(s)) for s in streams)
        self.casino = Casino(machines, replays, means)
        self.ledger = strategy.ledger(len(machines), replays)
        self._choices = strategy.choices(self.ledger, dice)

    def play(self) -> Iterator[Choice]:
        """Play each round, drawing only the chosen payouts. Yields once the ledger has them."""
        ledger, block = self.ledger, max(1, 16_384 // self.ledger.replays)
        while ledger.rounds < self.rounds:
            for luck in self._luck.standard_normal((min(block, self.rounds - ledger.rounds), ledger.replays)):
                choice = next(self._choices)
                cells = ledger.cells_of(choice.machines)
                ledger.record(cells, self.casino.pay(cells, luck))
                yield choice
