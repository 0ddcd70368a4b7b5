"""How many games were played, as an input. The games are seeded, so a link needs only their count."""

from dataclasses import dataclass
from typing import NamedTuple

from ... import checks
from ...checks import InputError
from ...snake import BOTS
from ...snake.batch import MOST_GAMES
from ..fields import Field

MOST_SETUPS = 60  # past this, the one with the fewest games is forgotten


class Setup(NamedTuple):
    bot: str
    size: int
    seed: int


@dataclass(eq=False)
class Played(Field[dict[Setup, int]]):
    """In a link, bot.size.seed.games for each set-up, joined by underscores. It has no widget."""

    def note(self, setup: Setup, games: int) -> None:
        others = {other: count for other, count in self.entered.items() if other != setup}
        if len(others) >= MOST_SETUPS:
            del others[min(others, key=others.__getitem__)]
        self.set(dict(sorted({**others, setup: games}.items())))

    def widget(self) -> None:
        pass

    def from_link(self, text: str) -> dict[Setup, int]:
        try:
            rows = [part.split(".") for part in text.split("_", MOST_SETUPS - 1) if part]
            played = {Setup(bot, int(size), int(seed)): int(games) for bot, size, seed, games in rows}
        except ValueError:
            raise InputError(f"“{self.label}” must look like bfs.10.1.2000.") from None
        for setup, games in played.items():
            checks.one_of(setup.bot, "The bot", BOTS)
            checks.whole(games, f"“{self.label}”", 1, MOST_GAMES)
        return played

    def to_link(self) -> str:
        return "_".join(".".join(map(str, (*setup, games))) for setup, games in self.entered.items())

    def in_words(self) -> str:
        return ""
