"""Slot machines, ways of choosing among them, and what happens over one game or many."""

from .game import Game, play_game
from .machines import Machine, automatic_start
from .race import Race, race
from .strategies import UCB, EpsilonGreedy, EvenSplit, Gradient, Strategy, Thompson
from .study import Study, simulate

__all__ = [
    "UCB",
    "EpsilonGreedy",
    "EvenSplit",
    "Game",
    "Gradient",
    "Machine",
    "Race",
    "Strategy",
    "Study",
    "Thompson",
    "automatic_start",
    "play_game",
    "race",
    "simulate",
]
